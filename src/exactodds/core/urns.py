"""Drawing with and without replacement."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from exactodds.core.distribution import Distribution
from exactodds.core.limits import track


def hits(*, wanted: int, others: int, drawn: int) -> Distribution[int]:
    """How many wanted items are among `drawn` taken without replacement.

    >>> hits(wanted=2, others=28, drawn=3)[0] == Fraction(117, 145)
    True
    """
    possible = range(max(0, drawn - others), min(wanted, drawn) + 1)
    return Distribution({k: comb(wanted, k) * comb(others, drawn - k) for k in possible})


def successes(*, tries: int, chance: Fraction) -> Distribution[int]:
    """How many of `tries` independent tries succeed.

    >>> successes(tries=3, chance=Fraction(1, 2))[2] == Fraction(3, 8)
    True
    """
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    if not miss:
        return Distribution({tries: 1})
    weights = [miss**tries]
    for k in track(range(tries), tries, "Working out the exact answer"):
        weights.append(weights[-1] * (hit * (tries - k)) // (miss * (k + 1)))
    return Distribution(dict(enumerate(weights)))


def hands(sizes: Sequence[int], drawn: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to split `drawn` items among groups of these sizes, and how many sets of items give it.

    >>> dict(hands([2, 3], 2))
    {(0, 2): 3, (1, 1): 6, (2, 0): 1}
    """
    if not sizes:
        if not drawn:
            yield (), 1
        return
    first, rest = sizes[0], sizes[1:]
    for k in range(max(0, drawn - sum(rest)), min(first, drawn) + 1):
        for counts, ways in hands(rest, drawn - k):
            yield (k, *counts), comb(first, k) * ways
