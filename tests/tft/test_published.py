"""Figures from other sources, and mistakes that other calculators have made."""

import json
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest

from exactodds import InputError, TooLargeError, tft
from exactodds.tft import Rolldown, Target
from tests.oracles.tft import endings, marginal

NOTEBOOK = json.loads(Path(__file__).with_name("notebook.json").read_text())
CALCULATOR = json.loads(Path(__file__).with_name("calculator.json").read_text())


def roll(*targets, rules="18", level=8, **more):
    return Rolldown(rules, level=level, targets=[Target(cost=c, need=n) for c, n in targets], **more)


@pytest.mark.parametrize("figure", NOTEBOOK["figures"], ids=lambda figure: figure["id"])
def test_the_notebooks_questions_have_their_exact_answers(figure):
    question = {
        key: figure[key] for key in ("level", "cost", "shops", "taken", "others_taken") if key in figure
    }
    match figure["ask"]:
        case "copies":
            answer = tft.copies("6-launch", **question).at_least(figure["at_least"])
        case "mean copies":
            answer = tft.copies("6-launch", **question).mean()
        case "any of the cost":
            answer = tft.slots("6-launch", **question).at_least(1)
        case _:
            rules = tft.Rules.load("6-launch").replace(odds={4: [92.5, 0, 7.5, 0, 0]})
            answer = tft.slots(rules, level=4, cost=3).at_least(1)
    assert answer == Fraction(figure["exact"])


@pytest.mark.parametrize("cost", range(1, 6))
def test_the_best_level_for_a_cost_and_the_shops_for_an_even_chance(cost):
    chances = {
        level: roll((cost, 1), rules="6-launch", level=level).chance(shops=1) for level in range(1, 10)
    }
    assert {str(level): float(p) for level, p in chances.items()} == NOTEBOOK["one_shop_by_cost_and_level"][
        str(cost)
    ]
    assert [level for level, p in chances.items() if p == max(chances.values())] == NOTEBOOK["best_levels"][
        str(cost)
    ]
    wait = roll((cost, 1), rules="6-launch", level=7).wait()
    assert wait.quantile("50%") == NOTEBOOK["shops_for_half_at_level_7"][str(cost)]


@pytest.mark.parametrize("case", CALCULATOR["cases"])
def test_independent_slots_match_a_web_calculator(case):
    found = tft.copies(
        tft.Rules.load(case["set"]).replace(champions={case["cost"]: case["champions"]}),
        level=case["level"],
        cost=case["cost"],
        shops=case["gold"] // 2,
        taken=case["target_out"],
        others_taken=case["tier_out_including_target"] - case["target_out"],
        shop_model="independent",
    ).map(lambda copies: min(copies, 9))
    assert [float(found[k]) for k in range(10)] == pytest.approx(case["chances"], rel=1e-11, abs=0)


def test_the_benchmark_workloads_have_the_answers_that_icepool_gives():
    assert float(roll((4, 9), rules="6-launch").chance(shops=50)) == 0.011649233709342646
    assert float(roll((4, 3), (4, 3), (3, 6), rules="6-launch").chance(gold=100)) == 0.04164202293664339
    six = roll(*[(cost, 3) for cost in (2, 2, 3, 3, 4, 4)], rules="6-launch")
    assert float(six.chance(shops=40)) == 0.15822439964627144
    assert 0.15822439964627144 in six.bounds(shops=40)


def test_a_goal_beyond_the_pool_has_no_chance_and_a_reason():
    hopeless = Rolldown("18", level=9, targets=[Target(cost=5, need=9, taken=1)])
    assert hopeless.chance(shops=10**9) == 0
    assert "8 copies remain" in hopeless.obstacles[0]


def test_a_cost_that_the_level_never_shows_is_never_found():
    never = roll((5, 1), level=6)
    assert never.chance(shops=100) == 0
    assert never.wait().mean() == never.wait().quantile("1%") == never.gold_for("50%") == inf


def test_gold_buys_only_whole_shops():
    assert roll((1, 1)).bought(gold=1) == {(0,): 1}
    assert roll((4, 1)).chance(gold=7) == roll((4, 1)).chance(shops=1) > 0


def test_copies_are_paid_for():
    three = roll((4, 3), shop_model="independent")
    assert [f"{p:.6f}" for p in (three.chance(gold=50), three.chance(shops=25))] == ["0.278245", "0.434676"]


@pytest.mark.parametrize("model", ["dealt", "independent"])
def test_a_tier_that_runs_dry_shows_empty_slots(model):
    dry = Rolldown(
        "18", level=9, targets=[Target(cost=5, need=3, taken=6)], others_taken=80, shop_model=model
    )
    rules = dry.rules.replace(odds={9: [85, 0, 0, 0, 15]})
    truth = endings(rules, 9, dry.targets, dry.others_taken, model == "dealt", shops=3)
    assert dry.bought(shops=3) == marginal(truth, lambda bought, _: bought)


def test_more_copies_out_than_exist_names_the_limit():
    with pytest.raises(InputError, match=r"taken=11, but Set 18 has only 10 copies of each 4-cost"):
        tft.copies("18", level=8, cost=4, shops=1, taken=11)


def test_little_need_takes_little_gold():
    easy = Rolldown("18", level=1, targets=[Target(cost=1)], others_taken=380)
    assert (easy.gold_for("80%"), easy.gold_for("80%", free_shops=1)) == (3, 1)


def test_a_mean_wait_counts_whole_shops():
    assert f"{roll((1, 1), level=2, shop_model='independent').wait().mean():.6f}" == "3.229573"


def test_short_gold_buys_from_left_to_right_across_costs():
    bought = roll((3, 1), (4, 1)).bought(gold=8)
    assert [f"{bought.at_least(least):.6f}" for least in ((1, 0), (0, 1))] == ["0.188359", "0.176877"]


def test_two_targets_of_one_cost_are_not_independent():
    both = roll((4, 1), (4, 1), level=9)
    truth = endings(both.rules.replace(odds={9: [67, 0, 0, 33, 0]}), 9, both.targets, {}, True, shops=2)
    assert both.chance(shops=2) == truth[(1, 1), None] != roll((4, 1), level=9).chance(shops=2) ** 2


def test_a_question_too_large_is_refused_before_any_work_and_the_limit_can_be_moved():
    twelve = roll(*[(cost, 3) for cost in (1, 2, 3, 4)] * 3)
    with pytest.raises(TooLargeError, match="bounds"):
        twelve.chance(shops=40)
    with pytest.raises(TooLargeError, match="Even bounds"):
        roll(*[(cost, need) for cost in (1, 2, 3, 4) for need in range(1, 10)]).bounds(shops=40)
    with pytest.raises(TooLargeError, match="raise the limit"):
        roll((4, 3), (3, 3)).chance(shops=40, limit=1e-6)
