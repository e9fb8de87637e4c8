from itertools import count
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactodds import InputError, tft


def test_the_notebooks_gold_example():
    assert tft.predict_gold("6-launch", gold=29, rounds=1, streak=6) == 29 + 2 + 5 + 3


def test_a_streak_is_paid_and_then_grows():
    table = tft.forecast("6-launch", gold=0, rounds=3, streak=3, level=4, xp=7)
    assert list(table.rows) == [(1, 0, 5, 1, 6, 4, 9), (2, 0, 5, 2, 13, 5, 1), (3, 1, 5, 3, 22, 5, 3)]


def test_interest_is_capped_and_counts_the_gold_for_a_win():
    assert tft.predict_gold("18", gold=99, rounds=1) == 99 + 5 + 5
    assert tft.predict_gold("18", gold=9, rounds=1, wins=True) == 9 + 1 + 1 + 5


def test_the_first_rounds_pay_less():
    assert [tft.predict_gold("18", gold=0, rounds=n, stage="1-2") for n in range(5)] == [0, 2, 5, 9, 14]


@given(st.integers(5, 7), st.integers(0, 19), st.integers(0, 60), st.integers(0, 50))
def test_no_way_of_buying_xp_reaches_a_level_sooner(level, xp, gold, spare):
    needed = sum({5: 20, 6: 36, 7: 56}[step] for step in range(level, 8))
    purses = {xp: gold}  # the most gold that can be held with each amount of XP
    for rounds in count():  # noqa: B007
        options = [(x + 4 * n, g - 4 * n) for x, g in purses.items() for n in range(g // 4 + 1)]
        if any(x >= needed and g >= spare for x, g in options):
            break
        purses = {x + 2: g + min(g // 10, 5) + 5 for x, g in sorted(options)}
    assert tft.rounds_to_level("18", level=level, xp=xp, gold=gold, to=8, reserve=spare) == rounds


def test_xp_is_bought_four_at_a_time():
    assert [tft.level_cost("18", level=7, xp=xp, to=8) for xp in (0, 51, 52, 55)] == [56, 8, 4, 4]


def test_a_level_out_of_reach_is_never_or_an_error():
    poor = tft.Rules.load("18").replace(income=0, xp_per_round=0)
    assert tft.rounds_to_level(poor, level=7, gold=5, to=8) == inf
    with pytest.raises(InputError, match="no further than level 10"):
        tft.level_cost("18", level=9, to=11)
    with pytest.raises(InputError, match="at most 55"):
        tft.level_cost("18", level=7, xp=56, to=8)
