from fractions import Fraction
from itertools import count, product
from math import comb, prod

import pytest
from scipy.stats import binomtest

from exactodds import InputError, TooLargeError
from exactodds.hearthstone import check_record


def tail(wins, games, rate):
    return sum(comb(games, k) * rate**k * (1 - rate) ** (games - k) for k in range(wins, games + 1))


def test_eight_of_fifteen_shows_nothing_and_sixteen_of_eighteen_does():
    assert check_record(wins=8, games=15).verdict == "inconclusive"
    assert check_record(wins=16, games=18).verdict == "better"
    assert check_record(wins=2, games=18).verdict == "worse"


@pytest.mark.parametrize("wins", range(8))
def test_luck_is_the_weight_of_all_runs_that_go_as_far(wins):
    rate = Fraction(2, 5)
    runs = [run for run in product((0, 1), repeat=7) if (sum(run) >= wins if wins > 2 else sum(run) <= wins)]
    expected = sum(prod(rate if won else 1 - rate for won in run) for run in runs)
    assert check_record(wins=wins, games=7, against="40%").luck == expected


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (8, 15), (3, 90), (5600, 10_000)])
def test_the_interval_is_clopper_and_pearsons_rounded_outwards(wins, games):
    record, (low, high) = check_record(wins=wins, games=games), binomtest(wins, games).proportion_ci()
    assert (float(record.low), float(record.high)) == pytest.approx((low, high), abs=1.1e-9)
    assert float(record.low) <= low + 1e-12 and float(record.high) >= high - 1e-12


@pytest.mark.parametrize(("against", "true"), [("1/2", "3/4"), ("1/2", "1"), ("1/10", "1/2"), ("3/5", "1/4")])
def test_games_needed_is_the_first_number_with_enough_power(against, true):
    base, rate = Fraction(against), Fraction(true)
    base, rate = (base, rate) if rate > base else (1 - base, 1 - rate)

    def power(games):
        return tail(next(k for k in count() if tail(k, games, base) <= Fraction(1, 40)), games, rate)

    expected = next(games for games in count(1) if power(games) >= Fraction(4, 5))
    assert check_record(wins=1, games=2, against=against, true_rate=true).games_needed == expected


def test_no_number_of_games_tells_equal_rates_apart():
    assert check_record(wins=5, games=10).games_needed is None


def test_impossible_records_are_refused():
    with pytest.raises(InputError, match="wins=9, but games=8"):
        check_record(wins=9, games=8)
    with pytest.raises(InputError, match="too extreme"):
        check_record(wins=1, games=8, confidence=1)
    with pytest.raises(TooLargeError, match="100,000"):
        check_record(wins=1, games=10**9)
