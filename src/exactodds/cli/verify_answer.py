"""A verdict as `exactodds verify` prints it."""

from typing import Any

from exactodds import Distribution, Probability, Table
from exactodds.cli.output import Answer, Output
from exactodds.core.digits import DEFAULT_DIGITS
from exactodds.verify import Event, Verdict
from exactodds.verify.outcomes import plain

_ROWS_SHOWN = 12
_FLOAT_DIGITS = 12  # A verdict is a statistic, worked out in floats.


def verdict_answer(verdict: Verdict, exact: Any, notes: list[str], output: Output) -> Answer:
    """The verdict's sentence and its events: all of them as data, or the likeliest for reading."""
    digits = min(output.digits or DEFAULT_DIGITS, _FLOAT_DIGITS)

    def chance(event: Event, rounded: Any) -> Any:
        fraction = _fraction(event, exact) if output.exact else None
        return rounded if fraction is None else fraction

    if output.kind in ("csv", "json"):
        table = Table(
            ["event", "exact", "observed", "low", "high"],
            [(e.name, chance(e, e.exact), e.observed, e.low, e.high) for e in verdict.events],
        )
    else:
        shown = [
            (e.name, chance(e, e._show_exact(digits)), e._show(e.observed, digits), e._show_interval(digits))
            for e in verdict._likeliest(_ROWS_SHOWN)
        ]
        table = Table(["event", "exact", "observed", "interval"], shown)
    record = {
        "status": verdict.status,
        "summary": str(verdict),
        "runs": verdict.runs,
        "p_value": str(verdict.p_value),
        "more_runs": verdict.more_runs,
        "worst": verdict.worst.name,
        "events": table.records(),
    }

    def figure() -> Any:
        from exactodds.plots.verify import verdict_figure

        return verdict_figure(verdict)

    notes = [*([str(verdict)] if output.kind == "csv" else []), *notes]
    if len(verdict.events) > 1:
        notes.append("The intervals hold for all events at once, so they are wider than agreement needs.")
    notes.append("Runs are assumed independent, and their number fixed in advance.")
    return Answer(str(verdict), [table], notes, result=record, figure=figure)


def _fraction(event: Event, exact: Any) -> Any:
    """The event's exact value, or None where the verdict rests on bounds, as it does for a wait's chances."""
    mark: Any
    mark, place = event._mark
    if event._kind == "mean":
        return exact.map(plain).mean() if isinstance(exact, Distribution) else exact.mean()
    if isinstance(exact, Probability):
        return {1: exact, 0: Probability(1 - exact)}.get(mark)
    if not isinstance(exact, Distribution):
        return None
    outcomes: Distribution[Any] = exact.map(plain)
    if event._kind == "outcome":
        return outcomes[mark]
    return outcomes.chance(lambda outcome: (outcome if place is None else outcome[place]) >= mark)
