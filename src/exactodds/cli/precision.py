"""When the command line gives up the fraction for proven bounds, and how it lists a distribution."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from exactodds.cli.output import Output
from exactodds.core.bounds import BoundedDistribution, Bounds
from exactodds.core.display import bar
from exactodds.core.distribution import Distribution
from exactodds.core.rational import Probability
from exactodds.formats.table import Table

PATIENCE = 0.5
"""Predicted seconds that a fraction may take when nobody asked for it."""
_PROVEN_DIGITS = 9  # bounds nearly always prove this many
_SHORT_TABLE = 12
_RARE = 1e-5


def wants_exact(seconds: float, output: Output, limit: float) -> bool:
    """Whether to work out a fraction that is predicted to take so long."""
    return output.exact or seconds <= (
        limit if (output.digits or 0) > _PROVEN_DIGITS else min(PATIENCE, limit)
    )


def bounds_note(values: Iterable[Any]) -> list[str]:
    """A line of assumptions if any of the values is a bound."""
    if any(isinstance(value, Bounds | BoundedDistribution) for value in values):
        return ["Worked out as proven bounds: every digit shown is right. --exact gives fractions."]
    return []


def listing(name: str, chances: Distribution[int] | BoundedDistribution[int], output: Output) -> Table:
    """Each count with its chance and that of reaching it. For people: bars, and no long rare tails."""
    outcomes = list(chances)
    if for_people := output.kind not in ("csv", "json"):
        sizes = {outcome: float(chances[outcome]) for outcome in outcomes}
        if len(outcomes) > _SHORT_TABLE:
            common = [outcome for outcome in outcomes if sizes[outcome] >= _RARE] or outcomes
            outcomes = [outcome for outcome in outcomes if common[0] <= outcome <= common[-1]]
    tails = _tails(chances, outcomes)
    rows = [(outcome, chances[outcome], tails[outcome]) for outcome in outcomes]
    hidden = len(chances) - len(outcomes)
    notes = [f"{hidden:,} more, each rarer than {_RARE:.3%}, are listed by --format csv"] * bool(hidden)
    if for_people and output.kind == "text" and not output.exact:
        tallest = max(sizes.values())
        return Table(
            [name, "chance", "at least", ""], [(*r, bar(sizes[r[0]] / tallest)) for r in rows], notes=notes
        )
    return Table([name, "chance", "at least"], rows, notes=notes)


def _tails(chances: Distribution[int] | BoundedDistribution[int], outcomes: list[int]) -> dict[int, Any]:
    if isinstance(chances, BoundedDistribution):
        return {outcome: chances.at_least(outcome) for outcome in outcomes}
    sums = accumulate(reversed(chances._weights.values()))
    return {
        k: Probability(weight, chances._total)
        for k, weight in zip(reversed(list(chances)), sums, strict=True)
    }
