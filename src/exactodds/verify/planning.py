"""How many runs a correct simulator needs before it can be shown to agree."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from exactodds.core.errors import InputError
from exactodds.core.inputs import fraction
from exactodds.verify.events import Events, events_of
from exactodds.verify.expected import Exact, expect
from exactodds.verify.standard import MOST_RUNS, Number, Standard
from exactodds.verify.tails import Floats, at_least

USUAL_MISS = 0.01
_MOST_EVENTS = 500

# Two significant figures are all that a plan needs.
_ROUND_NUMBERS = sorted({n * 10**zeros for n in range(1, 101) for zeros in range(14)})


def runs_needed(
    exact: Exact,
    *,
    tolerance: Number | None = None,
    relative: Number | None = None,
    alpha: Number = 0.01,
    power: Number = "99%",
) -> int:
    """Runs at which a correct simulator is shown to be within tolerance, with chance `power`.

    Worked out from exact binomial tails and rounded up to two figures.

    >>> from exactodds import Probability
    >>> runs_needed(Probability(1, 2), tolerance="3%")
    6700
    """
    standard = Standard.of(tolerance, relative, alpha)
    miss = 1 - fraction(power, "power")  # As a float, a power very near 1 would have no digits left.
    if not 0 < miss < 1:
        raise InputError(f'power={power} must be above 0 and below 1, such as "99%".')
    runs = plan(events_of(expect(exact), {}), standard, miss=float(miss))
    if runs is None:
        raise InputError(
            f"Even {MOST_RUNS:,} runs would not show every chance to be within {standard}. "
            "Give a wider tolerance; beside a relative one, it covers the rarest outcomes."
        )
    return runs


def plan(events: Events, standard: Standard, *, miss: float, blur: float = 0) -> int | None:
    """Runs that fail a correct simulator with chance `miss` at most; None if no number will do.

    `blur` is how far rounding may have moved the reported share.
    """
    return _plan(events.log_p[:, 1].tobytes(), events.log_q[:, 1].tobytes(), standard, miss, blur)


@lru_cache(maxsize=8)  # Judging many batches against one answer asks for the same plan each time.
def _plan(log_p: bytes, log_q: bytes, standard: Standard, miss: float, blur: float) -> int | None:
    p, q = np.exp(np.frombuffer(log_p)), np.exp(np.frombuffer(log_q))
    margins = standard.margins(p, q) - blur - np.maximum(p + q - 1, 0)
    if np.any(margins <= 0):
        return None
    # Falling short on an event is overshooting on its opposite, so one side serves for both.
    p, q, margins = np.concatenate([p, q]), np.concatenate([q, p]), np.tile(margins, 2)
    possible = p >= margins
    p, q, margins = p[possible], q[possible], margins[possible]
    alike = np.ones(len(p), dtype=np.intp)
    if len(p) > _MOST_EVENTS:
        # Events whose odds are within a few percent of each other need the same runs.
        odds = np.round(30 * (np.log(p) - np.log(np.maximum(q, 1e-12))))
        _, first, alike = np.unique(odds, return_index=True, return_counts=True)
        p, q, margins = p[first], q[first], margins[first]

    def enough(runs: int) -> bool:
        proof = _least_count(
            lambda k: at_least(k, runs, p - margins, q + margins) <= standard.alpha, runs, len(p)
        )
        return bool(alike @ at_least(runs - proof + 1, runs, q, p) <= miss)

    return least_runs(enough)


def least_runs(enough: Callable[[int], bool]) -> int | None:
    """A round number of runs that is enough while the one before it is not."""
    index = bisect_left(_ROUND_NUMBERS, True, key=enough)
    return _ROUND_NUMBERS[index] if index < len(_ROUND_NUMBERS) else None


def _least_count(proves: Callable[[Floats], np.ndarray], runs: int, events: int) -> Floats:
    """For each event, the least count that `proves` accepts; runs + 1 if there is none."""
    refused, accepted = np.zeros(events), np.full(events, runs + 1.0)
    while np.any(accepted - refused > 1):
        middle = np.floor((refused + accepted) / 2)
        proved = proves(middle)
        refused, accepted = np.where(proved, refused, middle), np.where(proved, middle, accepted)
    return accepted
