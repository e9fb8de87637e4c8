"""Teamfight Tactics gold and XP against a player who counts coins."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from exactodds import tft
from validation.case import Compared, Mutant
from validation.samplers import tft_mutants as wrong
from validation.samplers.tft_economy import Saver


class Question(NamedTuple):
    rules: str
    purse: dict[str, Any]
    progress: dict[str, int]
    rounds: int
    to: int
    spare: int

    def saver(self, kind: type[Saver]) -> Saver:
        return kind(tft.Rules.load(self.rules), **self.purse, **self.progress)


def question(rng: Random) -> Question:
    name = rng.choice(tft.Rules.names())
    xp_to_next = tft.Rules.load(name).xp_to_next
    level = rng.choice(list(xp_to_next))
    purse = {
        "gold": rng.randint(0, 70),
        "streak": rng.choice([None, rng.randint(0, 7)]),
        "wins": rng.random() < 0.5,
        "stage": rng.choice([None, "1-1", "1-3", "2-1", "3-2"]),
    }
    progress = {"level": level, "xp": rng.randrange(xp_to_next[level])}
    return Question(
        name, purse, progress, rng.randint(0, 12), rng.randint(level, max(xp_to_next) + 1), rng.randint(0, 60)
    )


def round_by_round(kind: type[Saver], asked: Question) -> list[tuple[int, int, int]]:
    saver, rows = asked.saver(kind), []
    for _ in range(asked.rounds):
        saver.new_round()
        rows.append((saver.gold, saver.level, saver.xp))
    return rows


def final_gold(kind: type[Saver], asked: Question) -> int:
    rows = round_by_round(kind, asked)
    return rows[-1][0] if rows else asked.purse["gold"]


def level_cost(kind: type[Saver], asked: Question) -> int:
    saver = asked.saver(kind)
    return saver.gold - saver.gold_after_levelling(asked.to)


def rounds_to_level(kind: type[Saver], asked: Question) -> int:
    saver, rounds = asked.saver(kind), 0
    while saver.gold_after_levelling(asked.to) < asked.spare:
        saver.new_round()
        rounds += 1
    return rounds


def forecast(asked: Question) -> list[tuple[int, int, int]]:
    table = tft.forecast(asked.rules, rounds=asked.rounds, **asked.purse, **asked.progress)
    return [(row["gold"], row["level"], row["xp"]) for row in table.records()]


def case(
    name: str,
    solver: str,
    exact: Callable[..., Any],
    naive: Callable[..., Any],
    mutants: dict[str, type[Saver]],
) -> Compared:
    return Compared(
        name=name,
        covers=[f"tft.{solver}"],
        question=question,
        exact=exact,
        naive=partial(naive, Saver),
        trials=500,
        mutants=[Mutant(fault, partial(naive, kind)) for fault, kind in mutants.items()],
    )


CASES = [
    case(
        "gold after some rounds",
        "predict_gold",
        lambda q: tft.predict_gold(q.rules, rounds=q.rounds, **q.purse),
        final_gold,
        {"income earns interest at once": wrong.InterestAfterIncome},
    ),
    case(
        "gold and XP by round",
        "forecast",
        forecast,
        round_by_round,
        {"interest has no cap": wrong.UncappedInterest},
    ),
    case(
        "the price of a level",
        "level_cost",
        lambda q: tft.level_cost(q.rules, to=q.to, **q.progress),
        level_cost,
        {"spare XP is lost at a new level": wrong.SpareXpLost},
    ),
    case(
        "rounds until a level, with gold to spare",
        "rounds_to_level",
        lambda q: tft.rounds_to_level(q.rules, to=q.to, reserve=q.spare, **q.purse, **q.progress),
        rounds_to_level,
        {},
    ),
]
