"""A verdict as a picture: the exact chances against the observed, and the gaps between them."""

import re

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from exactodds.plots.figure import COLOURS, literal, new_figure
from exactodds.verify import Verdict

_MOST_BARS = 30
_VISIBLE = 1e-4
_ABOVE = {"frameon": False, "ncols": 2, "loc": (0, 1), "fontsize": "small"}


def verdict_figure(verdict: Verdict) -> Figure:
    """Exact values as bars with the observed as dots, above each gap and its interval."""
    events = verdict._likeliest(_MOST_BARS, least=_VISIBLE)
    is_mean = verdict.worst._kind == "mean"
    title = f"{verdict.status.capitalize()}: {verdict._show_runs()} against the exact answer"
    figure, (values, gaps) = new_figure(title, str(verdict), rows=2, size=(8, 6))
    places = range(len(events))

    values.bar(places, [e.exact for e in events], color=COLOURS[5], label="exact")
    observed = [e.observed for e in events]
    values.plot(places, observed, "o", color="black", markersize=4, label="observed", clip_on=False)
    values.set(ylabel="mean" if is_mean else "chance", xlim=(-1, len(events)))
    values.tick_params(labelbottom=False)
    values.legend(**_ABOVE)
    if not is_mean:
        values.yaxis.set_major_formatter(PercentFormatter(1))

    scale = 1 if is_mean else 100
    gaps.sharex(values)
    gaps.axhline(0, color=COLOURS[6], linewidth=0.8)
    lines = {}
    for place, event in enumerate(events):
        holds = event.low <= event.exact <= event.high
        colour = COLOURS[0] if holds else COLOURS[1]
        ends = (event.low - event.exact) * scale, (event.high - event.exact) * scale
        lines[f"interval {'holds' if holds else 'misses'} the exact value"] = gaps.vlines(
            place, *ends, color=colour
        )
        gaps.plot(place, (event.observed - event.exact) * scale, "o", color=colour, markersize=4)
        if event._kind == "tail":  # It sums other bars, so it stands apart from them.
            for axes in (values, gaps):
                axes.axvline(place - 0.5, color=COLOURS[6], linewidth=0.8, linestyle=":")
    gaps.legend(lines.values(), lines.keys(), **_ABOVE)
    gaps.set_ylabel("observed minus exact" + ("" if is_mean else "\nin points"))
    short = (re.sub(r"^(exactly|outcome) ", "", event.name) for event in events)
    labels = [literal(re.sub(r"^at least (\S+)", r"\1+", name)) for name in short]
    crowded = len(labels) * max(map(len, labels)) > 90
    gaps.set_xticks(places, labels, rotation=45 if crowded else 0, ha="right" if crowded else "center")
    return figure
