"""Teamfight Tactics plans, played out by a player who handles physical units."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any

from exactodds import tft
from validation.case import Mutant, Sampled
from validation.cases.tft import lobby
from validation.samplers.tft import Wanted
from validation.samplers.tft_plan import Match, Planner, level_then_roll, reading, slow_roll

NOT_SOLVERS = ["tft.Decision", "tft.Plan.question"]

MATCHES = {
    "carry": Match(
        lobby=lobby("6-launch", 7, Wanted(4, 3)), rules=tft.Rules.load("6-launch"), xp=20, gold=50, rounds=6
    ),
    "contested": Match(
        lobby=lobby("18", 7, Wanted(4, 2, taken=1), Wanted(3, 1, owned=2), others_taken={4: 40}),
        rules=tft.Rules.load("18"),
        xp=40,
        gold=44,
        rounds=4,
        streak=4,
        reserve=20,
        rivals={2: (1, 0), 3: (1, 2), 4: (2, 2)},
    ),
    "top level": Match(
        lobby=lobby("6-launch", 9, Wanted(5, 2)), rules=tft.Rules.load("6-launch"), xp=0, gold=12, rounds=3
    ),
}


@cache
def plan(name: str) -> tft.Plan:
    """The match, put to the library."""
    match = MATCHES[name]
    return tft.best_plan(
        match.rules,
        level=match.lobby.level,
        targets=[tft.Target(**vars(each)) for each in match.lobby.wanted],
        others_taken=match.lobby.others_taken,
        **{key: getattr(match, key) for key in ("xp", "gold", "rounds", "streak", "reserve", "rivals")},
    )


@cache
def _looked_up(name: str, round: int, gold: int, level: int, xp: int, bought: tuple[int, ...]) -> str:
    return plan(name).at(round=round, gold=gold, level=level, xp=xp, bought=bought).action


def best(name: str, player: Planner) -> str:
    return _looked_up(name, player.round, player.gold, player.level, player.xp, tuple(player.bought))


@cache
def _rows(name: str, bought: int) -> list[dict[str, Any]]:
    return plan(name).policy(bought=bought).records()


def by_the_table(name: str, player: Planner) -> str:
    rows = _rows(name, player.bought[0])
    row = next(
        r for r in rows if r["round"] == player.round and r["gold from"] <= player.gold <= r["gold to"]
    )
    return "save" if row["action"] == "hopeless" else row["action"]


@cache
def _reader(name: str) -> Callable[[Planner], str]:
    return reading(plan(name).advice)


def by_the_advice(name: str, player: Planner) -> str:
    return _reader(name)(player)


class NoFreeShops(Planner):
    def free_shop(self) -> None:
        pass


class IdleRivals(Planner):
    def lose_copies(self) -> None:
        pass


def case(
    about: str,
    name: str,
    covers: list[str],
    exact: Callable[[tft.Plan], Any],
    decide: Callable[[Planner], str],
    *mutants: tuple[str, type[Planner], str],
    shop_seen: bool = False,
) -> Sampled:
    """A figure of the plan, against how often a player who follows `decide` succeeds."""

    def play(kind: type[Planner], rng: Random) -> bool:
        return kind(MATCHES[name], rng).play(decide, shop_seen=shop_seen)

    return Sampled(
        name=about,
        covers=[f"tft.{each}" for each in covers],
        exact=lambda: exact(plan(name)),
        sample=partial(play, Planner),
        mutants=[Mutant(fault, partial(play, kind), tolerance) for fault, kind, tolerance in mutants],
    )


CASES = [
    case(
        "the best plan for a 4-cost, six rounds",
        "carry",
        ["best_plan", "Plan.chance", "Plan.at"],
        lambda plan: plan.chance,
        partial(best, "carry"),
        ("a new round brings no free shop", NoFreeShops, "3%"),
    ),
    case(
        "the best plan after an empty shop, with rivals, a streak and a reserve",
        "contested",
        ["Plan.now"],
        lambda plan: plan.now.chance,
        partial(best, "contested"),
        ("rivals take nothing", IdleRivals, "3%"),
        shop_seen=True,
    ),
    case(
        "playing from the policy table",
        "top level",
        ["Plan.policy"],
        lambda plan: plan.chance,
        partial(by_the_table, "top level"),
    ),
    case(
        "reading the advice",
        "contested",
        ["Plan.advice", "Plan.advice_chance"],
        lambda plan: plan.advice_chance,
        partial(by_the_advice, "contested"),
    ),
    case("slow-rolling", "contested", ["Plan.habits"], lambda p: p.habits["slow-roll above 50"], slow_roll),
    case(
        "levelling first",
        "contested",
        ["Plan.habits"],
        lambda p: p.habits["level, then roll"],
        level_then_roll,
    ),
]
