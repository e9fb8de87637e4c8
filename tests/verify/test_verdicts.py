import math
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import cycle
from math import comb

import numpy as np
import pytest
from scipy.stats import binomtest

from exactodds import Bounds, Distribution, InputError, Probability, TooLargeError, verify
from exactodds.core.bounds import BoundedDistribution

QUARTER = Distribution({0: 3, 1: 1})
DIE = Distribution(dict.fromkeys(range(1, 7), 1))


@pytest.mark.parametrize(
    ("hits", "runs", "status", "true"),
    [
        (25_000, 100_000, "agrees", True),
        (253_000, 1_000_000, "close", True),
        (27_000, 100_000, "differs", False),
        (250, 1_000, "inconclusive", False),
    ],
)
def test_the_four_verdicts(hits, runs, status, true):
    verdict = verify.counts(QUARTER, {0: runs - hits, 1: hits})
    assert (verdict.status, bool(verdict), verdict.runs) == (status, true, runs)
    assert verify.hits("1/4", hits, runs=runs).status == status
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_the_p_value_is_twice_the_smaller_tail_times_the_number_of_events():
    verdict = verify.counts(DIE, {1: 25, 2: 7, 3: 7, 4: 7, 5: 7, 6: 7})
    tail = Fraction(sum(comb(60, k) * 5 ** (60 - k) for k in range(25, 61)), 6**60)
    assert len(verdict.events) == 9  # Six outcomes, and at least 3, 4 and 5: the rest repeat those.
    assert float(verdict.p_value) == pytest.approx(float(2 * tail * 9), rel=5e-3)
    assert verdict.worst.name == "exactly 1"


def test_the_interval_is_clopper_pearson():
    worst = verify.hits("1/4", 31, runs=100).worst
    assert (worst.low, worst.high) == pytest.approx(tuple(binomtest(31, 100).proportion_ci(0.99)))


def test_a_slope_that_no_single_outcome_shows_is_found_in_a_tail():
    even = Distribution(dict.fromkeys(range(20), 1))
    verdict = verify.counts(even, {k: 470 if k < 10 else 530 for k in range(20)})
    assert (verdict.status, verdict.worst.name) == ("differs", "at least 10")
    assert "3 points too high: 53% in 10,000 runs against an exact 50%" in str(verdict)


def test_a_fault_spread_thinly_over_tuples_is_found_in_its_position():
    pairs = [(a, b) for a in range(50) for b in range(2)]
    verdict = verify.counts(Distribution(dict.fromkeys(pairs, 1)), {(a, b): 950 + 100 * b for a, b in pairs})
    assert (verdict.status, verdict.worst.name) == ("differs", "at least 1 in position 2")


def test_one_impossible_outcome_settles_it():
    verdict = verify.counts(QUARTER, {0: 750_000, 1: 250_000, 2: 1})
    assert (verdict.status, verdict.p_value) == ("differs", 0)
    assert str(verdict) == "Differs: exactly 2 is impossible, yet it came up in 1 of 1,000,001 runs."
    assert verify.counts(QUARTER, {0: 750_000, 1: 250_000, 2: 0}).status == "agrees"


@pytest.mark.parametrize(
    ("exact", "hits", "runs", "tail"),
    [
        (Fraction(1, 2), 0, 100_000, Decimal(2) ** -100_000),
        (Fraction(1, 2), 1_900, 2_000, sum(comb(2_000, k) for k in range(101)) / Decimal(2) ** 2_000),
        (Probability(1, 10**400), 2, 10, 45 * Decimal("1e-800")),
        (1 - Probability(1, 10**400), 9, 10, Decimal("1e-399")),
        (1 - Fraction(1, 10**30), 9, 10, Decimal("1e-29")),
    ],
)
def test_tails_keep_their_digits_below_the_float_range(exact, hits, runs, tail):
    assert abs(verify.hits(exact, hits, runs=runs).p_value / (2 * tail) - 1) < 0.005


def test_an_inconclusive_verdict_asks_for_the_rest_of_the_planned_runs():
    verdict = verify.counts(QUARTER, {0: 750, 1: 250})
    assert verdict.more_runs == verify.runs_needed(QUARTER) - 1_000
    assert f"About {verdict.more_runs:,} more runs" in str(verdict)


def test_a_relative_tolerance_sees_what_a_point_hides():
    assert verify.hits("0.001", 200, runs=100_000).status == "close"
    assert verify.hits("0.001", 200, runs=100_000, relative="10%").status == "differs"
    assert verify.hits("0.001", 10_000, runs=10_000_000, relative="10%").status == "agrees"


def test_every_form_of_samples_gives_the_verdict_of_their_counts():
    outcomes = [0, 0, 0, 1] * 50
    expected = verify.counts(QUARTER, {0: 150, 1: 50})
    forms = [iter(outcomes), np.array(outcomes), np.array(outcomes, float), [[n] for n in outcomes]]
    for form in [*forms, list(map(bool, outcomes)), list(np.array(outcomes, np.int8))]:
        assert verify.samples(QUARTER, form) == expected
    pairs = Distribution({(0, 1): 1, (1, 0): 1})
    rows = [[0, 1], [1, 0], [1, 0]]
    assert verify.samples(pairs, np.array(rows)) == verify.counts(pairs, {(0, 1): 1, (1, 0): 2})


def test_outcomes_may_be_names():
    coin = Distribution({"heads": 1, "tails": 1})
    assert verify.counts(coin, {"heads": 50_000, "tails": 50_000}).status == "agrees"
    assert verify.samples(coin, ["heads", "edge"]).worst.name == "outcome edge"


def test_a_function_is_run_as_often_as_planned():
    verdict = verify.simulator(QUARTER, cycle([0, 0, 0, 1]).__next__, tolerance="5%")
    assert (verdict.status, verdict.runs) == ("agrees", verify.runs_needed(QUARTER, tolerance="5%"))
    with pytest.raises(TooLargeError, match="pass runs="):
        verify.simulator(QUARTER, int, tolerance="0.001%")


def test_a_rounded_figure_stands_for_every_count_that_rounds_to_it():
    assert verify.reported("0.034", "0.03", runs=10**6).status == "agrees"
    assert verify.reported("0.034", "0.030", runs=10**6).status == "close"
    assert verify.reported("0.034", "3.0%", runs=10**6) == verify.reported("0.034", "0.030", runs=10**6)
    coarse = verify.reported("0.5", "0.5", runs=10**6)
    assert (coarse.status, coarse.more_runs) == ("inconclusive", None)


@pytest.mark.parametrize(
    ("exact", "figure", "status"),
    [(0, "0.0%", "agrees"), (0, "0.1%", "differs"), (1, "100.0%", "agrees"), (1, "99.9%", "differs")],
)
def test_a_rounded_figure_of_a_certainty(exact, figure, status):
    assert verify.reported(exact, figure, runs=100_000).status == status


def test_bounds_give_the_simulator_the_doubt_on_bias_but_not_on_agreement():
    assert verify.hits(Bounds("0.249", "0.255"), 254_000, runs=10**6).status == "agrees"
    assert verify.hits(Bounds("0.23", "0.27"), 250_000, runs=10**6).status == "inconclusive"
    bounded = BoundedDistribution({0: Bounds("0.7499", "0.7501"), 1: Bounds("0.2499", "0.2501")})
    assert verify.counts(bounded, {0: 75_000, 1: 25_000}).status == "agrees"
    assert verify.counts(bounded, {0: 70_000, 1: 30_000}).status == "differs"


def test_a_mean_is_held_to_bernsteins_bound():
    verdict = verify.mean(DIE, 3.6, runs=10_000)
    bound = 2 * math.exp(-10_000 * 0.1**2 / (2 * 35 / 12 + 2 * 2.5 * 0.1 / 3))
    assert (verdict.status, float(verdict.p_value)) == ("differs", pytest.approx(bound, rel=5e-3))
    assert verify.mean(DIE, "3.501", runs=10**6).status == "agrees"
    assert verify.mean(DIE, "3.5", runs=10**6).status == "inconclusive"
    few = verify.mean(DIE, 3.5, runs=100)
    assert verify.mean(DIE, 3.5, runs=100 + few.more_runs).status == "agrees"


def test_holm_multiplies_by_the_cases_left_and_keeps_the_order():
    alone = {str(hits): verify.hits("1/2", hits, runs=1_000) for hits in (545, 560, 544, 510)}
    report = verify.together(alone)
    p = {name: float(verdict.p_value) for name, verdict in alone.items()}
    expected = {"560": 4 * p["560"], "545": 3 * p["545"], "544": 3 * p["545"], "510": p["510"]}
    assert {name: float(v.p_value) for name, v in report.items()} == pytest.approx(expected, rel=0.01)
    assert (alone["545"].status, report["545"].status) == ("differs", "inconclusive")
    assert (list(report), report.status, bool(report)) == (list(alone), "differs", False)
    assert verify.together(alone, alpha=1e-6).status == "inconclusive"


def test_a_bias_that_holm_withdraws_leaves_the_unsettled_event_named():
    alone = verify.counts(Distribution({0: 500, 1: 499, 2: 1}), {0: 2_495, 1: 2_490, 2: 15})
    assert (alone.status, alone.worst.name) == ("differs", "exactly 2")
    assert "too few to show it within 1 point" in str(alone)
    withdrawn = verify.together({"case": alone}, alpha=1e-6)["case"]
    assert withdrawn.status == "inconclusive"
    assert withdrawn.worst.high - withdrawn.worst.low > 0.02


def test_the_assertion_fails_with_the_reason():
    close = verify.hits("1/4", 253_000, runs=10**6)
    verify.assert_agrees(close)
    with pytest.raises(AssertionError, match=r"0\.3 points too high"):
        verify.assert_agrees(close, strict=True)
    with pytest.raises(AssertionError, match=r"few: Inconclusive.*more runs"):
        verify.assert_agrees(verify.together({"few": verify.hits("1/4", 1, runs=4)}))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: verify.counts(QUARTER, {}), "no runs"),
        (lambda: verify.counts(QUARTER, {0: -1}), "too low"),
        (lambda: verify.counts(QUARTER, {0: 0.75, 1: 0.25}), "not a whole number"),
        (lambda: verify.counts(QUARTER, [3, 1]), "samples"),
        (lambda: verify.counts(QUARTER, {"0": 3}), "is a name, but each exact outcome is a number"),
        (lambda: verify.counts({0: "1/2", 1: "1/4"}, {0: 3}), "add up to 0.75"),
        (lambda: verify.samples(QUARTER, {0: 3}), "counts"),
        (lambda: verify.samples(QUARTER, [(0, 1)]), "a tuple of 2"),
        (lambda: verify.samples(QUARTER, [math.nan]), "NaN"),
        (lambda: verify.samples("1/4", [0, 2]), "1 for a hit"),
        (lambda: verify.hits(QUARTER, 1, runs=4), "at_least"),
        (lambda: verify.hits("1/4", 5, runs=4), "5 hits in 4 runs"),
        (lambda: verify.hits("1/4", 0, runs=0), "runs=0"),
        (lambda: verify.hits("1/4", 1, runs=4, tolerance=1), "below 1"),
        (lambda: verify.hits("1/4", 1, runs=4, alpha=0), "above 0"),
        (lambda: verify.reported("1/4", 0.25, runs=100), "as text"),
        (lambda: verify.reported("1/4", "25", runs=100), "% sign"),
        (lambda: verify.reported("1/4", "0.2512", runs=100), "No number of hits"),
        (lambda: verify.mean(Probability(1, 4), "0.25", runs=100), "For one chance"),
        (lambda: verify.runs_needed("1e-30", relative="10%"), "wider tolerance"),
        (lambda: verify.runs_needed("1/4", power=1), "power=1"),
        (lambda: verify.hits("1/2", 1, runs=2, alpha=0.95), "0.05 for 95%"),
        (lambda: verify.assert_agrees(QUARTER), "takes a verdict"),
        (lambda: verify.together({}), "at least one"),
    ],
)
def test_bad_evidence_is_refused_with_the_fix(call, message):
    with pytest.raises(InputError, match=message):
        call()
