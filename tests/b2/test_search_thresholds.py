from dataclasses import replace
from fractions import Fraction

import pytest

from exactodds import InputError, b2
from exactodds.b2 import Action, Moment, Rounds, Scenario, Send, Start, Step


def game(cash, eco, end, *steps, send="spaced_whites"):
    start = Start(at=Moment(round=5), cash=cash, eco=eco)
    rounds, plan = Rounds(stall_factor=0.2), [Send(send)]
    return Scenario(rounds=rounds, start=start, eco_plan=plan, buy_plan=steps, end=Moment(round=end))


def spend(amount):
    return Step([Action("spend", amount=amount)])


def completes(scenario, **limit):
    return b2.simulate(replace(scenario, eco_plan=[replace(scenario.eco_plan[0], **limit)])).plan_finished


def last_set(scenario):
    return [line.time for line in b2.simulate(scenario).ledger if line.source == "sends"][-1]


FARM = Step([Action("buy_farm")]), Step([Action("upgrade_farm", id=0, to="200")])
TIGHT = [game(900, 400, 7, spend(3500)), game(600, 500, 7.5, *FARM, spend(2500), send="grouped_greens")]


@pytest.mark.parametrize("scenario", TIGHT)
def test_the_latest_stop_and_the_highest_cap_are_the_last_of_all_that_work(scenario):
    run = b2.simulate(scenario)
    most = max(sets for sets in range(1, run.sends + 1) if completes(scenario, max_sends=sets))
    stop, cap = b2.latest_stop(scenario), b2.highest_eco_cap(scenario)
    assert not run.plan_finished and stop.proved and cap.proved
    for best in stop, cap:
        found = b2.simulate(best.scenario)
        assert found.plan_finished and found.sends == most
    assert stop.value == last_set(stop.scenario) and cap.value == b2.simulate(cap.scenario).eco
    assert not completes(scenario, max_eco=cap.value + Fraction(1, 1000))


def test_stopping_later_can_work_where_stopping_earlier_fails():
    # Eco pays for itself in 20 ticks, so early sets help this purchase and late ones hurt it.
    scenario = game(0, 100, 14, spend(3360), send="grouped_reds")
    works = [sets for sets in range(1, 100) if completes(scenario, max_sends=sets)]
    assert works[0] > 1 and works[-1] < 99
    assert b2.simulate(b2.latest_stop(scenario).scenario).sends == works[-1]


def test_a_plan_that_completes_is_left_alone_and_a_hopeless_one_has_no_threshold():
    easy, hopeless = game(900, 400, 6, spend(100)), game(900, 400, 6, spend(9000))
    assert b2.latest_stop(easy).scenario == easy == b2.highest_eco_cap(easy).scenario
    assert b2.highest_eco_cap(easy).value == b2.simulate(easy).eco
    assert b2.latest_stop(hopeless).value is None and b2.highest_eco_cap(hopeless).value is None


def test_a_plan_that_needs_every_dollar_sends_nothing():
    scenario = game(900, 400, 6, spend(900 + 4 * 400))
    stop, cap = b2.latest_stop(scenario), b2.highest_eco_cap(scenario)
    assert (stop.value, cap.value, stop.scenario.eco_plan) == (Fraction("108.3"), 400, ())


def test_a_purchase_is_first_affordable_when_the_ledger_first_shows_its_price():
    scenario = game(900, 400, 8)
    best = b2.earliest_purchase(scenario, 2000)
    assert best.value == next(line.time for line in b2.simulate(scenario).ledger if line.cash >= 2000)
    assert b2.simulate(best.scenario).actions[-1].time == best.value
    assert (
        b2.earliest_purchase(scenario, Action("buy_farm", tiers="120")).value
        == b2.earliest_purchase(scenario, 2450).value
    )
    assert b2.earliest_purchase(scenario, 10**6).value is None


def test_an_invalid_purchase_is_an_error_and_not_a_long_wait():
    with pytest.raises(InputError, match="purchase: upgrade_farm is invalid: there is no farm 0"):
        b2.earliest_purchase(game(900, 400, 6), Action("upgrade_farm", id=0, path="top"))
