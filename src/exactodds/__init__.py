"""Exact odds for Teamfight Tactics shops, card draws and the Bloons TD Battles 2 economy.

The games live in `exactodds.tft`, `exactodds.draws`, `exactodds.hearthstone` and `exactodds.b2`;
`exactodds.verify` judges simulators. The names here are the results that all of them hand out.
"""

from exactodds.core.bounds import Bounds
from exactodds.core.distribution import Distribution
from exactodds.core.errors import InputError, TooLargeError
from exactodds.core.formula import Formula
from exactodds.core.rational import Probability, Rational
from exactodds.core.waiting import Wait
from exactodds.formats.results import load, save
from exactodds.formats.table import Table

__version__ = "1.0.0"

__all__ = [
    "Bounds",
    "Distribution",
    "Formula",
    "InputError",
    "Probability",
    "Rational",
    "Table",
    "TooLargeError",
    "Wait",
    "load",
    "save",
]
