"""Counting the hands that a pile can deal."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import comb, factorial, perm
from operator import add, sub

from exactodds.draws.clock import Hand


class Dealer:
    """Deals from any part of one deck, always listing the hands of a size in the same order.

    That makes an average over replacements one dot product of two ready lists.
    """

    def __init__(self, deck: Hand) -> None:
        self._deck = deck
        self._hands: dict[tuple[int, int], list[Hand]] = {}
        self._ways: dict[tuple[Hand, int], list[int]] = {}

    def hands(self, size: int, first_kind: int = 0) -> list[Hand]:
        """Every hand of `size` cards that the whole deck can deal."""
        if first_kind == len(self._deck):
            return [] if size else [()]
        if (size, first_kind) not in self._hands:
            self._hands[size, first_kind] = [
                (copies, *rest)
                for copies in range(min(size, self._deck[first_kind]) + 1)
                for rest in self.hands(size - copies, first_kind + 1)
            ]
        return self._hands[size, first_kind]

    def ways(self, pile: Hand, size: int) -> list[int]:
        """The ways in which `pile` deals each of `hands(size)`, zeros included."""
        if not pile:
            return [] if size else [1]
        ways = self._ways.get((pile, size))
        if ways is None:
            ways, rest = [], pile[1:]
            for copies in range(min(size, self._deck[-len(pile)]) + 1):
                factor, tail = comb(pile[0], copies), self.ways(rest, size - copies)
                ways += tail if factor == 1 else [factor * each for each in tail]
            if len(pile) < len(self._deck):  # only the ends of piles recur
                self._ways[pile, size] = ways
        return ways

    def deal(self, pile: Hand, size: int) -> Iterator[tuple[Hand, int]]:
        """Each hand that `pile` can deal, with its ways."""
        pairs = zip(self.hands(size), self.ways(pile, size), strict=True)
        return (pair for pair in pairs if pair[1])

    def openings(self, size: int, quests: Hand) -> Iterator[tuple[Hand, int]]:
        """Each opening hand, Quests included, with its ways."""
        for hand, ways in self.deal(minus(self._deck, quests), size - sum(quests)):
            yield plus(hand, quests), ways


def replacement_scales(undealt: int, hand: int) -> list[int]:
    """Factors that put the deals of 0 to `hand` replacements over one total, perm(undealt, hand)."""
    return [factorial(n) * perm(undealt - n, hand - n) for n in range(hand + 1)]


def after_replacing(deck: Hand, size: int, quests: Hand, keep: Callable[[Hand], Hand]) -> dict[Hand, int]:
    """Weights of the hands held once all but `keep(hand)` is replaced from the undealt cards."""
    dealer = Dealer(deck)
    scales = replacement_scales(sum(deck) - size, size)
    by_kept: dict[Hand, list[int]] = {}
    for hand, ways in dealer.openings(size, quests):
        kept = keep(hand)
        thrown = size - sum(kept)
        ways *= scales[thrown]
        fresh = [ways * each for each in dealer.ways(minus(deck, hand), thrown)]
        by_kept[kept] = list(map(add, by_kept[kept], fresh)) if kept in by_kept else fresh
    hands: dict[Hand, int] = defaultdict(int)
    for kept, fresh in by_kept.items():
        for cards, ways in zip(dealer.hands(size - sum(kept)), fresh, strict=True):
            if ways:
                hands[plus(kept, cards)] += ways
    return hands


def after_looking_ahead(deck: Hand, size: int, quests: Hand) -> dict[Hand, int]:
    """Weights of the hands made of the best `size` cards of twice as many; earlier kinds are better."""
    states: dict[tuple[Hand, int], int] = {((), 0): 1}
    for copies, certain in zip(deck, quests, strict=True):
        following: dict[tuple[Hand, int], int] = defaultdict(int)
        for (hand, dealt), ways in states.items():
            room = size - sum(hand)
            for n in range(min(copies - certain, 2 * size - sum(quests) - dealt) + 1):
                following[(*hand, min(n + certain, room)), dealt + n] += ways * comb(copies - certain, n)
        states = following
    return {hand: ways for (hand, dealt), ways in states.items() if dealt == 2 * size - sum(quests)}


def parts_of(hand: Hand) -> Iterator[Hand]:
    """Every choice of cards from a hand."""
    return product(*[range(copies + 1) for copies in hand])


def count_hands(deck: Hand, size: int) -> list[int]:
    """How many different hands of 0 to `size` cards the deck can deal."""
    totals = [1] + [0] * size
    for copies in deck:
        totals = [sum(totals[max(0, n - copies) : n + 1]) for n in range(size + 1)]
    return totals


def count_splits(deck: Hand, size: int, throws: Callable[[int, int], Iterable[int]]) -> list[int]:
    """How many pairs of a hand and a choice from it give up 0 to `size` cards.

    `throws(kind, copies)` lists how many may be given up of that many copies of a kind.
    """
    totals = {(0, 0): 1}
    for kind, most in enumerate(deck):
        moves = [(n, thrown) for n in range(min(most, size) + 1) for thrown in throws(kind, n)]
        following: dict[tuple[int, int], int] = defaultdict(int)
        for (dealt, gone), pairs in totals.items():
            for n, thrown in moves:
                if dealt + n <= size:
                    following[dealt + n, gone + thrown] += pairs
        totals = following
    return [totals.get((size, thrown), 0) for thrown in range(size + 1)]


def plus(cards: Hand, more: Hand) -> Hand:
    """Two sets of cards together."""
    return tuple(map(add, cards, more))


def minus(cards: Hand, fewer: Hand) -> Hand:
    """The cards without some of them."""
    return tuple(map(sub, cards, fewer))
