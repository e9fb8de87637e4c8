"""Correctly rounded decimal text for fractions of any size.

Nothing here calls `str` on a long integer, which Python refuses beyond 4,300 digits.
"""

import re
from collections.abc import Iterator
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from functools import lru_cache
from math import floor, log10

DEFAULT_DIGITS = 4
_FLOAT_DIGITS = 15
_SHORT_BITS = 2000  # below the lowest conversion limit that an interpreter can be given
_SPEC = re.compile(r"(?:(.)?([<>=^]))?([-+ ]?z?#?0?)(\d*)([,_]?)(?:\.(\d+))?([eEfFgG%]?)", re.DOTALL)


@lru_cache(maxsize=64)
def _context(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_EVEN, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


def _magnitude(top: int, bottom: int) -> int:
    """The power of ten of the leading digit, give or take one."""
    return floor(log10(abs(top)) - log10(bottom)) if top else 0


def _cut(top: int, bottom: int, places: int) -> Decimal:
    """`places` decimals and then a 1 if anything was cut off, so that it rounds as the fraction does."""
    if places >= 0:
        whole, rest = divmod(abs(top) * 10**places, bottom)
    else:
        whole, rest = divmod(abs(top), bottom * 10**-places)
    marked = whole * 10 + (rest > 0)
    return Decimal(marked if top >= 0 else -marked).scaleb(-places - 1, _context(MAX_PREC))


def rounded(top: int, bottom: int, digits: int) -> Decimal:
    """The fraction to `digits` significant digits. Trailing zeros are kept only if it had to be rounded."""
    long = _cut(top, bottom, digits + 2 - _magnitude(top, bottom))
    context = _context(digits)
    short = context.plus(long)
    return short.normalize(context) if short == long else short


def written(number: Decimal) -> str:
    """Ordinary notation, or scientific for the very small and the very large."""
    return format(number, "f" if -7 < number.adjusted() < 21 else "e")


def number_text(top: int, bottom: int, digits: int | None = None) -> str:
    """The fraction to `digits` significant digits, and never fewer than its whole part has.

    The default is four digits or two decimals, whichever shows more.

    >>> number_text(22, 7), number_text(7, 2), number_text(1000000, 3), number_text(1000000, 3, 2)
    ('3.143', '3.5', '333333.33', '333333')
    """
    whole = abs(top) // bottom
    before = len(str(whole)) if 0 < whole < 10**21 else 0
    wanted = max(DEFAULT_DIGITS, before + 2) if digits is None else max(digits, before)
    return written(rounded(top, bottom, wanted))


def percent_text(top: int, bottom: int, digits: int | None = None) -> str:
    """A chance to `digits` significant digits; only a certainty reads 100%.

    >>> percent_text(1, 3), percent_text(1, 10**12), percent_text(999_999, 10**6)
    ('33.33%', '1e-10%', '>99.99%')
    """
    digits = digits or DEFAULT_DIGITS
    percent = rounded(100 * top, bottom, digits)
    if percent == 100 and top != bottom:
        return f">{written(_context(digits).next_minus(percent))}%"
    return f"{written(percent)}%"


def _parts(spec: str) -> tuple[str, ...]:
    parts = _SPEC.fullmatch(spec)
    if not parts:
        raise ValueError(f"Invalid format specifier {spec!r} for an exact number")
    return parts.groups(default="")


def padded(text: str, spec: str) -> str:
    """`text` at the width and alignment of a number's format spec."""
    fill, align, _, width, *_ = _parts(spec)
    return format(text, f"{fill}{align.replace('=', '>') or '>'}{width}")


def fewer_digits(spec: str) -> Iterator[str]:
    """A spec that has a precision or a type letter, and then the same with each lower precision."""
    *layout, precision, kind = _parts(spec)
    if precision or kind:
        for places in range(int(precision or 6), -1 if kind in ("f", "F", "e", "E", "%") else 0, -1):
            yield f"{''.join(layout)}.{places}{kind}"


def formatted(top: int, bottom: int, spec: str, *, chance: bool) -> str:
    """The fraction under a float's format spec. With no type letter, the precision counts digits."""
    fill, align, flags, width, grouping, precision, kind = _parts(spec)
    layout = f"{fill}{align}{flags.replace('#', '')}{width}{grouping and ','}"
    if not kind:
        text = (percent_text if chance else number_text)(top, bottom, int(precision) if precision else None)
        if chance or not (flags or grouping):
            return padded(text, spec)
        return format(Decimal(text), layout).replace(",", grouping or ",")
    places, magnitude = int(precision or 6), _magnitude(top, bottom)
    if kind in "eEgG" and (not top or (places < _FLOAT_DIGITS and abs(magnitude) < 300)):
        # A float holds this many digits faithfully, so it can lay out those that were rounded exactly.
        return format(float(rounded(top, bottom, max(1, places + (kind in "eE")))), spec)
    if chance and kind == "%" and 0 < top < bottom:
        steps = 10 ** (places + 2)
        if 2 * top * steps <= bottom:
            return padded("<" + formatted(1, steps, f".{places}%", chance=False), spec)
        if 2 * (bottom - top) * steps <= bottom:
            return padded(">" + formatted(steps - 1, steps, f".{places}%", chance=False), spec)
    with localcontext(_context(MAX_PREC)):
        text = format(_cut(top, bottom, places + 4 + max(0, -magnitude)), f"{layout}.{places}{kind}")
    return text.replace(",", grouping or ",")


def integer_text(number: int) -> str:
    """Every digit of an integer."""
    if number.bit_length() < _SHORT_BITS:
        return str(number)
    from gmpy2 import mpz

    return str(mpz(number).digits())


def integer_from(text: str) -> int:
    """The inverse of `integer_text`."""
    if len(text) < _SHORT_BITS // 4:
        return int(text)
    from gmpy2 import mpz

    return int(mpz(text, 10))
