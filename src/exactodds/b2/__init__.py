"""The economy of Bloons TD Battles 2, in exact time and money."""

from exactodds.b2.checking import verify
from exactodds.b2.comparison import Comparison, compare
from exactodds.b2.parts import Action, Moment, Options, Rounds, Send, Start, Step, Tower
from exactodds.b2.run import Run, simulate
from exactodds.b2.scenario import Scenario

__all__ = [
    "Action",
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
    "compare",
    "simulate",
    "verify",
]
