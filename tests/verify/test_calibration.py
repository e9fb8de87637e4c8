"""The verifier's own error rates, summed exactly over everything that a simulator could report."""

from fractions import Fraction
from math import comb, factorial, prod

import pytest

from exactodds import Distribution, verify

ALPHA = Fraction(1, 20)


def binomial(runs, p):
    return {k: comb(runs, k) * p**k * (1 - p) ** (runs - k) for k in range(runs + 1)}


def statuses(exact, runs, **standard):
    return [verify.hits(exact, k, runs=runs, alpha=ALPHA, **standard).status for k in range(runs + 1)]


def chance_of(wanted, by_hits, truth):
    return sum(p for k, p in binomial(len(by_hits) - 1, truth).items() if by_hits[k] in wanted)


@pytest.mark.parametrize("exact", [Fraction(1, 2), Fraction(1, 4), Fraction(9, 10)])
def test_false_alarms_and_false_agreement_at_the_edge_are_both_rarer_than_alpha(exact):
    tolerance = Fraction(3, 20)
    by_hits = statuses(exact, 150, tolerance=tolerance)
    assert ALPHA / 3 < chance_of({"differs", "close"}, by_hits, exact) <= ALPHA
    for edge in (exact - tolerance, exact + tolerance):
        if edge <= 1:
            assert ALPHA / 3 < chance_of({"agrees", "close"}, by_hits, edge) <= ALPHA


def test_a_relative_tolerance_holds_its_edge_too():
    by_hits = statuses(Fraction(1, 5), 150, relative="50%")
    for edge in (Fraction(1, 10), Fraction(3, 10)):
        assert 0 < chance_of({"agrees", "close"}, by_hits, edge) <= ALPHA


def test_false_alarms_stay_below_alpha_with_a_rare_outcome_and_few_runs():
    # An unpooled chi-square test fails here: it raises the alarm whenever the rare outcome is seen.
    exact, runs, alarms = Distribution({0: 600, 1: 300, 2: 99, 3: 1}), 12, 0
    for a in range(runs + 1):
        for b in range(runs + 1 - a):
            for c in range(runs + 1 - a - b):
                seen = dict(enumerate([a, b, c, runs - a - b - c]))
                if verify.counts(exact, seen, alpha=ALPHA).status in ("differs", "close"):
                    terms = (Fraction(exact[k]) ** n / factorial(n) for k, n in seen.items())
                    alarms += factorial(runs) * prod(terms)
    assert 0 < alarms <= ALPHA


def test_a_correct_simulator_is_shown_within_tolerance_at_the_planned_runs_but_not_at_half():
    exact = Fraction(3, 10)
    runs = verify.runs_needed(exact, tolerance="20%", alpha=ALPHA, power="95%")
    enough, half = (statuses(exact, n, tolerance="20%") for n in (runs, runs // 2))
    assert chance_of({"agrees", "close"}, enough, exact) >= Fraction(95, 100)
    assert chance_of({"agrees", "close"}, half, exact) < Fraction(80, 100)


def test_no_count_of_a_few_runs_agrees():
    assert set(statuses(Fraction(1, 2), 40)) == {"inconclusive", "differs"}
    assert verify.hits("1/2", 5_000, runs=10_000).status == "inconclusive"


def test_a_reported_mean_holds_both_error_rates():
    exact, runs = Distribution({0: 1, 1: 1}), 200
    by_total = [
        verify.mean(exact, Fraction(k, runs), runs=runs, tolerance="0.15", alpha=ALPHA).status
        for k in range(runs + 1)
    ]
    assert 0 < chance_of({"differs", "close"}, by_total, Fraction(1, 2)) <= ALPHA
    assert 0 < chance_of({"agrees", "close"}, by_total, Fraction(65, 100)) <= ALPHA


@pytest.mark.parametrize("exact", [Distribution({0: 1}), Distribution({0: 9_999, 1: 1})])
def test_a_mean_does_not_agree_just_because_the_exact_variance_is_tiny(exact):
    # A simulator that is off by the tolerance sees no hit at all with this chance.
    unseen = 1 - Fraction(1, 100) - exact.mean()
    agreeing = [runs for runs in range(1, 5_000, 50) if verify.mean(exact, 0, runs=runs)]
    assert unseen ** min(agreeing) <= Fraction(1, 100)


def test_a_smaller_alpha_also_makes_a_correct_function_inconclusive_less_often():
    alpha, exact = Fraction(1, 10**6), Fraction(1, 2)
    runs = verify.simulator(exact, lambda: 0, tolerance="35%", alpha=alpha).runs
    by_hits = [verify.hits(exact, k, runs=runs, tolerance="35%", alpha=alpha).status for k in range(runs + 1)]
    assert 0 < chance_of({"inconclusive", "differs"}, by_hits, exact) <= alpha
