"""Plays a plan, given as plain data, in b2sim 2.3.8 (GPL; install it with the `peers` extra)."""

import contextlib
import io
from math import inf

import b2sim.engine as b2sim

_MODES = {
    "stall_factor": "Stall Factor",
    "timer_stall_factor": "Theoretical Stall Factor",
    "stall_seconds": "Stall Times",
}
_SENDS = {"none": "Zero"} | {name.lower().replace(" ", "_"): name for name in b2sim.eco_send_info}
_PLAIN = {
    "buy_boat": b2sim.buyBoatFarm,
    "buy_druid": b2sim.buyDruidFarm,
    "buy_sniper": b2sim.buySupplyDrop,
    "buy_heli": b2sim.buyHeliFarm,
    "buy_engineer": b2sim.buyOverclock,
    "withdraw_all": b2sim.withdrawAllBanks,
}
_BY_NUMBER = {
    "upgrade_boat": b2sim.upgradeBoatFarm,
    "upgrade_druid": b2sim.buySOTF,
    "upgrade_sniper": b2sim.buyEliteSniper,
    "upgrade_heli": b2sim.buySpecialPoperations,
    "upgrade_engineer": b2sim.buyUltraboost,
    "sell_boat": b2sim.sellBoatFarm,
    "sell_druid": b2sim.sellDruidFarm,
    "sell_sniper": b2sim.sellSupplyDrop,
    "sell_heli": b2sim.sellHeliFarm,
    "sell_engineer": b2sim.sellOverclock,
    "withdraw": b2sim.withdrawBank,
    "take_loan": b2sim.activateIMF,
}
_ORDERS = {
    "keep_buying_druid": b2sim.repeatedlyBuyDruidFarms,
    "keep_buying_sniper": b2sim.repeatedlyBuySupplyDrops,
    "keep_buying_heli": b2sim.repeatedlyBuyHeliFarms,
}


def prepare(plan, interval=0.1):
    """A function that plays the plan, once, and returns b2sim's final state."""
    schedule = [(first, float(value)) for first, value in plan["rounds"]["schedule"]]
    rounds = b2sim.Rounds(schedule, mode=_MODES[plan["rounds"]["mode"]])

    def when(moment, default=None):
        if moment is None:
            return default
        if "seconds" in moment:
            return moment["seconds"]
        return rounds.getTimeFromRound(moment["round"]) + moment.get("plus", 0)

    setup = {
        "Rounds": rounds,
        **_start(plan["start"], when),
        "Eco Queue": [_entry(entry, when) for entry in plan.get("eco_plan", [])],
        "Buy Queue": [_step(step, when) for step in plan.get("buy_plan", [])],
    }

    def play():
        with contextlib.redirect_stdout(io.StringIO()):
            game = b2sim.GameState(setup)
            game.fastForward(target_time=when(plan["end"]), interval=interval)
        return game

    return play


def _start(start, when):
    setup = {
        "Game Time": when(start["at"]),
        "Cash": start["cash"],
        "Eco": start["eco"],
        "Loan": start.get("debt", 0),
        "Farms": [b2sim.initFarm(when(f["bought"]), list(f["tiers"])) for f in start.get("farms", [])],
        "Boat Farms": [b2sim.initBoatFarm(0, boat["tier"]) for boat in start.get("boats", [])],
        "Supply Drops": [
            b2sim.Sniper(when(s["bought"]), s.get("tier") == 5) for s in start.get("snipers", [])
        ],
    }
    if start.get("druids") or start.get("helis"):
        raise ValueError("b2sim cannot start with druids or helis: it crashes, or adds one.")
    if engineers := start.get("engineers"):
        tiers = [engineer.get("tier") for engineer in engineers]
        times = [when(engineer["bought"]) for engineer in engineers]
        setup["Overclocks"] = b2sim.initOverclocks(times, tiers.index(5) if 5 in tiers else None)
    return setup


def _entry(entry, when):
    return b2sim.ecoSend(
        send_name=_SENDS[entry["send"]],
        time=when(entry.get("at")),
        max_send_time=when(entry.get("until")),
        max_send_amount=entry.get("max_sends"),
        max_eco_amount=entry.get("max_eco"),
        queue_threshold=entry.get("queue_limit", 6),
        **dict.fromkeys(entry.get("modifiers", []), True),
    )


def _step(step, when):
    earliest = {"Minimum Buy Time": when(step.get("not_before"), 0)}
    actions = [_action(action, when) | earliest for action in step["actions"]]
    actions[-1]["Buffer"] = step.get("buffer", 0)
    return actions


def _action(action, when):
    number, withdraw = action.get("id"), action.get("withdraw", False)
    match do := action["do"]:
        case "spend":
            return b2sim.buyDefense(action["amount"])
        case "steal":
            return b2sim.jerichoSteal(steal_amount=action.get("amount", 25))
        case "overclock":
            return b2sim.useOverclock(number, action["farm"])
        case "buy_farm":
            return b2sim.buyFarm(upgrades=tuple(action.get("tiers", [0, 0, 0])))
        case "upgrade_farm" if "to" in action:
            return b2sim.upgradeFarm(
                number, upgrades=tuple(action["to"]), auto_sell=action.get("sell_cheapest")
            )
        case "upgrade_farm":
            path = ["top", "middle", "bottom"].index(action["path"])
            return b2sim.upgradeFarm(number, path=path, auto_sell=action.get("sell_cheapest"))
        case "sell_farm":
            return b2sim.sellFarm(number, withdraw=withdraw)
        case "sell_all_farms":
            return b2sim.sellAllFarms(withdraw=withdraw)
    if do in _ORDERS:
        return _ORDERS[do](max_buy_time=when(action.get("until"), inf), max_amount=action.get("max_count"))
    return _PLAIN[do]() if do in _PLAIN else _BY_NUMBER[do](number)
