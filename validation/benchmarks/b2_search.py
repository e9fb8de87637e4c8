"""Bloons searches: the proofs, and whole games on the default budget. No other tool searches."""

from functools import partial

from validation.benchmarks.b2 import read
from validation.benchmarks.harness import Workload

# The values that docs/b2-optimise.md reports: the best eco, then the best net worth.
GAMES = {"33": (607, 6270.9), "34": (8672.7, 331047.1), "35": (9513.1, 672343.7)}


def job(search, plan):
    import scipy.optimize  # noqa: F401  (Imports are not timed.)

    from exactodds import b2

    scenario = b2.Scenario(**plan)

    def run():
        best = getattr(b2, search)(scenario)
        return best.proved, float(best.value)

    return run


def window(search, first, last, cash, eco):
    start = {"at": {"round": first}, "cash": cash, "eco": eco}
    return job(search, {"rounds": {"stall_factor": 0.2}, "start": start, "end": {"round": last}})


def game(search, number):
    return job(search, read("scenarios", number))


def at_least(ours, reported):
    return ours[1] >= reported - 0.005


PROOFS = {
    "b2-eco-proof": ("best_eco", 5, 8, 900, 400, 703.9),
    "b2-eco-proof-longer": ("best_eco", 5, 9, 900, 400, 824.8),
    "b2-farm-proof": ("best_farms", 5, 9, 3000, 600, 16444),
    "b2-farm-proof-rich": ("best_farms", 15, 19, 20000, 1500, 86390),
}
WORKLOADS = [
    Workload(
        name,
        f"{search}, proved, rounds {first} to {last} from {cash:,} cash and {eco:,} eco",
        partial(window, search, first, last, cash, eco),
        expected=(True, value),
        seconds=10,
    )
    for name, (search, first, last, cash, eco, value) in PROOFS.items()
] + [
    Workload(
        f"b2-{search.removeprefix('best_')}-search-{number}",
        f"{search} on the whole of scenario {number}",
        partial(game, search, number),
        agree=at_least,
        expected=value,
    )
    for number, values in GAMES.items()
    for search, value in zip(("best_eco", "best_farms"), values, strict=True)
]
