"""Card draws by playing out every ordering of a tiny deck. Nothing here comes from exactodds.

A goal is ("least" | "most", copies, names, deadline or None) or ("some", need, goals).
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations


@dataclass(frozen=True, eq=False)
class Table:
    """The cards, and how the player in this seat is dealt them."""

    cards: tuple
    hand: int
    draws_on_turn_one: bool = True
    draws_per_turn: int = 1
    cantrips: dict = field(default_factory=dict)  # name: (cost, cards drawn)
    quests: tuple = ()
    life_tap: bool = False
    coin: bool = False
    max_mana: int = 10

    def draws(self, turn):
        return self.draws_per_turn if turn > 1 or self.draws_on_turn_one else 0


@cache
def orderings(cards):
    """Every distinct order; all are equally likely."""
    return sorted(set(permutations(cards)))


def without(cards, gone):
    return tuple(sorted((Counter(cards) - Counter(gone)).elements()))


def average(rows):
    rows = list(rows)
    return tuple(Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True))


def seen_by_turn(table, hand, library, now, last):
    """The cards seen and kept at the end of each turn, with the library in this order."""
    seen, hand, library = list(hand), list(hand), list(library)

    def draw(cards):
        for _ in range(min(cards, len(library))):
            hand.append(library.pop(0))
            seen.append(hand[-1])

    history = dict.fromkeys(range(now + 1), tuple(seen))
    for turn in range(now + 1, last + 1):
        draw(table.draws(turn))
        mana, can_tap = min(turn, table.max_mana), table.life_tap
        while True:
            options = [card for card in hand if card in table.cantrips and table.cantrips[card][0] <= mana]
            if options:
                card = min(options, key=lambda card: (table.cantrips[card][0], -table.cantrips[card][1]))
                hand.remove(card)
                mana -= table.cantrips[card][0]
                draw(table.cantrips[card][1])
            elif can_tap and mana >= 2:
                mana, can_tap = mana - 2, False
                draw(1)
            else:
                break
        history[turn] = tuple(seen)
    return history


def meets(goal, history, turn):
    if goal[0] == "some":
        return sum(meets(part, history, turn) for part in goal[2]) >= goal[1]
    kind, copies, names, deadline = goal
    found = sum(card in names for card in history[turn if deadline is None else min(turn, deadline)])
    return found >= copies if kind == "least" else found <= copies


def finish(table, score, last, now=0):
    """A function from a hand and a library to the mean of `score(history)`, a tuple, over all orders."""

    @cache
    def mean(hand, library):
        return average(score(seen_by_turn(table, hand, order, now, last)) for order in orderings(library))

    return lambda hand, library: mean(tuple(sorted(hand)), tuple(sorted(library)))


def deals(table, size):
    """Every equally likely set of `size` physical cards that holds the Quests."""
    rest = without(table.cards, table.quests)
    return [(*table.quests, *cards) for cards in combinations(rest, size - len(table.quests))]


def no_mulligan(table, value):
    return average(value(hand, without(table.cards, hand)) for hand in deals(table, table.hand))


def replace(table, value, hand, kept):
    """The mean value of keeping these cards: draw the replacements, then shuffle the others back."""
    fresh = combinations(without(table.cards, hand), len(hand) - len(kept))
    return average(value((*kept, *cards), without(table.cards, (*kept, *cards))) for cards in fresh)


def by_rule(table, value, keep):
    return average(replace(table, value, hand, keep(hand)) for hand in deals(table, table.hand))


def subsets(hand):
    return {kept for n in range(len(hand) + 1) for kept in combinations(sorted(hand), n)}


def best_replacing(table, value):
    """Tuples compare by their first place, then their second: the score lists turns by importance."""
    hands = deals(table, table.hand)
    return average(max(replace(table, value, hand, kept) for kept in subsets(hand)) for hand in hands)


def looking_ahead(table, value, rank):
    hands = [sorted(cards, key=rank)[: table.hand] for cards in deals(table, 2 * table.hand)]
    return average(value(hand, without(table.cards, hand)) for hand in hands)


def london(table, value, times, stop=None, taken=0):
    """The mean value once `taken` mulligans are behind; without `stop`, every choice is the best."""
    again = london(table, value, times, stop, taken + 1) if taken < times else None
    values = []
    for hand in deals(table, table.hand):
        library = without(table.cards, hand)
        keep = max(value(kept, library) for kept in combinations(hand, table.hand - taken))
        if again is None or (stop and stop(hand)):
            values.append(keep)
        else:
            values.append(again if stop else max(keep, again))
    return average(values)


def curve_games(table, keep, score):
    """The mean of `score(hand, library)` over all games; here a card is its cost."""

    @cache
    def mean(hand, library):
        return average(score(list(hand), list(order)) for order in orderings(library))

    def value(hand, library):
        return mean(tuple(sorted(hand)), library)

    if keep == "all":
        return no_mulligan(table, value)
    if keep == "lookahead":
        return looking_ahead(table, value, lambda cost: cost)
    return by_rule(table, value, lambda hand: [cost for cost in hand if cost <= keep])


def _draw(table, turn, hand, library):
    for _ in range(min(table.draws(turn), len(library))):
        hand.append(library.pop(0))
    return min(turn, table.max_mana)


def playable(table, keep, last):
    def score(hand, library):
        for turn in range(1, last + 1):
            mana = _draw(table, turn, hand, library)
        return (any(cost <= mana for cost in hand),)

    return curve_games(table, keep, score)[0]


def every_turn(table, keep, last, since):
    def score(hand, library):
        coin = table.coin
        for turn in range(1, last + 1):
            mana = _draw(table, turn, hand, library)
            if turn < since:
                continue
            if coin and not any(cost <= mana for cost in hand):
                coin, mana = False, mana + 1
            if not any(cost <= mana for cost in hand):
                return (0,)
            hand.remove(max(cost for cost in hand if cost <= mana))
        return (1,)

    return curve_games(table, keep, score)[0]


def mana_spent(table, keep, last):
    most = last * (last + 1) // 2 + 1

    def choose(hand, mana):
        affordable = [sorted(cards, reverse=True) for cards in subsets(hand) if sum(cards) <= mana]
        return max(affordable, key=lambda cards: (sum(cards), cards))

    def score(hand, library):
        coin, spent = table.coin, 0
        for turn in range(1, last + 1):
            mana = _draw(table, turn, hand, library)
            if coin and sum(choose(hand, mana + 1)) > sum(choose(hand, mana)):
                coin, mana = False, mana + 1
            for cost in choose(hand, mana):
                hand.remove(cost)
                spent += cost
        return tuple(spent == total for total in range(most + 1))

    return {total: p for total, p in enumerate(curve_games(table, keep, score)) if p}
