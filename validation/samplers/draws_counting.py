"""Draw answers that are not chances to sample, by the slowest plain method: one card at a time."""

from fractions import Fraction
from functools import cache
from itertools import product


@cache
def playable(size: int, hand: int, cheap: int, kept: int, turn: int) -> Fraction:
    """The chance of one of the `cheap` cheapest cards by a turn, keeping the `kept` cheapest."""

    def none_among(cards: int, hits: int, pile: int) -> Fraction:
        chance = Fraction(1)
        for drawn in range(cards):
            chance *= Fraction(max(0, pile - hits - drawn), pile - drawn)
        return chance

    def misses(dealt: int, hits_thrown: int, misses_kept: int) -> Fraction:
        if dealt == hand:
            replaced = none_among(hand - misses_kept, cheap - hits_thrown, size - hand)
            return replaced * none_among(turn, cheap, size - hand)
        total = Fraction(0)
        for left, more_hits, more_misses in (
            (max(0, cheap - kept) - hits_thrown, 1, 0),
            (max(0, kept - cheap) - misses_kept, 0, 1),
            (size - max(cheap, kept) - (dealt - hits_thrown - misses_kept), 0, 0),
        ):
            if left > 0:
                after = misses(dealt + 1, hits_thrown + more_hits, misses_kept + more_misses)
                total += Fraction(left, size - dealt) * after
        return total

    return 1 - misses(0, 0, 0)


def meets(curve: tuple, thresholds: dict, size: int, hand: int, keep: int | None) -> bool:
    """`curve` counts the cards of cost 1, 2, ...; without `keep`, each turn keeps what it can play."""
    return all(
        playable(size, hand, sum(curve[:turn]), sum(curve[: keep or turn]), turn) >= least
        for turn, least in thresholds.items()
    )


def curves_that_meet(thresholds: dict, size: int, hand: int, keep: int | None) -> list[tuple]:
    curves = (curve for curve in product(range(size + 1), repeat=max(thresholds)) if sum(curve) <= size)
    return [curve for curve in curves if meets(curve, thresholds, size, hand, keep)]


def all_pieces(pieces: int, copies: int, size: int, hand: int, turn: int, cantrips: int = 0) -> Fraction:
    """The chance of one of each piece by a turn, keeping one of each, with cards that draw 2 for 0 mana."""

    def deal(cards, missing, drawers, pile, then):
        """The mean of `then(pieces missing, draw cards left)` after dealing some cards."""
        if not cards or not pile:
            return then(missing, drawers)
        total = Fraction(0)
        for count, less, fewer in (
            (missing * copies, 1, 0),
            (drawers, 0, 1),
            (pile - missing * copies - drawers, 0, 0),
        ):
            if count:
                total += Fraction(count, pile) * deal(
                    cards - 1, missing - less, drawers - fewer, pile - 1, then
                )
        return total

    @cache
    def finish(missing, drawers, pile, owed):
        if not missing or not owed or not pile:
            return Fraction(not missing)
        return deal(
            1, missing, drawers, pile, lambda m, d: finish(m, d, pile - 1, owed - 1 + 2 * (drawers - d))
        )

    @cache
    def replace(missing, undealt):
        def play(still, left):
            held = undealt - left
            return finish(still, cantrips - held, size - hand, turn + 2 * held)

        return deal(hand - (pieces - missing), missing, undealt, size - hand, play)

    return deal(hand, pieces, cantrips, size, replace)
