"""`exactodds hs`: Hearthstone decks, card values, archetypes and the deck builder."""

from typing import Annotated

from cyclopts import App, Parameter

from exactodds.cli.hs_deck import deck_answer
from exactodds.cli.hs_input import deck_from
from exactodds.cli.output import PLAIN, Answer, Output, PlotFile, emit
from exactodds.core.inputs import probability
from exactodds.core.rational import Probability

app = App(name="hs", help="Hearthstone: deck codes, card values, archetypes and a deck builder.")
_ANALYSES = {
    "value": "Fit a model of mana cost, and find the cards that are priced unlike the rest.",
    "archetypes": "Find the clusters of cards in many decks, and the core of each.",
    "build": "Grow a legal deck from a few cards, or from a cluster's under-costed core.",
}
for _place, (_name, _help) in enumerate(_ANALYSES.items(), start=1):
    app.command(f"exactodds.cli.hs_{_name}:{_name}", name=_name, help=_help, sort_key=_place)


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


@app.command(sort_key=4)
def record(
    *,
    wins: int,
    games: int,
    against: str = "50%",
    confidence: str = "95%",
    true_rate: str | None = None,
    power: str = "80%",
    output: Output = PLAIN,
) -> None:
    """Say what a deck's wins and losses show, and how many games would tell.

    Parameters
    ----------
    wins
        Games won.
    games
        Games played.
    against
        The win rate to beat.
    confidence
        The confidence of the interval and the verdict.
    true_rate
        The win rate to plan the games for; by default the one seen.
    power
        How likely that many games must be to show it.
    """
    from exactodds.hearthstone import check_record

    asked = {"against": against, "confidence": confidence, "true_rate": true_rate, "power": power}
    found = check_record(wins=wins, games=games, **asked)
    base, sure, likely, true = (
        Probability(probability(value, "rate"))
        for value in (against, confidence, power, true_rate or found.rate)
    )
    shows = f"does not tell the deck's win rate from {base}"
    if found.verdict != "inconclusive":
        shows = f"shows a win rate {'above' if found.verdict == 'better' else 'below'} {base}"
    lines = [
        f"{wins} of {games} {shows}: it lies from {found.low} to {found.high}, with {sure} confidence.",
        f"A {base} deck does at least this {'well' if found.rate >= base else 'badly'} "
        f"{output.show(found.luck)} of the time.",
    ]
    if true != base:
        needed = f"{found.games_needed:,}" if found.games_needed else "over a million"
        lines.append(f"A deck that truly wins {true} needs {needed} games to show it {likely} of the time.")
    note = "Exact binomial test and Clopper-Pearson interval. Fix the number of games before you play."
    question = {"wins": wins, "games": games, **asked}
    emit(Answer("\n".join(lines), found._tables(), [note], question=question), output)
