"""How near a simulator must come, and how sure the verdict must be."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

from exactodds.core.errors import InputError
from exactodds.core.inputs import fraction, whole
from exactodds.core.rational import Rational
from exactodds.verify.tails import Floats

Number = int | float | str | Decimal | Fraction | Rational

MOST_RUNS = 10**15  # Counts are held as floats, which are whole up to 9e15.


@dataclass(frozen=True)
class Standard:
    """The tolerance is the larger of `tolerance` and `relative` times the exact value."""

    tolerance: float
    relative: float
    alpha: float

    @classmethod
    def of(cls, tolerance: Number | None, relative: Number | None, alpha: Number) -> "Standard":
        """The standard that a user's keywords ask for: one point when they name none."""
        if tolerance is None and relative is None:
            tolerance = "1%"
        return cls(
            0.0 if tolerance is None else share(tolerance, "tolerance"),
            0.0 if relative is None else share(relative, "relative"),
            error_rate(alpha),
        )

    def margins(self, p: Floats, q: Floats) -> Floats:
        """How far each chance may be off. Relative to the rarer of an event and its opposite."""
        return np.maximum(self.tolerance, self.relative * np.minimum(p, q))

    def __str__(self) -> str:
        points = f"{self.tolerance * 100:.3g} point{'' if self.tolerance == 0.01 else 's'}"
        relative = f"{self.relative * 100:.3g}% of its value"
        if self.tolerance and self.relative:
            return f"{relative} or {points}"
        return points if self.tolerance else relative


def share(value: Number, name: str) -> float:
    """A user's number that must lie strictly between 0 and 1."""
    number = fraction(value, name)
    if not (0 < number < 1 and 0 < float(number) < 1):
        raise InputError(f'{name}={value} must be above 0 and below 1, such as 0.01 or "1%".')
    return float(number)


def error_rate(alpha: Number) -> float:
    """A user's alpha. From one half up, a one-sided test rejects the very value that was observed."""
    rate = share(alpha, "alpha")
    if rate >= 0.5:
        raise InputError(
            f"alpha={alpha} must be below 0.5. It is the chance of error: 0.05 for 95% confidence."
        )
    return rate


def run_count(runs: int) -> int:
    """A user's number of runs."""
    return whole(runs, "runs", least=1, most=MOST_RUNS)
