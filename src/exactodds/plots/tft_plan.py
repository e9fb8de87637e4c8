"""The best plan's first action, over gold and round."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from exactodds.plots.figure import COLOURS, new_figure
from exactodds.tft import Plan

_LOOK = {
    "save": (COLOURS[5], "save"),
    "roll": (COLOURS[1], "roll"),
    "level": (COLOURS[2], "buy XP"),
    "hopeless": ("#dddddd", "no chance left"),
}
_PANELS = 3


def policy_map(plan: Plan, title: str, note: str) -> Figure:
    """A panel for no copies bought, for one copy short, and for a holding in between."""
    holdings = _on_the_way(plan._solver.board.shops.bought[-1])
    note = f"{note}. Each round's first action, if no XP was bought before it."
    figure, _ = new_figure(title, note, columns=len(holdings), size=(5 + 1.7 * len(holdings), 4.8))
    for axes, bought in zip(figure.axes, holdings, strict=True):
        _panel(axes, plan, bought)
        axes.set_ylim(-0.5, max(plan._solver.board.richest.values()) + 1)
    figure.axes[0].set_ylabel("gold in hand")
    handles = [Patch(color=colour, label=label) for colour, label in _LOOK.values()]
    figure.legend(handles=handles, loc="outside right center", frameon=False)
    return figure


def _on_the_way(needs: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Holdings at even steps from nothing to one copy short, with the targets filling up in turn."""
    order = [place for copy in range(max(needs)) for place, need in enumerate(needs) if copy < need]
    last = max(0, len(order) - 1)
    counts = sorted({last * panel // (_PANELS - 1) for panel in range(_PANELS)})
    return [tuple(order[:count].count(place) for place in range(len(needs))) for count in counts]


def _panel(axes: Any, plan: Plan, bought: tuple[int, ...]) -> None:
    rows = plan.policy(bought=bought).records()
    axes.bar(
        [row["round"] for row in rows],
        [row["gold to"] - row["gold from"] + 1 for row in rows],
        bottom=[row["gold from"] - 0.5 for row in rows],
        color=[_LOOK[row["action"]][0] for row in rows],
        width=0.9,
    )
    axes.set_title(f"{' / '.join(map(str, bought))} bought", fontsize=10)
    axes.set(xlabel="round", xlim=(0.4, plan._setting.rounds + 0.6))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
