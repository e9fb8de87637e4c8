from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import inf
from statistics import mean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactodds import Bounds, Distribution, InputError, Rational
from exactodds.core.urns import hits, successes

FACES = st.lists(st.integers(-3, 6), min_size=1, max_size=8)


def die(faces):
    return Distribution(Counter(faces))


@given(FACES, FACES, st.integers(-4, 7), st.fractions(0, 1, max_denominator=8))
def test_a_distribution_agrees_with_counting_faces(faces, others, k, q):
    d, n = die(faces), len(faces)
    assert list(d) == sorted(set(faces))
    assert (d[k], k in d) == (Fraction(faces.count(k), n), k in faces)
    assert d.at_least(k) == Fraction(sum(f >= k for f in faces), n) == 1 - d.at_most(k - 1)
    assert (d.mean(), d.variance()) == (mean(map(Fraction, faces)), pvariance(list(map(Fraction, faces))))
    assert d.quantile(q) == min(f for f in faces if sum(g <= f for g in faces) >= q * n)
    assert d + die(others) == die(a + b for a, b in product(faces, others))
    assert d.map(abs) == die(map(abs, faces))
    assert d.given(lambda f: f >= faces[0]) == die(f for f in faces if f >= faces[0])


def test_tuples_are_compared_and_added_place_by_place():
    d = Distribution({(0, 2): 1, (1, 0): 1, (1, 1): 2})
    assert d.at_least((1, 1)) == d.at_most((1, 1)) - Fraction(1, 4) == Fraction(1, 2)
    assert (d + d)[1, 2] == Fraction(1, 8)
    with pytest.raises(InputError, match="map"):
        d.mean()


def test_weights_may_be_any_numbers_but_not_negative():
    assert (
        Distribution({0: "35%", 1: 0.65, 2: 0}) == Distribution({0: 7, 1: 13}) != Distribution({0: 1, 1: 1})
    )
    for weights in ({0: -1, 1: 2}, {}, {0: 0}):
        with pytest.raises(InputError):
            Distribution(weights)


def test_a_possible_never_makes_the_mean_infinite():
    d = Distribution({1: 3, inf: 1})
    assert (d.mean(), d.quantile("75%"), d.quantile("76%")) == (inf, 1, inf)
    assert "never" in str(d)


def test_a_long_distribution_prints_short_and_its_html_is_escaped():
    assert len(str(successes(tries=500, chance=Fraction(1, 3))).splitlines()) == 21
    assert "&lt;b&gt;" in Distribution({"<b>": 1})._repr_html_()


def test_urns_agree_with_listing_every_draw():
    assert hits(wanted=4, others=2, drawn=3) == die(
        sum(c < 4 for c in hand) for hand in combinations(range(6), 3)
    )
    assert successes(tries=4, chance=Fraction(2, 3)) == die(map(sum, product([0, 1, 1], repeat=4)))


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        ("0.123449", "0.123451", "12.3%"),
        ("0.25", "0.25", "25%"),
        ("0.9999999", 1, ">99.99%"),
        (0, "1e-300", "<1e-298%"),
        (Rational("99.6"), Rational(103), "99.6 to 103"),
        (0, "0.5", "0% to 50%"),
        ("0.111", "0.666", "11% to 67%"),
        (Rational("0.50001"), Rational("0.50002"), "0.5000"),
        ("126.0212", "126.0213", "126.02"),
    ],
)
def test_bounds_print_only_what_they_prove(low, high, text):
    assert str(Bounds(low, high)) == text


def test_a_format_spec_on_bounds_drops_unproven_digits_and_keeps_its_unit_and_width():
    bounds = Bounds("0.123451", "0.123459")
    assert (f"{bounds:>8.9f}", f"{bounds:.6%}", f"{bounds:8}") == ("  0.1235", "12.35%", "  12.35%")
