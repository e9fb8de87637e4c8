import math
import numbers
import operator
import pickle
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactodds import InputError, Probability, Rational
from exactodds.core.inputs import fraction, probability, whole

FRACTIONS = st.fractions(-1000, 1000, max_denominator=10**6)
OPERATIONS = [
    getattr(operator, name)
    for name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "lt", "le", "eq", "gt"]
]


@given(FRACTIONS, FRACTIONS.filter(bool), st.integers(1, 99))
def test_a_rational_behaves_as_the_fraction_does_even_unreduced(a, b, factor):
    mine = Rational(a.numerator * factor, a.denominator * factor)
    for operation in OPERATIONS:
        assert (
            operation(mine, b) == operation(a, Rational(b)) == operation(mine, Rational(b)) == operation(a, b)
        )
    for function in (float, int, round, abs, hash, bool, math.floor, math.ceil, operator.neg, Fraction):
        assert function(mine) == function(a)
    assert (mine**2, round(mine, 2), mine + 0.5, mine < 0.25) == (a**2, round(a, 2), a + 0.5, a < 0.25)
    assert (mine.exact, mine.as_integer_ratio()) == (str(a), a.as_integer_ratio())
    assert isinstance(mine, numbers.Rational)


@given(st.fractions(0, 1, max_denominator=10**12), st.integers(1, 30))
def test_digits_are_correctly_rounded(value, digits):
    reference = Context(prec=digits, rounding=ROUND_HALF_EVEN).divide(value.numerator, value.denominator)
    assert Decimal(f"{Rational(value):.{digits}}") == reference
    assert Decimal(f"{Rational(value):.{digits - 1}e}") == reference
    assert Fraction(f"{Rational(value):.{digits}f}") == round(value, digits)


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (Probability(1715, 100_000), "", "1.715%"),
        (Probability(0), ".1%", "0.0%"),
        (Probability(1), "", "100%"),
        (Probability(1, 10**400), "", "1e-398%"),
        (Probability(1, 10**400), ".2%", "<0.01%"),
        (Probability(1, 20_000), ".2%", "<0.01%"),
        (Probability(10**400 - 1, 10**400), "", ">99.99%"),
        (Probability(10**400 - 1, 10**400), ">8.0%", "    >99%"),
        (Probability(1, 3), "*<8", "33.33%**"),
        (Rational(1, 8), ".2f", "0.12"),
        (Rational(-12345678, 10), ",.2f", "-1,234,567.80"),
        (Rational(12345678), ",", "12,345,678"),
        (Rational(10**5000), "", "1e+5000"),
    ],
    ids=range(13),
)
def test_printing_is_short_and_never_overstates(value, spec, text):
    assert format(value, spec) == text


def test_a_complement_and_a_product_of_chances_are_chances():
    p = Probability("35%")
    assert [str(x) for x in (1 - p, p * p, p + p, 10 * p)] == ["65%", "12.25%", "0.7", "3.5"]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_fraction_past_the_conversion_limit_pickles(protocol):
    long = Probability(3**20_000, 7**20_000)
    again = pickle.loads(pickle.dumps(long, protocol))
    assert (again, type(again)) == (long, Probability)


def test_numpy_numbers_do_not_overflow_or_leak():
    big = Rational(np.int64(2**62)) * np.int64(8)
    assert (big, type(big.numerator)) == (2**65, int)
    assert type(whole(np.uint8(3), "n")) is int
    assert fraction(np.float64(0.35), "p") == Fraction(7, 20)


@pytest.mark.parametrize("value", [True, None, "abc", "1/0", math.nan, math.inf, "1e999999999", [1]])
def test_what_is_not_a_number_is_refused_by_name(value):
    with pytest.raises(InputError, match=r"^odds=.* is not a number"):
        fraction(value, "odds")


def test_a_percentage_without_its_sign_gets_a_hint():
    with pytest.raises(InputError, match='Did you mean "80%"'):
        probability(80, "confidence")
    with pytest.raises(InputError, match="not a probability"):
        Probability(3, 2)


@pytest.mark.parametrize("spec", [".3g", "g", ".2e", "+012,.3f", "_.2f", " .1%", "<9.2E"])
@pytest.mark.parametrize("value", [0.0, 100.0, -1234567.875, 2.0**-20])
def test_a_number_that_a_float_holds_is_formatted_as_the_float_is(value, spec):
    assert format(Rational(Fraction(value)), spec) == format(value, spec)
