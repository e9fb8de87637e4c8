"""Hearthstone: deck codes and exports, card values, archetypes and a deck builder."""

from exactodds.hearthstone.card import Card
from exactodds.hearthstone.decklist import DeckList
from exactodds.hearthstone.reading import read_deck

__all__ = ["Card", "DeckList", "read_deck"]
