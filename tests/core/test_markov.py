from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactodds import TooLargeError, Wait
from exactodds.core.limits import track, watching
from exactodds.core.markov import Chain, Stage


def ladder(*stays, total=10):
    """Each state keeps its weight in `stays`, and passes the rest up by one."""
    moves = [move for i, w in enumerate(stays) for move in ((i, i, w), (i, i + 1, total - w)) if move[2]]
    return Chain((Stage(len(stays) + 1, 1, [*moves, (len(stays), len(stays), total)]),), total)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=4), st.integers(0, 90))
def test_leaping_stepping_and_floats_agree_with_fractions(stays, steps):
    chances = [Fraction(1)] + [Fraction(0)] * len(stays)
    for _ in range(steps):
        leaving = [p * Fraction(10 - w, 10) for p, w in zip(chances, [*stays, 10], strict=True)]
        chances = [p - out + into for p, out, into in zip(chances, leaving, [0, *leaving], strict=False)]
    chain = ladder(*stays)
    assert [Fraction(w, 10**steps) for w in chain.after(steps)] == chances
    assert all(
        p in chain.drift(steps).around(x) for p, x in zip(chances, chain.float_after(steps), strict=True)
    )


def test_bounds_hold_where_floats_underflow():
    chain = ladder(1)
    assert chain.float_after(400)[0] == 0
    assert Fraction(1, 10**400) in chain.drift(400).around(0.0)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=5))
def test_a_sum_of_geometric_waits_has_the_textbook_moments(stays):
    wait, odds = Wait(ladder(*stays), [len(stays)]), [Fraction(10 - w, 10) for w in stays]
    assert wait.mean() == sum(1 / p for p in odds)
    assert wait.variance() == sum((1 - p) / p**2 for p in odds)
    assert wait.quantile(0) == len(stays)
    assert wait.quantile(1) == (inf if any(stays) else len(stays))


def test_a_quantile_that_is_hit_exactly_is_not_passed_over_by_floats():
    wait = Wait(ladder(999, total=1000), [1])
    mark = 1 - Fraction(999, 1000) ** 2000
    assert (wait.quantile(mark), wait.quantile(mark + Fraction(1, 10**40))) == (2000, 2001)


def test_a_wait_that_is_too_long_to_search_is_refused():
    with pytest.raises(TooLargeError, match="limit"):
        Wait(ladder(10**9 - 1, total=10**9), [1], limit=0.05).quantile("50%")


def test_only_the_outermost_work_is_reported():
    heard = []
    with watching(lambda *report: heard.append(report)):
        assert [list(track("ab", 2, "inner")) for _ in track("xy", 2, "outer")] == [["a", "b"]] * 2
    assert heard == [("outer", 0, 2), ("outer", 1, 2)]
