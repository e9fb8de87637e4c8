"""Teamfight Tactics: shop odds, roll-downs and gold. docs/tft-model.md states the model."""

from exactodds.tft.economy import forecast, level_cost, predict_gold, rounds_to_level
from exactodds.tft.formulas import formula
from exactodds.tft.plan.best import Decision, Plan, best_plan
from exactodds.tft.rolldown import Rolldown
from exactodds.tft.rules import Rules
from exactodds.tft.shop import copies, slots
from exactodds.tft.targets import Target

__all__ = [
    "Decision",
    "Plan",
    "Rolldown",
    "Rules",
    "Target",
    "best_plan",
    "copies",
    "forecast",
    "formula",
    "level_cost",
    "predict_gold",
    "rounds_to_level",
    "slots",
]
