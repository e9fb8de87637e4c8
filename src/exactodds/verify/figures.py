"""Published figures, which stand for every value that rounds to them."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from exactodds.core.errors import InputError

_FIGURE = re.compile(r"([+-]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:[eE][+-]?\d{1,3})?)\s*(%?)")


@dataclass(frozen=True)
class Figure:
    """A printed value, and half a unit of its last digit."""

    value: Fraction
    blur: Fraction

    @classmethod
    def read(cls, text: str | Decimal) -> "Figure":
        """The figure that `text` prints.

        >>> Figure.read("3.20%")
        Figure(value=Fraction(4, 125), blur=Fraction(1, 20000))
        """
        if not isinstance(text, str | Decimal):
            raise InputError(
                f'Give the figure {text!r} as text, as it was printed, such as "0.0320": '
                "a number does not say how it was rounded."
            )
        match = _FIGURE.fullmatch(str(text).strip())
        if not match:
            raise InputError(f'{text!r} is not a rounded figure such as "0.0322" or "3.22%".')
        number, scale = Decimal(match[1]), 100 if match[2] else 1
        last_digit = Fraction(10) ** int(number.as_tuple().exponent)
        return cls(Fraction(number) / scale, last_digit / 2 / scale)
