"""The 57 reference scenarios. See README.md in this folder for where their results come from."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from exactodds import b2

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in (HERE / "scenarios").glob("*.json"))


def load(name):
    expected = json.loads((HERE / "expected" / f"{name}.json").read_text())
    return b2.Scenario.load(HERE / "scenarios" / f"{name}.json"), expected


def cents(amount):
    return pytest.approx(amount, abs=0.005, rel=0)


def instant(time):
    return pytest.approx(time, abs=0.00001, rel=0)


def assert_balances(ours, expected):
    assert float(ours.time) == instant(expected["time"])
    assert ours.sends == expected["sends"]
    for name in ("cash", "eco", "debt"):
        assert float(getattr(ours, name)) == cents(expected[name]), name


def test_no_scenario_is_missing():
    assert len(NAMES) == 57


@pytest.mark.parametrize("timing", ["event", "polled"])
@pytest.mark.parametrize("name", NAMES)
def test_a_scenario_gives_its_reference_result_action_by_action(name, timing):
    scenario, results = load(name)
    run, expected = b2.simulate(scenario, timing=timing), results[timing]
    for ours, theirs in zip(run.actions, expected["actions"], strict=True):
        assert (ours.do, float(ours.time)) == (theirs["do"], instant(theirs["time"]))
        assert ours.automatic == theirs.get("automatic", False)
        assert "id" not in theirs or ours.id == theirs["id"]
        assert "to" not in theirs or list(map(int, ours.tiers)) == theirs["to"]
    for moment, state in zip(results["checkpoints"], expected["checkpoints"], strict=True):
        assert_balances(run.at(**moment), state)
    assert_balances(run, expected["final"])
    assert {str(farm): float(held) for farm, held in run.banks.items()} == cents(expected["final"]["banks"])
    assert run.plan_finished == expected["final"]["plan_finished"]
    assert sum(line.amount for line in run.ledger) == run.cash


@pytest.mark.parametrize("name", NAMES)
def test_the_full_purchase_round_changes_just_the_scenarios_that_are_marked(name):
    scenario, results = load(name)
    runs = [
        b2.simulate(replace(scenario, options=b2.Options(timing="polled", full_purchase_round=full)))
        for full in (False, True)
    ]
    short, full = [(run.cash, run.eco, run.banks, run.actions) for run in runs]
    assert (short != full) == results["notes"]["depends_on_short_purchase_round"]
