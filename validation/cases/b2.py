"""Random plans: the engine against the naive stepper, with nothing rounded."""

from functools import partial
from itertools import pairwise

from exactodds import b2
from validation.case import Compared, Mutant
from validation.samplers.b2 import Game
from validation.samplers.b2_plans import random_plan


def engine(plan):
    run = b2.simulate(b2.Scenario(**plan))
    flowing = plan["options"].get("sending") == "continuous"
    points = [(p.time, (p.cash, p.eco, p.debt, p.net_worth)) for p in run.trajectory]
    return {
        "end": (
            run.time,
            run.cash,
            run.eco,
            run.debt,
            run.net_worth,
            run.sends,
            run.banks,
            run.plan_finished,
        ),
        "actions": [(action.time, action.do) for action in run.actions],
        "towers": {(t.kind, t.id): (t.cost, t.revenue, t.break_even) for t in run.towers},
        "halted": any(problem.kind == "invalid" for problem in run.problems),
        "ledger": sum(line.amount for line in run.ledger),
        "trajectory": None if flowing else changes(points),
    }


def stepper(plan, bug=None):
    game = Game(plan, bug).play()
    banks = {farm["id"]: farm["balance"] for farm in game.banks()}
    return {
        "end": (
            game.time,
            game.cash,
            game.eco,
            game.debt,
            game.net_worth(),
            game.sends,
            banks,
            not game.steps,
        ),
        "actions": game.done,
        "towers": {(t["kind"], t["id"]): (t["cost"], t["revenue"], t["even"]) for t in game.towers},
        "halted": game.halted,
        "ledger": game.cash,
        "trajectory": None if game.continuous else changes(list(game.history.items())),
    }


def changes(points):
    """The first point, and those at which a balance is new."""
    return points[:1] + [point for before, point in pairwise(points) if point[1] != before[1]]


def plan_and_moment(rng):
    plan = random_plan(rng, timing=rng.choice(["event", "polled"]))
    game = Game(plan)
    instants = [*game.ticks[:-1], game.start + (game.end - game.start) * rng.randrange(100) / 100]
    return plan, rng.choice(instants)


def state_at(question):
    plan, time = question
    state = b2.simulate(b2.Scenario(**plan)).at(seconds=time)
    return state.cash, state.eco, state.debt, state.net_worth, state.sends


def shorter_game(question, bug=None):
    plan, time = question
    game = Game({**plan, "end": {"seconds": time}}, bug).play()
    return game.cash, game.eco, game.debt, game.net_worth(), game.sends


def rivals(rng):
    one = random_plan(rng)
    other = {**one, "eco_plan": one["eco_plan"][::-1], "buy_plan": one["buy_plan"][1:]}
    return one, other, rng.choice(["cash", "eco", "net_worth"])


def compared(question):
    one, other, by = question
    comparison = b2.compare({"one": b2.Scenario(**one), "other": b2.Scenario(**other)})
    rows = [(row[1], *row[2:7]) for row in comparison.rounds.rows]
    return [(overtake.time, overtake.leader) for overtake in comparison.overtakes(by)], rows


def raced(question, bug=None):
    one, other, by = question
    games = {"one": Game(one).play(), "other": Game(other).play()}
    column, now, leaders = {"cash": 0, "eco": 1, "net_worth": 3}[by], {}, []
    for time in sorted({time for game in games.values() for time in game.history}):
        now |= {name: game.history[time][column] for name, game in games.items() if time in game.history}
        if now["one"] != now["other"] or bug:
            leaders.append((time, max(now, key=now.get)))
    first = games["one"]
    times = sorted({first.start, *(time for time in first.starts if first.start < time <= first.end)})
    rows = [
        (name, t, *shorter_game((plan, t))[:4])
        for t in times
        for name, plan in [("one", one), ("other", other)]
    ]
    return [after for before, after in pairwise(leaders) if after[1] != before[1]], rows


def spoiled(rng):
    """A plan, the stepper's trajectory of it with perhaps 14 cents added from some row on, and that row."""
    plan = random_plan(rng, timing=rng.choice(["event", "polled"]))
    history = Game(plan).play().history
    wrong = rng.randrange(2 * len(history))
    rows = [
        {
            "time": float(time),
            "cash": float(cash) + (row >= wrong) / 7,
            "eco": float(eco),
            "debt": float(debt),
        }
        for row, (time, (cash, eco, debt, _)) in enumerate(history.items())
    ]
    return plan, rows, wrong


def first_difference(question):
    plan, rows, _ = question
    difference = b2.verify(b2.Scenario(**plan), rows).difference
    return difference and difference.place


def planted_difference(question, first=1):
    _, rows, wrong = question
    return f"item {wrong + first}" if wrong < len(rows) else None


def mutants(naive, *bugs):
    return [Mutant(bug, partial(naive, bug=bug)) for bug in bugs]


_END = ["time", "cash", "eco", "debt", "net_worth", "sends", "banks", "plan_finished"]
_DETAIL = ["actions", "towers", "problems", "ledger", "trajectory"]
_RUN = ["b2.simulate", *(f"b2.Run.{name}" for name in _END + _DETAIL)]

CASES = [
    Compared(
        name="event timing",
        covers=_RUN,
        question=partial(random_plan, rounds=(1, 2, 3, 4, 12)),
        exact=engine,
        naive=stepper,
        trials=300,
        mutants=mutants(
            stepper,
            "five slots",
            "modifiers never lock",
            "a finished entry pulls nothing forward",
            "a starved sender beats the buy plan",
            "every payment that fits",
            "Quality Soil discounts its own path",
            "a full bank keeps the excess",
            "Monkey-Nomics pays once",
            "debt takes all income",
            "overclock skips the opening payment",
            "the Empire counts itself",
            "a step may borrow from its later sales",
        ),
    ),
    Compared(
        name="polled timing",
        covers=_RUN,
        question=partial(random_plan, timing="polled"),
        exact=engine,
        naive=stepper,
        trials=120,
        mutants=mutants(stepper, "polls keep to the grid"),
    ),
    Compared(
        name="continuous sending",
        covers=_RUN,
        question=lambda rng: random_plan(rng, sending="continuous", timing=rng.choice(["event", "polled"])),
        exact=engine,
        naive=stepper,
        trials=60,
        mutants=mutants(stepper, "modifiers never lock"),
    ),
    Compared(
        name="the state at a moment",
        covers=["b2.Run.at"],
        question=plan_and_moment,
        exact=state_at,
        naive=shorter_game,
        trials=50,
        mutants=mutants(shorter_game, "five slots"),
    ),
    Compared(
        name="strategies side by side",
        covers=["b2.compare", "b2.Comparison.overtakes", "b2.Comparison.rounds"],
        question=rivals,
        exact=compared,
        naive=raced,
        trials=40,
        mutants=mutants(raced, "drawing level is overtaking"),
    ),
    Compared(
        name="the first difference in a trajectory",
        covers=["b2.verify"],
        question=spoiled,
        exact=first_difference,
        naive=planted_difference,
        trials=40,
        mutants=[Mutant("rows counted from 0", partial(planted_difference, first=0))],
    ),
]

NOT_SOLVERS = [
    *(
        f"b2.{name}"
        for name in ["Action", "Moment", "Options", "Rounds", "Scenario", "Send", "Start", "Step", "Tower"]
    ),
    *(f"b2.Run.{name}" for name in ["scenario", "timing", "question", "table"]),
    *(f"b2.Comparison.{name}" for name in ["runs", "question", "log"]),
]
