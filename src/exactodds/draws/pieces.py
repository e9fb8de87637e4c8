"""The `needed` mulligan for separate pieces, by inclusion-exclusion over the pieces that fall short.

No hand is listed, so the cost barely grows with the number of pieces.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import comb, perm

from exactodds.draws.hands import replacement_scales


def all_pieces(
    pieces: Sequence[tuple[int, int]], size: int, hand: int, drawn: Sequence[int]
) -> list[tuple[int, int]]:
    """The chance, as a weight and a total, of every (copies, need) piece after each number of draws."""
    library = size - hand
    blanks = size - sum(copies for copies, _ in pieces)
    scales = replacement_scales(library, hand)
    # A term is a number of library cards, of which a given few are drawn and the others are not.
    terms: dict[tuple[int, int], int] = defaultdict(int)
    for (dealt, kept, short, found), ways in _shortfalls(pieces, hand).items():
        thrown = hand - kept
        ways *= comb(blanks, hand - dealt) * scales[thrown]
        if not ways:
            continue
        for early in range(min(found, thrown) + 1):
            replacements = comb(found, early) * comb(library - short, thrown - early)
            terms[short - early, found - early] += ways * replacements
    total = comb(size, hand) * perm(library, hand)
    return [
        (
            sum(
                [
                    ways * comb(library - short, n - found)
                    for (short, found), ways in terms.items()
                    if found <= n
                ]
            ),
            total * comb(library, n),
        )
        for n in drawn
    ]


def _shortfalls(pieces: Sequence[tuple[int, int]], hand: int) -> dict[tuple[int, int, int, int], int]:
    """Signed ways to choose the pieces that fall short and the copies in the opening hand.

    A key holds the copies dealt, the copies kept, the undealt copies of the short pieces, and how
    many of those are found later. A piece that falls short has had every dealt copy kept.
    """
    states = {(0, 0, 0, 0): 1}
    for copies, need in pieces:
        moves = []
        for n in range(min(copies, hand) + 1):
            moves.append((n, min(n, need), 0, 0, comb(copies, n)))
            for later in range(min(need - n, copies - n + 1)):
                moves.append((n, n, copies - n, later, -comb(copies, n) * comb(copies - n, later)))
        following: dict[tuple[int, int, int, int], int] = defaultdict(int)
        for (dealt, kept, short, found), ways in states.items():
            for n, keeps, undealt, later, factor in moves:
                if dealt + n > hand:
                    break
                following[dealt + n, kept + keeps, short + undealt, found + later] += ways * factor
        states = following
    return states
