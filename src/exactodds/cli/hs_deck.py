"""How a deck list is shown, whether it was read or built."""

from collections.abc import Sequence
from typing import Any

from exactodds.cli.output import Answer, Output
from exactodds.hearthstone import DeckList


def deck_answer(deck: DeckList, output: Output, notes: Sequence[str] = ()) -> Answer:
    """A sentence, the cards, the curve, any sideboard and the code."""
    sentence = deck._sentence(output.show)
    lines = [f"{quest} starts in the opening hand." for quest in deck.quests]
    lines += [*notes, f"Deck code: {deck.code}"] if deck.code else notes

    def figure() -> Any:
        from exactodds.plots.decks import mana_curve

        return mana_curve(deck, sentence)

    details = {
        "name": deck.name,
        "class": deck.hero_class,
        "format": deck.format,
        "code": deck.code,
        "size": deck.size,
        "average_cost": deck._average_cost,
        "curve": {str(cost): count for cost, count in deck.curve.items()},
        "quests": deck.quests,
        "sideboard": deck.sideboard,
        "warnings": deck.warnings,
    }
    return Answer(
        sentence, deck._tables(), lines, details=details, question={"deck": str(deck)}, figure=figure
    )
