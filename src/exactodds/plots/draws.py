"""Pictures of card draws."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from exactodds.core.rational import Probability
from exactodds.plots.figure import chance_by_count, literal, new_figure

_MOST_MARKERS = 40
_MOST_LABELS = 12


def chance_by_turn(
    lines: Mapping[str, Mapping[int, Probability]], title: str, note: str, *, across: str = "turn"
) -> Figure:
    """Chances against the turn, or another count, as named lines."""
    figure, axes = new_figure(title, note)
    for name, chances in lines.items():
        turns = sorted(chances)
        heights = [float(chances[turn]) for turn in turns]
        marker = "o" if len(turns) <= _MOST_MARKERS else ""
        axes.plot(turns, heights, marker=marker, markersize=4, lw=2, label=literal(name), clip_on=False)
        for turn in turns if len(lines) == 1 and len(turns) <= _MOST_LABELS else ():
            place = turn, float(chances[turn])
            label = f"{chances[turn]:.1%}"
            axes.annotate(label, place, xytext=(-4, 7), textcoords="offset points", ha="center", fontsize=8)
    if len(lines) > 1:
        axes.legend(frameon=False)
    chance_by_count(axes, across)
    tallest = max(float(chance) for chances in lines.values() for chance in chances.values())
    axes.set_ylim(0, min(1.05, 1.12 * tallest) or 1)
    return figure
