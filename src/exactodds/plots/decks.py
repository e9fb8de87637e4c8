"""The picture of one Hearthstone deck."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from exactodds.core.errors import InputError
from exactodds.hearthstone import DeckList
from exactodds.plots.figure import new_figure

_LAST_BAR = 10


def mana_curve(deck: DeckList, title: str) -> Figure:
    """Cards at each cost, with everything from 10 up in the last bar."""
    if not deck.curve:
        raise InputError('no card has a cost, so there is no curve to plot. Write cards as "2x (1) Name".')
    counts = [0] * (_LAST_BAR + 1)
    for cost, count in deck.curve.items():
        counts[min(cost, _LAST_BAR)] += count
    figure, axes = new_figure(title, size=(7, 3.8))
    bars = axes.bar([*map(str, range(_LAST_BAR)), f"{_LAST_BAR}+"], counts)
    axes.bar_label(bars, [count or "" for count in counts])
    axes.set(xlabel="mana cost", ylabel="cards")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return figure
