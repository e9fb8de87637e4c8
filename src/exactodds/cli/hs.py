"""`exactodds hs`: Hearthstone decks, card values, archetypes and the deck builder."""

from typing import Annotated

from cyclopts import App, Parameter

from exactodds.cli.hs_deck import deck_answer
from exactodds.cli.hs_input import deck_from
from exactodds.cli.output import PLAIN, Output, PlotFile, emit

app = App(name="hs", help="Hearthstone: deck codes, card values, archetypes and a deck builder.")


@app.command(sort_key=0)
def deck(
    deck: Annotated[str, Parameter(allow_leading_hyphen=True)],
    *,
    plot: PlotFile = None,
    output: Output = PLAIN,
) -> None:
    """List a deck's cards and its mana curve.

    Parameters
    ----------
    deck
        A deck code, a pasted export or list, a file that holds one, or - for standard input.
    """
    emit(deck_answer(deck_from(deck), output), output, plot)
