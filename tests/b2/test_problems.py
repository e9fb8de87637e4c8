"""A plan that does not go as written says so."""

import pytest

from exactodds import b2
from tests.b2.games import at, play, step


def only(run):
    (problem,) = run.problems
    return problem.kind, str(problem)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (step("upgrade_farm", id=1, path="bottom"), "only one Monkey Wall Street may exist"),
        (step("upgrade_farm", id=1, path="middle"), "there is no 214 farm"),
        (step("upgrade_farm", id=1, to="200"), "200 is no upgrade"),
        (step("sell_farm", id=2), "there is no farm 2: numbers start at 0, and the last one is farm 1"),
        (step("sell_boat", id=0), "none has been bought"),
        (step("withdraw", id=0), "which is no bank"),
        (step("take_loan", id=0), "only middle tier 4 lends"),
        (b2.Step([b2.Action("sell_farm", id=0)] * 2), "farm 0 has been sold"),
    ],
)
def test_an_invalid_step_has_no_effect_and_halts_the_buy_plan(action, reason):
    parts = {"cash": 10**6, "farms": ["205", "204"]}
    run = play(25, 26, buys=[action, step("spend", amount=1)], **parts)
    kind, text = only(run)
    assert (kind, text.startswith("buy_plan[0]: "), reason in text) == ("invalid", True, True)
    assert (run.cash, run.actions, run.plan_finished) == (play(25, 26, **parts).cash, (), False)


def test_a_step_that_is_never_affordable_says_how_much_was_missing():
    run = play(1, 2, cash=700, buys=[step("buy_farm", buffer=50), step("buy_boat")])
    assert only(run) == (
        "unaffordable",
        "buy_plan[0]: buy_farm was never affordable with a buffer of 50: 350 short at the end; "
        "1 later step waits behind it.",
    )


def test_a_step_dated_after_the_end_is_unreached():
    assert only(play(1, 2, buys=[step("spend", amount=0, when=at(3))]))[0] == "unreached"


@pytest.mark.parametrize(
    ("sends", "kind", "words"),
    [
        ([b2.Send("spaced_blues", at=at(5))], "dropped", "dated after its last round, 2"),
        ([b2.Send("spaced_blues", max_sends=2)], "dropped", "its turn came after its last round"),
        ([b2.Send("grouped_reds", max_eco=0)], "dropped", "had reached its max_eco"),
        ([b2.Send("grouped_reds", until=at(4))], "dropped", "after its until"),
        ([b2.Send("grouped_reds"), b2.Send("grouped_blues")], "dropped", "took over at once"),
        (
            [b2.Send("spaced_blacks", at=at(5)), b2.Send("none", at=at(5.5))],
            "dropped",
            "before its first round",
        ),
        ([b2.Send("spaced_blacks", at=at(5))], "delayed", "waits for its first round, 6"),
        (
            [b2.Send("grouped_reds", modifiers=["camo"])],
            "modifier",
            "camo was left off: it unlocks in round 12",
        ),
        ([b2.Send("grouped_reds", modifiers=["fortified"])], "modifier", "cannot be fortified"),
        ([b2.Send("none", modifiers=["camo"])], "modifier", "camo was left off"),
        ([b2.Send("grouped_reds", at=at(7))], "unreached", "just as the run ends"),
        ([b2.Send("grouped_reds", at=at(8))], "unreached", "never started"),
    ],
)
def test_an_eco_entry_that_does_not_run_as_written_is_reported(sends, kind, words):
    found, text = only(play(5, 7, cash=5000, sends=sends))
    assert (found, text.startswith("eco_plan[0]: "), words in text) == (kind, True, True)


def test_an_until_that_passes_before_its_window_opens_does_not_hang():
    sends = [b2.Send("grouped_yellows", until=at(6)), b2.Send("grouped_reds", max_sends=3)]
    assert play(5, 8, cash=5000, sends=sends, timing="polled").sends == 3


def test_a_standing_order_whose_turn_comes_after_its_until_is_reported():
    run = play(5, 7, cash=50_000, buys=[step("keep_buying_druid", until=at(4))])
    assert (only(run)[0], run.towers) == ("dropped", ())


def test_a_plan_that_works_has_no_problems():
    assert play(1, 3, cash=2000, sends=[b2.Send("grouped_reds")], buys=[step("buy_farm")]).problems == ()
