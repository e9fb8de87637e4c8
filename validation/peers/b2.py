"""Polled timing against b2sim itself: python -m validation.peers.b2 [random plans]

The ordinary scenarios must agree to half a cent. Each bug scenario must show b2sim's recorded
wrong result. Random plans keep clear of those bugs, but b2sim's floats can still put a send or a
payment on the other side of a tie, so a few of them may differ.
"""

import json
import sys
from pathlib import Path
from random import Random

from exactodds import b2
from validation.peers.b2sim_adapter import prepare
from validation.samplers.b2_plans import FARMS
from validation.samplers.b2_towers import DATA

TESTS = Path(__file__).resolve().parents[2] / "tests" / "b2"
LEAST_SHARE = 0.98  # of random plans that must agree to half a cent


def ours(plan):
    run = b2.simulate(b2.Scenario(**plan), timing="polled")
    return float(run.cash), float(run.eco), float(run.debt)


def theirs(plan):
    game = prepare(plan)()
    return game.cash, game.eco, game.loan


def close(one, other):
    return all(abs(a - b) <= 0.005 for a, b in zip(one, other, strict=True))


def safe_plan(rng):
    """Two to four rounds of sends, farms, boats and abilities that meet none of b2sim's known bugs."""
    first, length = rng.randrange(1, 30), rng.randint(2, 4)

    def moments(count):
        return [{"round": first + part * length} for part in sorted(rng.random() for _ in range(count))]

    plain = [tiers for tiers in FARMS if 5 not in tiers and tiers[1] < 3]
    farms = [rng.choice([*plain, [2, 3, 0], [2, 0, 5]] if n == 0 else plain) for n in range(rng.randrange(4))]
    sends = [n for n, s in DATA["sends"].items() if s["first_round"] <= first <= s["last_round"] - length]
    limits = [{}, {}, {"max_eco": 1030}, {"queue_limit": 2}, {"max_sends": 9}]
    entries = [{"send": rng.choice(sends), "at": at, **rng.choice(limits)} for at in moments(3) if sends]
    for last in entries[-1:]:
        last.pop("max_eco", None)  # If b2sim drops the last entry, it stops the current send too.
    steps, owned = [], list(farms)
    for moment in moments(rng.randrange(6)):
        actions = [{"do": do} for do in ("buy_farm", "buy_boat", "buy_druid", "buy_sniper", "buy_heli")]
        actions.append({"do": "spend", "amount": rng.randrange(-2000, 5000)})
        for number, tiers in enumerate(owned):
            above = [t for t in plain if t != tiers and all(a >= b for a, b in zip(t, tiers, strict=True))]
            actions += [{"do": "upgrade_farm", "id": number, "to": rng.choice(above)}] if above else []
        action = rng.choice(actions)
        if action["do"] == "buy_farm":
            owned.append([0, 0, 0])
        elif "to" in action:
            owned[action["id"]] = action["to"]
        steps.append({"actions": [action], "not_before": moment, "buffer": rng.choice([0, 0, 300])})
    return {
        "rounds": {"mode": "stall_factor", "schedule": [[0, round(rng.random(), 5)]]},
        "start": {
            "at": {"round": first},
            "cash": rng.choice([0, 700, 5000, 30_000]),
            "eco": 1000,
            "debt": rng.choice([0, 0, 4000]),
            "farms": [{"tiers": tiers, "bought": {"round": first - 0.5}} for tiers in farms],
        },
        "eco_plan": entries,
        "buy_plan": steps,
        "end": {"round": first + length},
    }


def main(count=300):
    ordinary, bugs = [], []
    for path in sorted((TESTS / "scenarios").glob("*.json")):
        plan, expected = (
            json.loads((TESTS / folder / path.name).read_text()) for folder in ("scenarios", "expected")
        )
        if "b2sim" in expected:
            wrong, peer = [expected["b2sim"]["final"][key] for key in ("cash", "eco", "debt")], theirs(plan)
            bugs.append(close(peer, wrong) and not close(peer, ours(plan)))
        else:
            ordinary.append(close(ours(plan), theirs(plan)))
    rng = Random(0)
    randoms = [close(ours(plan), theirs(plan)) for plan in (safe_plan(rng) for _ in range(count))]
    print(f"{sum(ordinary)} of {len(ordinary)} ordinary scenarios agree to half a cent.")
    print(f"{sum(bugs)} of {len(bugs)} bug scenarios show b2sim's recorded wrong result.")
    print(f"{sum(randoms)} of {count} random plans agree to half a cent.")
    return 0 if all(ordinary + bugs) and sum(randoms) >= LEAST_SHARE * count else 1


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
