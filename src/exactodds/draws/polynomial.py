"""Goals with one deadline, solved by a product of one polynomial for each kind of card.

The coefficient of x^n counts the sets of n further cards that meet the goal, so one product serves
every turn. A polynomial is held as one integer with a fixed-width slot for each coefficient, which
turns a product of polynomials into a product of integers.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import comb, factorial, perm

from exactodds.draws.clock import Clock, Hand
from exactodds.draws.rule import Rule, counts, see

Start = tuple[Hand, Hand]
"""The hand and the library once the mulligan is over."""

_LOST, _MET = 0, 1


class Polynomials:
    """Weighs starts by the draws that meet a rule at each of `turns`.

    Assumes that no draw card counts towards the rule. How many plain cards are drawn is then
    independent of which ones, and the two are worked out apart.
    """

    def __init__(self, rule: Rule, clock: Clock, deck: Hand, library: int, turns: Sequence[int]) -> None:
        self._clock, self._library = clock, library
        self._steps = [turn - clock.now for turn in turns]
        self._depth = clock.deepest(deck, library)
        self._bits = comb(library, min(self._depth, library // 2)).bit_length()
        self._mask = (1 << self._bits * (self._depth + 1)) - 1
        self._kinds = sorted({kind for count in counts(rule) for kind in count.kinds})
        self._rules: list[Rule] = [False, True]
        self._numbers: dict[Rule, int] = {False: _LOST, True: _MET}
        self._first = self._number(rule)
        self._moves: dict[tuple[int, int, int, int], list[tuple[int, int]]] = {}
        self._products: dict[tuple[int, Hand, Hand, int], int] = {}
        self._binomials: dict[int, int] = {}
        self._paces: dict[tuple[Hand, Hand], list[list[tuple[int, int]]]] = {}
        drawn = clock.drawn(library)
        self._drawn = [drawn[step] for step in self._steps]
        if clock.cantrips:
            self.totals = [perm(library, self._depth)] * len(turns)
        else:
            self.totals = [comb(library, n) for n in self._drawn]

    def ways(self, start: Start) -> list[int]:
        """For each turn, the draws out of `totals` that meet the rule."""
        hand, library = start
        hidden = self._clock.of_cantrips(library)
        held = tuple([hand[kind] for kind in self._kinds])
        left = tuple([library[kind] for kind in self._kinds])
        product = self._product(self._first, held, left, self._library - sum(hidden))
        bits, slot = self._bits, (1 << self._bits) - 1
        if not hidden:
            return [product >> bits * n & slot for n in self._drawn]
        sets = [product >> bits * n & slot for n in range(self._depth + 1)]
        paces = self._pace(self._clock.of_cantrips(hand), hidden)
        return [sum(ways * sets[n] for n, ways in pace) for pace in paces]

    def _product(self, rule: int, held: Hand, left: Hand, cards: int) -> int:
        """The polynomial of `cards` library cards, among them those `left` of the last few kinds."""
        if rule == _MET:
            if cards not in self._binomials:
                self._binomials[cards] = self._terms(cards, range(min(cards, self._depth) + 1))
            return self._binomials[cards]
        if rule == _LOST:
            return 0
        key = rule, held, left, cards
        product = self._products.get(key)
        if product is None:
            product = 0
            for after, factor in self._split(rule, self._kinds[-len(held)], held[0], left[0]):
                product += factor * self._product(after, held[1:], left[1:], cards - left[0])
            product = self._products[key] = product & self._mask
        return product

    def _split(self, rule: int, kind: int, held: int, left: int) -> list[tuple[int, int]]:
        """Each rule that drawing from one kind can leave, with the polynomial of those draws."""
        key = rule, kind, held, left
        if key not in self._moves:
            before = self._rules[rule]
            enough = max((count.need for count in counts(before) if kind in count.kinds), default=0)
            alike = defaultdict(list)
            for n in range(min(left, self._depth) + 1):
                alike[min(held + n, enough)].append(n)
            factors: dict[int, int] = defaultdict(int)
            for seen, draws in alike.items():
                factors[self._number(see(before, kind, seen, last=True))] += self._terms(left, draws)
            self._moves[key] = [move for move in factors.items() if move[0] != _LOST]
        return self._moves[key]

    def _terms(self, cards: int, draws: Sequence[int]) -> int:
        return sum(comb(cards, n) << self._bits * n for n in draws)

    def _number(self, rule: Rule) -> int:
        """A small number for the rule, quicker to look up than the rule itself."""
        if rule not in self._numbers:
            self._numbers[rule] = len(self._rules)
            self._rules.append(rule)
        return self._numbers[rule]

    def _pace(self, held: Hand, hidden: Hand) -> list[list[tuple[int, int]]]:
        """For each turn, the orders of the library's top in which a given n plain cards are drawn."""
        if (held, hidden) not in self._paces:
            paces = self._clock.pace(held, hidden, self._library - sum(hidden))
            self._paces[held, hidden] = [self._orders(paces[step]) for step in self._steps]
        return self._paces[held, hidden]

    def _orders(self, pace: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
        unreached = self._library - self._depth
        orders: dict[int, int] = defaultdict(int)
        for (plain, left), ways in pace.items():
            orders[plain] += ways * factorial(plain) * perm(left, left - unreached)
        return list(orders.items())
