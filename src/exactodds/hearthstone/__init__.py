"""Hearthstone: deck codes and exports, card values, archetypes and a deck builder.

Card values and archetypes are fitted statistics, not exact results.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exactodds.hearthstone.card import Card, CardPool
from exactodds.hearthstone.decklist import DeckList
from exactodds.hearthstone.reading import read_deck

if TYPE_CHECKING:
    from exactodds.hearthstone.archetypes import Archetypes
    from exactodds.hearthstone.builder import build_deck
    from exactodds.hearthstone.clustering import find_archetypes
    from exactodds.hearthstone.collection import DeckCollection
    from exactodds.hearthstone.costmodel import CardValue, CostModel
    from exactodds.hearthstone.deckfiles import read_decks
    from exactodds.hearthstone.pools import read_cards
    from exactodds.hearthstone.record import Record, check_record
    from exactodds.hearthstone.summaries import summarise_cards
    from exactodds.hearthstone.valuation import compare_models, fit_costs

__all__ = [
    "Archetypes",
    "Card",
    "CardPool",
    "CardValue",
    "CostModel",
    "DeckCollection",
    "DeckList",
    "Record",
    "build_deck",
    "check_record",
    "compare_models",
    "find_archetypes",
    "fit_costs",
    "read_cards",
    "read_deck",
    "read_decks",
    "summarise_cards",
]

# Reading one deck, which every draw command may do, should not pay for the analysis.
_MODULES = {
    "Archetypes": "archetypes",
    "CardValue": "costmodel",
    "CostModel": "costmodel",
    "DeckCollection": "collection",
    "Record": "record",
    "build_deck": "builder",
    "check_record": "record",
    "compare_models": "valuation",
    "find_archetypes": "clustering",
    "fit_costs": "valuation",
    "read_cards": "pools",
    "read_decks": "deckfiles",
    "summarise_cards": "summaries",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
