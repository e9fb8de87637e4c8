"""Teamfight Tactics plans. All start at level 7 with 20 XP and 50 gold, in rule set 6-launch."""

from validation.benchmarks.harness import Workload
from validation.benchmarks.tft import command

THREE = [(4, 3), (4, 3), (3, 3)]  # the cost of each target, and the copies needed


def ours(wanted, rounds, read, *imports):
    def side():
        from exactodds import tft

        for module in ("exactodds.tft.plan.solver", *imports):
            __import__(module)
        rules = tft.Rules.load("6-launch")

        def job():
            targets = [tft.Target(cost=cost, need=need) for cost, need in wanted]
            return read(tft.best_plan(rules, level=7, xp=20, gold=50, rounds=rounds, targets=targets).chance)

        return job

    return side


def icepool():
    from validation.benchmarks.tft_plan_icepool import best_chance

    return lambda: best_chance(rounds=6, need=3).as_integer_ratio()


WORKLOADS = [
    Workload(
        "W5",
        "The best plan for a 4-cost x3, 6 rounds",
        ours([(4, 3)], 6, lambda chance: chance.as_integer_ratio()),
        icepool,
        ratio=10,
    ),
    Workload(
        "plan-nine",
        "The best plan for a 3-cost x9, 15 rounds",
        ours([(3, 9)], 15, float, "gmpy2"),
        expected=0.6603590258612797,
        seconds=1,
    ),
    Workload(
        "plan-three",
        "The best plan for two 4-costs and a 3-cost, x3, 8 rounds",
        ours(THREE, 8, float, "gmpy2"),
        seconds=5,
        megabytes=1000,
    ),
    Workload(
        "plan-command",
        "`tft plan` for W5 with habits and advice, whole process",
        command("tft plan --set 6-launch --level 7 --xp 20 --gold 50 --rounds 6 --cost 4 --need 3"),
        expected="69.96%",
        wall_clock=True,
    ),
]
