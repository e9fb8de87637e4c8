import json
from fractions import Fraction

import pytest

from exactodds import InputError, b2
from tests.b2.games import game, step

SAVER = game(1, 12, cash=2700)
SAILOR = game(1, 12, cash=2700, buys=[step("buy_boat")])
TICKS = game(1, 2, cash=100, eco=50)  # from 6 s to 29.5 s


@pytest.mark.parametrize(("by", "round"), [("net_worth", 4), ("cash", 11)])
def test_a_boat_overtakes_saving_at_the_first_payment_that_puts_it_ahead(by, round):
    # It loses 810 on a sale and earns 300 a round. In cash it draws level in round 10.
    comparison = b2.compare({"save": SAVER, "boat": SAILOR})
    assert [(o.leader, o.passed, o.round) for o in comparison.overtakes(by)] == [("boat", "save", round)]


def test_under_continuous_sending_the_lead_changes_between_payments():
    sender = game(1, 2, cash=1000, sends=[b2.Send("grouped_reds")], sending="continuous")
    (overtake,) = b2.compare({"reds": sender, "idle": game(1, 2, eco=4)}).overtakes("eco")
    assert (overtake.leader, overtake.time) == ("reds", 6 + 4 * Fraction("0.8"))


def test_a_comparison_lists_income_by_source_and_one_log():
    comparison = b2.compare({"save": SAVER, "boat": b2.simulate(SAILOR)})
    last = comparison.rounds.records()[-2:]
    assert [(row["strategy"], row["round"], row["boat income"], row["net worth"]) for row in last] == [
        ("save", 12, 0, 2700),
        ("boat", 12, 300, 3300 + 1890),
    ]
    assert list(comparison.log.rows) == [(6, 1, "boat", "buy boat 0", -2700)]


def test_a_moment_outside_the_run_is_refused():
    with pytest.raises(InputError, match=r"from 6 s to 29\.5 s"):
        b2.simulate(TICKS).at(round=3)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "time,cash,eco\n6,100,50\n12,150,50\n18,210,50\n"),
        ("b.csv", "My run\n\nTime (s);Money;note\n6;100,0;x\n12;100;before\n12;150;\n18;210;\n"),
        ("c.json", json.dumps([{"time": t, "cash": c} for t, c in [(6, 100), (12, 150), (18, 210)]])),
        ("d.json", json.dumps({"time": [6, 11.9999999, 18], "cash": [100, 150, 210], "name": "x"})),
    ],
)
def test_the_first_difference_is_named_with_the_ledger_around_it(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    agreement = b2.verify(TICKS, tmp_path / name)
    first = agreement.difference
    assert (agreement.agrees, agreement.agreed) == (False, 2)
    assert (first.time, first.field, first.theirs, first.ours) == (18, "cash", 210, 200)
    assert [line.time for line in first.ledger] == [6, 12, 18, 24]


def test_a_simulator_that_pays_a_tick_late_is_caught_on_the_tick():
    assert b2.verify(TICKS, [{"time": 12, "cash": 100}]).difference.time == 12
    assert b2.verify(TICKS, [{"time": 11.9, "cash": 100}, {"round": 2, "cash": 250}]).agrees


def test_a_row_may_come_before_or_after_the_send_of_its_instant():
    plan = game(1, 2, cash=100, sends=[b2.Send("grouped_reds", at=b2.Moment(seconds=7), max_sends=1)])
    assert [bool(b2.verify(plan, [{"time": 7.0000001, "cash": cash}])) for cash in (100, 80, 60)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "rows", [[], [{"time": 99, "cash": 1}], [{"time": 7}], [{"time": "x", "cash": 1}], 5]
)
def test_a_trajectory_with_nothing_to_check_never_agrees(rows):
    with pytest.raises(InputError):
        b2.verify(TICKS, rows)
