"""What each choice in a mulligan is worth, and so the best one."""

from collections.abc import Callable
from math import comb, perm
from operator import mul
from typing import NamedTuple

from exactodds.core.limits import track
from exactodds.draws.clock import Hand, Start
from exactodds.draws.hands import Dealer, minus, parts_of, plus, replacement_scales

Worth = Callable[[list[Start]], list[int]]
"""The worth of each start, as a whole number that can be averaged and compared."""


class Opening(NamedTuple):
    """The ways to be dealt a hand, and the worth of keeping each part of it."""

    ways: int
    keeps: dict[Hand, int]


class Choices(NamedTuple):
    """Every worth here is `scale` times that of a start."""

    worth: int
    """Of the whole mulligan, times `deals` as well."""
    scale: int
    deals: int
    openings: dict[Hand, Opening]
    redraws: tuple[int, ...] = ()
    """London only: the worth of yet another mulligan after 0, 1, ... have been taken."""


def replacing(deck: Hand, size: int, quests: Hand, worth: Worth) -> Choices:
    """The best choice when any cards may be replaced once, from the undealt cards."""
    dealer = Dealer(deck)
    undealt = sum(deck) - size
    scales = replacement_scales(undealt, size)
    hands = dealer.hands(size)
    final = dict(zip(hands, worth([(hand, minus(deck, hand)) for hand in hands]), strict=True))
    outcomes: dict[Hand, list[int]] = {}
    openings = {}
    for hand, ways in track(dealer.openings(size, quests), len(final), "Weighing every opening hand"):
        pile = minus(deck, hand)
        fresh = [dealer.ways(pile, thrown) for thrown in range(size + 1)]
        keeps = {}
        for kept in parts_of(hand):
            thrown = size - sum(kept)
            if kept not in outcomes:
                outcomes[kept] = [final.get(plus(kept, cards), 0) for cards in dealer.hands(thrown)]
            keeps[kept] = scales[thrown] * sum(map(mul, fresh[thrown], outcomes[kept]))
        openings[hand] = Opening(ways, keeps)
    total = sum(ways * max(keeps.values()) for ways, keeps in openings.values())
    return Choices(total, perm(undealt, size), _deals(deck, size, quests), openings)


def london(
    deck: Hand, size: int, quests: Hand, worth: Worth, times: int, stop: Callable[[Hand], bool] | None
) -> Choices:
    """Up to `times` London mulligans: the best number, or until `stop(hand)`, with the best cards kept.

    A card that goes to the bottom is in neither the hand nor the library.
    """
    deals = _deals(deck, size, quests)
    scale = deals**times  # each further mulligan averages over the deals once more
    dealt = list(Dealer(deck).openings(size, quests))
    pairs = [(hand, kept) for hand, _ in dealt for kept in parts_of(hand) if size - sum(kept) <= times]
    openings = {hand: Opening(ways, {}) for hand, ways in dealt}
    best = {hand: [0] * (times + 1) for hand, _ in dealt}
    for (hand, kept), value in zip(
        pairs, worth([(kept, minus(deck, hand)) for hand, kept in pairs]), strict=True
    ):
        openings[hand].keeps[kept] = scale * value
        best[hand][size - sum(kept)] = max(scale * value, best[hand][size - sum(kept)])
    total = sum(ways * best[hand][times] for hand, ways in dealt)
    redraws: list[int] = []
    for taken in reversed(range(times)):
        redraws.insert(0, again := total // deals)
        if stop is None:
            total = sum(ways * max(best[hand][taken], again) for hand, ways in dealt)
        else:
            total = sum(ways * (best[hand][taken] if stop(hand) else again) for hand, ways in dealt)
    return Choices(total, scale, deals, openings, tuple(redraws))


def _deals(deck: Hand, size: int, quests: Hand) -> int:
    return comb(sum(deck) - sum(quests), size - sum(quests))
