import pickle
import subprocess
import sys

import pytest

from exactodds import Bounds, InputError, TooLargeError, load, save, tft
from exactodds.tft import Target
from tests.oracles.tft_plan import Search, reader

CARRY = Target(cost=4, need=3)


def plan(rules="6-launch", **changes):
    usual = {"level": 7, "xp": 20, "gold": 50, "rounds": 6, "targets": [CARRY]}
    return tft.best_plan(rules, **usual | changes)


@pytest.fixture(scope="module")
def six_rounds():
    return plan()


def test_six_rounds_for_a_four_cost_give_what_icepool_and_storm_give(six_rounds):
    assert float(six_rounds.chance) == 0.6995508858961057


def test_nine_copies_over_fifteen_rounds_give_the_reference_value():
    assert float(plan(rounds=15, targets=[Target(cost=3, need=9)]).chance) == 0.6603590258612797


def test_the_advice_of_a_real_game_is_worth_what_a_reader_gets(six_rounds):
    keywords = {"level": 7, "xp": 20, "gold": 50, "rounds": 6, "targets": [CARRY]}
    search = Search(tft.Rules.load("6-launch"), **keywords, habit=reader(six_rounds.advice))
    assert six_rounds.advice_chance == search.chance()
    assert max(six_rounds.habits.values()) < six_rounds.advice_chance < six_rounds.chance


@pytest.mark.parametrize("shop_model", ["dealt", "independent"])
def test_one_round_at_the_top_level_is_a_rolldown(shop_model):
    pool = {
        "targets": [CARRY, CARRY, Target(cost=5, taken=3)],
        "others_taken": {4: 20},
        "shop_model": shop_model,
    }
    rolldown = tft.Rolldown("6-launch", level=9, **pool)
    assert plan(level=9, xp=0, gold=70, rounds=1, **pool).chance == rolldown.chance(gold=70, free_shops=1)


def test_a_reserve_in_a_single_round_is_gold_that_cannot_be_spent():
    assert plan(rounds=1, gold=80, reserve=30).chance == plan(rounds=1, gold=50).chance


def test_early_rounds_pay_their_lower_income():
    start = {"level": 1, "xp": 0, "gold": 0, "rounds": 3, "targets": [Target(cost=1, need=0)], "stage": "1-1"}
    assert (plan(**start, reserve=4).chance, plan(**start, reserve=5).chance) == (1, 0)


def test_rivals_can_be_given_for_every_round_by_target_or_by_round():
    every = plan(rounds=3, rivals=1)
    assert every == plan(rounds=3, rivals=[1]) == plan(rounds=3, rivals={2: 1, "3": [1]})
    assert every.chance < plan(rounds=3, rivals={3: 1}).chance < plan(rounds=3).chance


def test_rivals_who_take_the_last_copies_make_this_round_the_last():
    hurried = plan(rivals={2: 99})
    assert hurried.chance == plan(rounds=1).chance
    assert hurried.now.action == "roll"


def test_a_goal_beyond_the_pool_has_exactly_no_chance_even_as_bounds():
    nine = [Target(cost=5, need=9, taken=2)]
    assert plan(targets=nine).chance == 0
    assert plan(targets=nine, exact=False).chance == Bounds(0, 0)


def test_the_plan_levels_for_a_cost_that_this_level_never_shows():
    short = plan(level=6, xp=0, gold=60, rounds=1, targets=[Target(cost=5)])
    assert short.now.action == "level"
    assert short.habits["roll now"] == 0 < short.chance


def test_the_advice_matches_every_habit_even_when_floats_cannot_tell_them_apart():
    sure = plan(level=1, xp=0, gold=150, rounds=3, targets=[Target(cost=1)])
    assert 0 < 1 - sure.habits["roll now"] < 1e-12
    assert sure.habits["roll now"] != sure.habits["save, then roll"]
    assert sure.advice_chance >= max(sure.habits.values())


def test_with_nothing_to_find_the_advice_is_to_save():
    assert plan(targets=[Target(cost=4, stars=2, owned=3)]).advice == ("Rounds 1-6: save.",)


def test_a_player_who_has_every_copy_only_saves(six_rounds):
    done = six_rounds.at(round=2, gold=30, level=7, xp=22, bought=3)
    assert (done.action, dict(done.options)) == ("save", {"save": 1})


def test_the_policy_table_lists_the_decisions_without_gaps(six_rounds):
    rows = six_rounds.policy(bought=1).records()
    for number in range(1, 7):
        spans = [range(row["gold from"], row["gold to"] + 1) for row in rows if row["round"] == number]
        richest = tft.predict_gold("6-launch", gold=50, rounds=number - 1) - 4
        assert [gold for span in spans for gold in span] == list(range(richest + 1))
    for row in rows:
        for gold in (row["gold from"], row["gold to"]):
            decision = six_rounds.at(
                round=row["round"], gold=gold, level=row["level"], xp=row["xp"], bought=1
            )
            assert row["action"] == (decision.action if decision.chance else "hopeless")


@pytest.mark.parametrize("name", tft.Rules.names())
def test_every_bundled_set_can_be_planned_up_to_its_top_level(name):
    rich = plan(name, level=8, xp=0, gold=170, rounds=1, targets=[Target(cost=5)], exact=False)
    assert rich.chance.high >= tft.Rolldown(name, level=8, targets=[Target(cost=5)]).chance(gold=170)


def test_a_plan_pickles_small_and_its_chance_is_stored_with_the_question(six_rounds, tmp_path):
    pickled = pickle.dumps(six_rounds)
    assert len(pickled) < 30_000
    assert pickle.loads(pickled).now == six_rounds.now
    save(six_rounds.chance, tmp_path / "plan.json")
    assert load(tmp_path / "plan.json").question == six_rounds.question
    assert six_rounds.question["rounds"] == 6


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rounds": 0}, "rounds=0 is too low"),
        ({"gold": -1}, "gold=-1 is too low"),
        ({"xp": 56}, "holds at most 55"),
        ({"level": 12}, "level=12"),
        ({"reserve": 1.5}, "reserve=1.5 is not a whole number"),
        ({"rivals": {1: 1}}, "from round 2 on"),
        ({"rivals": {7: 1}}, "last round is 6"),
        ({"rivals": [0, 1, 1]}, "name the rounds"),
        ({"stage": "early", "rounds": 1}, "not a round"),
        ({"limit": 0}, "not a time"),
    ],
)
def test_a_bad_question_is_refused_by_name(changes, message):
    with pytest.raises(InputError, match=message):
        plan(**changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"round": 7}, "at most 6"), ({"bought": 4}, "at most 3"), ({"bought": [1, 1]}, "fit 1 target")],
)
def test_a_bad_state_is_refused_by_name(six_rounds, changes, message):
    with pytest.raises(InputError, match=message):
        six_rounds.at(**{"round": 2, "gold": 50, "level": 7} | changes)


@pytest.mark.parametrize(
    "changes",
    [{"gold": 10**12}, {"rounds": 10_000}, {"targets": [Target(cost=c, need=9) for c in range(1, 6)] * 8}],
)
def test_a_huge_plan_is_refused_before_it_starts(changes):
    with pytest.raises(TooLargeError, match="Lower the rounds"):
        plan(**changes)


def test_a_fraction_that_costs_too_much_points_to_bounds():
    long = {"level": 9, "xp": 0, "gold": 2000, "rounds": 2, "targets": [Target(cost=5, need=9)], "limit": 1}
    with pytest.raises(TooLargeError, match="exact=False"):
        plan(**long)
    assert plan(**long, exact=False).chance.low > 0.99


def test_importing_the_game_loads_no_heavy_package():
    code = "import sys, exactodds.tft; sys.exit(bool({'numpy', 'gmpy2'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_plan_is_stored_whole_and_a_decision_remembers_its_state(six_rounds, tmp_path):
    save(six_rounds, tmp_path / "plan.json")
    stored = load(tmp_path / "plan.json")
    assert (stored["chance"], stored["action"]) == (six_rounds.chance, "save")
    assert stored["habits"] == dict(six_rounds.habits)
    later = six_rounds.at(round=6, gold=86, level=7, xp=30, bought=1)
    assert later.chance.question["at"] == {"round": 6, "gold": 86, "level": 7, "xp": 30, "bought": [1]}
    assert later.options["roll"].question["action"] == "roll"
