"""The economy of Bloons TD Battles 2, in exact time and money."""

from exactodds.b2.checking import verify
from exactodds.b2.comparison import Comparison, compare
from exactodds.b2.parts import Action, Moment, Options, Rounds, Send, Start, Step, Tower
from exactodds.b2.run import Run, simulate
from exactodds.b2.scenario import Scenario
from exactodds.b2.search.best import Best
from exactodds.b2.search.eco import best_eco
from exactodds.b2.search.farms import best_farms
from exactodds.b2.search.thresholds import earliest_purchase, highest_eco_cap, latest_stop

__all__ = [
    "Action",
    "Best",
    "Comparison",
    "Moment",
    "Options",
    "Rounds",
    "Run",
    "Scenario",
    "Send",
    "Start",
    "Step",
    "Tower",
    "best_eco",
    "best_farms",
    "compare",
    "earliest_purchase",
    "highest_eco_cap",
    "latest_stop",
    "simulate",
    "verify",
]
