"""How a deck list is shown, whether it was read or built."""

from collections.abc import Sequence
from typing import Any

from exactodds.cli.output import Answer, Output
from exactodds.core.rational import Rational
from exactodds.formats.table import Table
from exactodds.hearthstone import DeckList


def deck_answer(deck: DeckList, output: Output, notes: Sequence[str] = ()) -> Answer:
    """A sentence, the cards, the curve, any sideboard and the code."""
    curve, costs = deck.curve, deck.costs
    priced = sum(curve.values())
    mean = Rational(sum(cost * count for cost, count in curve.items()), priced) if priced else None
    facts = [f"{deck.size} card{'s' * (deck.size != 1)}"]
    facts += [fact.title() for fact in (deck.hero_class, deck.format) if fact]
    if mean is not None:
        over = "" if priced == deck.size else f" over the {priced} with a known cost"
        facts.append(f"average cost {output.show(mean)}{over}")
    sentence = (f"{deck.name}: " if deck.name else "") + ", ".join(facts)

    tables = [Table(["copies", "cost", "card"], [(n, costs.get(c), c) for c, n in deck.cards.items()])]
    if curve:
        tables.append(Table(["cost", "cards"], curve.items(), title="Mana curve"))
    if deck.sideboard:
        rows = [(copies, name) for name, copies in deck.sideboard.items()]
        tables.append(Table(["copies", "card"], rows, title="Sideboard, which is never drawn"))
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
        "average_cost": mean,
        "curve": {str(cost): count for cost, count in curve.items()},
        "quests": deck.quests,
        "sideboard": deck.sideboard,
        "warnings": deck.warnings,
    }
    return Answer(sentence, tables, lines, details=details, question={"deck": str(deck)}, figure=figure)
