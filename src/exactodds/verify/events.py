"""The events whose counts are compared: each outcome, and each "at least" where there is order."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from exactodds.verify.expected import Expected
from exactodds.verify.outcomes import is_number, show
from exactodds.verify.tails import Floats


@dataclass(frozen=True)
class Events:
    """Named events. The first `singles` of them are single outcomes.

    `log_p` bounds each event's chance and `log_q` its opposite's, as rows of (low, high). Each of the
    `marks` is the event's outcome or least value, and the place in a tuple that it looks at, if any.
    """

    names: list[str]
    marks: list[tuple[Hashable, int | None]]
    singles: int
    log_p: Floats
    log_q: Floats
    counts: Floats


def events_of(expected: Expected, tally: Mapping[Hashable, int]) -> Events:
    """Every distinct event, with its count in `tally`. Impossible outcomes are in none of them."""
    outcomes: list[Any] = list(expected.logs)
    if all(map(is_number, outcomes)):
        outcomes.sort()
    logs = np.array([expected.logs[outcome] for outcome in outcomes])
    counts = np.array([tally.get(outcome, 0) for outcome in outcomes], dtype=float)

    # With two outcomes, one is the opposite of the other and says nothing new.
    single = slice(1, None) if len(outcomes) == 2 else slice(None)
    names = [expected.name(outcome) for outcome in outcomes[single]]
    marks: list[tuple[Hashable, int | None]] = [(outcome, None) for outcome in outcomes[single]]
    singles = len(names)
    parts = [(logs[single], np.logaddexp(_before(logs), _after(logs))[single], counts[single])]

    for place, values, cuts in _orders(outcomes):
        levels = sorted(set(values))
        rank = {level: index for index, level in enumerate(levels)}
        ranks = [rank[value] for value in values]
        level_logs = np.full((len(levels), 2), -np.inf)
        np.logaddexp.at(level_logs, ranks, logs)
        reached = np.bincount(ranks, counts)[::-1].cumsum()[::-1]
        label = "" if place is None else f" in position {place + 1}"
        marks += [(level, place) for level in levels[cuts]]
        names += [f"at least {show(level)}{label}" for level in levels[cuts]]
        tails = np.logaddexp(level_logs, _after(level_logs))
        parts.append((tails[cuts], _before(level_logs)[cuts], reached[cuts]))

    log_p, log_q, seen = (np.concatenate(column) for column in zip(*parts, strict=True))
    return Events(names, marks, singles, np.minimum(log_p, 0), np.minimum(log_q, 0), seen)


def _orders(outcomes: list[Any]) -> list[tuple[int | None, list[Any], slice]]:
    """Each way to rank the outcomes: a place in the tuple, their values, and the cuts that are new events."""
    if all(map(is_number, outcomes)):
        return [(None, outcomes, slice(2, -1))]
    if all(isinstance(o, tuple) and len(o) == len(outcomes[0]) for o in outcomes):
        # A fault in one target can be spread too thinly over the joint outcomes to be seen there.
        return [
            (place, list(values), slice(1, None))
            for place, values in enumerate(zip(*outcomes, strict=True))
            if all(map(is_number, values))
        ]
    return []


def _before(logs: Floats) -> Floats:
    """For each row, the logarithm of the sum of the rows before it."""
    return np.vstack([np.full((1, 2), -np.inf), np.logaddexp.accumulate(logs)[:-1]])


def _after(logs: Floats) -> Floats:
    return _before(logs[::-1])[::-1]
