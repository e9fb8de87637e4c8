"""Teamfight Tactics: shop odds, roll-downs and gold. docs/tft-model.md states the model."""

from exactodds.tft.economy import forecast, level_cost, predict_gold, rounds_to_level
from exactodds.tft.rolldown import Rolldown
from exactodds.tft.rules import Rules
from exactodds.tft.shop import copies, slots
from exactodds.tft.targets import Target

__all__ = [
    "Rolldown",
    "Rules",
    "Target",
    "copies",
    "forecast",
    "level_cost",
    "predict_gold",
    "rounds_to_level",
    "slots",
]
