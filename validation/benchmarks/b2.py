"""Bloons: two reference plans beside b2sim, and growth at ten times a usual plan.

Each side is timed from a plan that it has read and checked to the final cash.
"""

import json
import time
import tracemalloc
from functools import partial
from pathlib import Path

from validation.benchmarks.harness import Workload

TESTS = Path(__file__).resolve().parents[2] / "tests" / "b2"
PLANS = {"21": "selling into Wall Street", "35": "a farm game to round 32"}


def read(folder, number):
    return json.loads(next((TESTS / folder).glob(f"{number}-*.json")).read_text())


def ours(number, timing):
    from exactodds import b2

    scenario = b2.Scenario(**read("scenarios", number))
    return lambda: float(b2.simulate(scenario, timing=timing).cash)


def peer(number, interval):
    from validation.peers.b2sim_adapter import prepare

    play = prepare(read("scenarios", number), interval)
    return lambda: play().cash


def agree(number, timing, interval, cash, peers_cash):
    """Each side must give the reference cash for its timing. A coarse interval changes b2sim's answer."""
    expected = {name: read("expected", number)[name]["final"]["cash"] for name in ("event", "polled")}
    return abs(cash - expected[timing]) <= 0.005 and (
        interval > 0.1 or abs(peers_cash - expected["polled"]) <= 0.005
    )


def scaled_plan(scale):
    """Thirty rounds with `scale` times 5 farms, 20 steps and 10 eco entries."""
    from exactodds import b2

    steps = []
    for farm in range(5 * scale):
        when = b2.Moment(round=10 + 15 * farm / (5 * scale))
        steps.append(b2.Step([b2.Action("buy_farm")], not_before=when))
        steps += [b2.Step([b2.Action("upgrade_farm", id=farm, to=to)]) for to in ("200", "320")]
        steps.append(b2.Step([b2.Action("spend", amount=100)]))
    return b2.Scenario(
        rounds=b2.Rounds(stall_factor=0.2),
        start=b2.Start(at=b2.Moment(round=10), cash=30_000 * scale, eco=1000),
        eco_plan=[b2.Send("grouped_pinks", max_sends=2)] * (10 * scale),
        buy_plan=steps,
        end=b2.Moment(round=40),
    )


def growth():
    """How much more time and memory each ledger line takes in a plan of ten times the size."""
    from exactodds import b2

    def cost(plan, runs):
        start = time.process_time()
        lines = sum(len(b2.simulate(plan).ledger) for _ in range(runs))
        return (time.process_time() - start) / lines

    def memory(plan):
        tracemalloc.start()
        lines = len(b2.simulate(plan).ledger)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / lines

    def ratios():
        # Equal work on both sides, in turns, so that a busy machine slows them alike.
        small, big = map(min, zip(*((cost(usual, 10), cost(large, 1)) for _ in range(3)), strict=True))
        return big / small, memory(large) / memory(usual)

    usual, large = scaled_plan(1), scaled_plan(10)
    return ratios


WORKLOADS = [
    *(
        Workload(
            name=f"B2-{number}-{name}",
            about=f"Bloons, {about}, {timing} timing",
            ours=partial(ours, number, timing),
            peer=partial(peer, number, interval),
            peer_name="b2sim" if interval == 0.1 else f"b2sim at {interval} s",
            agree=partial(agree, number, timing, interval),
            ratio=ratio,
        )
        for number, about in PLANS.items()
        for name, timing, interval, ratio in [
            ("event", "event", 0.1, 20),
            ("coarse", "event", 6, 2),
            ("polled", "polled", 0.1, 10),
        ]
    ),
    Workload(
        name="B2-growth",
        about="Bloons, ten times a usual plan: time and memory per ledger line grow by less than half",
        ours=growth,
        expected=1.5,
        agree=lambda ratios, most: max(ratios) < most,
    ),
]
