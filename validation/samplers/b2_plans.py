"""Random plans as plain data. Round numbers are favoured, so that events often coincide."""

from itertools import product

from validation.samplers.b2 import round_starts
from validation.samplers.b2_towers import DATA, PATHS, legal

FARMS = [list(tiers) for tiers in product(range(6), repeat=3) if legal(tiers)]
ABILITIES = ["druid", "sniper", "heli"]


def random_plan(rng, *, rounds=(1, 2, 3, 4), **options):
    """A plan of a few rounds, anywhere in the game, that may use any feature and may well be invalid."""
    first, length = rng.choice([rng.randrange(13), rng.randrange(32), rng.randrange(47)]), rng.choice(rounds)
    length = min(length, 50 - first)

    def moment():
        return {"round": first + rng.randrange(4 * length + 1) / 4, "plus": rng.choice([0, 0, 0.03, 1, 2.37])}

    start = _start(rng, first)
    if rng.random() < 0.2:
        options = {"full_purchase_round": True, "first_loan_after": 20, **options}
    return {
        "rounds": _rounds(rng),
        "start": start,
        "eco_plan": _eco_plan(rng, first, start["eco"], moment),
        "buy_plan": _buy_plan(rng, start, moment),
        "end": {"round": first + length},
        "options": options,
    }


def _rounds(rng):
    factors = [0, 0.1, 0.25, 0.113, 1]
    mode = rng.choice(["stall_factor", "timer_stall_factor", "stall_seconds"])
    values = [3, 5.5, 7, 9.25, 40] if mode == "stall_seconds" else factors
    scheduled = {
        "mode": mode,
        "schedule": [[r, rng.choice(values)] for r in sorted(rng.sample(range(30), 3))],
    }
    listed = {"starts": [str(time) for time in round_starts(scheduled)]}
    return rng.choice([{"stall_factor": rng.choice(factors)}, scheduled, scheduled, listed])


def _start(rng, first):
    def earlier():
        return {"round": max(first - rng.choice([0, 0.25, 1, 3]), 0)}

    start = {
        "at": {"round": first, "plus": rng.choice([0, 0, 0.03, 2.5])},
        "cash": rng.choice([0, 650, 3000, 20_000, 60_000, 150_000]),
        "eco": rng.choice([0, 250, 700, 2000, 5000]),
        "debt": rng.choice([0, 0, 0, 900, 15_000]),
    }
    farms = [rng.choice([*FARMS, *[[2, 3, 0], [0, 4, 0], [4, 2, 0]] * 6]) for _ in range(rng.randrange(4))]
    farms = [t for i, t in enumerate(farms) if 5 not in t or not any(5 in other for other in farms[:i])]
    start["farms"] = [{"tiers": tiers, "bought": earlier()} for tiers in farms]
    start["boats"] = [{"tier": tier} for tier in rng.sample([3, 3, 4, 5], rng.choice([0, 0, 0, 1, 3]))]
    for kind in [*ABILITIES, "engineer"]:
        tiers = rng.sample([4, 4, 5], rng.choice([0, 0, 0, 1, 2]))
        start[f"{kind}s"] = [{"tier": tier, "bought": earlier()} for tier in tiers]
    return start


def _eco_plan(rng, first, eco, moment):
    near = [
        n for n, s in DATA["sends"].items() if s["first_round"] <= first + 2 and s["last_round"] >= first - 1
    ]
    entries = []
    for at in sorted((moment() for _ in range(rng.randrange(6))), key=lambda m: m["round"]):
        optional = {
            "modifiers": rng.sample(["camo", "regrow", "fortified"], rng.randint(1, 3)),
            "max_sends": rng.choice([1, 3, 12]),
            "max_eco": eco + rng.choice([0, 5, 20, 60]),
            "until": moment(),
            "queue_limit": rng.choice([1, 2, 9]),
        }
        entry = {"send": "none" if rng.random() < 0.15 else rng.choice(near)}
        entry |= {"at": at} if rng.random() < 0.6 else {}
        entries.append(entry | {key: value for key, value in optional.items() if rng.random() < 0.22})
    return entries


def _buy_plan(rng, start, moment):
    farms = [farm["tiers"] for farm in start["farms"]]
    counts = {kind: len(start[f"{kind}s"]) for kind in [*ABILITIES, "boat", "engineer"]}
    steps = []
    for at in sorted((moment() for _ in range(rng.randrange(8))), key=lambda m: m["round"]):
        step = {"actions": [_action(rng, farms, counts, moment) for _ in range(rng.choice([1, 1, 1, 2, 3]))]}
        step |= {"not_before": at} if rng.random() < 0.4 else {}
        steps.append(step | ({"buffer": rng.choice([100, 2500])} if rng.random() < 0.2 else {}))
    return steps


def _action(rng, farms, counts, moment):
    """An action that is likely to be valid, given the towers that the plan has named so far."""
    kind, withdraw = rng.choice(list(counts)), rng.random() < 0.5
    choices = [
        {"do": "spend", "amount": rng.choice([-3000, 0, 605, 2500.5, 12_000])},
        {"do": "buy_farm", "tiers": rng.choice([[0, 0, 0], [2, 0, 0], [0, 0, 1], rng.choice(FARMS)])},
        {"do": f"buy_{kind}"},
        {"do": "steal", "amount": rng.choice([25, 60])},
        {"do": f"keep_buying_{rng.choice(ABILITIES)}", **rng.choice([{"until": moment()}, {"max_count": 2}])},
    ]
    if counts[kind]:
        choices += [
            {"do": f"{verb}_{kind}", "id": rng.randrange(counts[kind])} for verb in ("upgrade", "sell")
        ]
    if farms:
        farm = rng.randrange(len(farms))
        above = [t for t in FARMS if all(a >= b for a, b in zip(t, farms[farm], strict=True))]
        target = {"do": "upgrade_farm", "id": farm, "to": rng.choice(above[1:] or above)}
        choices += [target, target, target | {"sell_cheapest": rng.choice([1, 3])}]
        choices += [{"do": "upgrade_farm", "id": farm, "path": rng.choice(PATHS)}]
        choices += [
            rng.choice([{"do": "sell_farm", "id": farm}, {"do": "sell_all_farms"}]) | {"withdraw": withdraw}
        ]
        choices += [{"do": "withdraw", "id": farm}, {"do": "withdraw_all"}] * 2 * (farms[farm][1] >= 3)
        choices += [{"do": "take_loan", "id": farm}] * 5 * (farms[farm][1] == 4)
        choices += [{"do": "overclock", "id": 0, "farm": farm}] * 4 * (counts["engineer"] > 0)
    action = rng.choice(choices)
    if action["do"] == "buy_farm":
        farms.append(action["tiers"])
    elif action["do"] == f"buy_{kind}":
        counts[kind] += 1
    elif "to" in action:
        farms[action["id"]] = action["to"]
    return action
