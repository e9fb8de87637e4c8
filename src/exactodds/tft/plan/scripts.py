"""Plans that a person can keep in mind: one instruction for each round, whatever the shops show."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from exactodds.core.decide import Solution
from exactodds.tft.plan.board import LEVEL, ROLL, SAVE, Board


class Step(NamedTuple):
    """Reach `goal`, a level and its XP; then reroll while `floor` gold would be left, or never if `None`.

    Nothing is spent that would leave less than the reserve and the price of the dearest copy still needed.
    XP is bought only when the whole goal can be paid for. Until then the player saves, unless it is the last
    round.
    """

    goal: tuple[int, int]
    floor: int | None


Script = tuple[Step, ...]


def habits(board: Board) -> dict[str, Script]:
    """The ways of playing that players argue about. Those that level are left out at the highest level."""
    rules, level, waits = board.rules, board.start.level, board.setting.rounds - 1
    stay, full = (level, 0), rules.interest_step * rules.interest_cap
    saving = (Step(stay, None),) * waits
    scripts = {"roll now": (Step(stay, 0),) * (waits + 1)}
    if level in rules.xp_to_next:
        scripts["level, then roll"] = (Step((level + 1, 0), 0),) * (waits + 1)
    scripts[f"slow-roll above {full}"] = (*(Step(stay, full),) * waits, Step(stay, 0))
    scripts["save, then roll"] = (*saving, Step(stay, 0))
    if (last := board.rounds[waits].progress[0][0]) in rules.xp_to_next:
        scripts["save, then level and roll"] = (*saving, Step((last + 1, 0), 0))
    return scripts


def policy(board: Board, script: Script) -> Any:
    """The option that the script takes in each state."""
    rules, parts = board.rules, []
    keep, looking = board.setting.reserve + board.dearest, board.dearest > 0
    for number, each in board.rounds.items():
        goal, floor = script[number]
        gold = board.gold(each)
        missing = (sum(progress < goal for progress in each.progress) - each.purchases)[:, np.newaxis]
        options = np.full(gold.shape, SAVE, np.int8)
        if floor is not None:
            free = (missing <= 0) | (number == len(script) - 1)
            options[looking & free & (gold - rules.reroll_cost >= np.maximum(floor, keep))] = ROLL
        options[looking & (missing > 0) & (gold - missing * rules.xp_price >= keep)] = LEVEL
        parts.append(options.ravel())
    return np.concatenate(parts)


def imitations(board: Board, best: Solution) -> Iterator[Script]:
    """What the best plan does with no luck, ordinary luck and twice that, also in round amounts of gold."""
    if not (board.dearest[0] and best.values[board.opening]):  # nothing to roll for, or no hope
        yield (Step((board.start.level, 0), None),) * board.setting.rounds
    ten = board.rules.interest_step
    for pace in (0, 1, 2):
        script = tuple(_follow(board, best, pace))
        yield tuple(Step(goal, floor and floor - floor % ten) for goal, floor in script)
        yield script


def _follow(board: Board, best: Solution, pace: int) -> Iterator[Step]:
    """Play one game, in which hits come evenly at `pace` times their rate, but the last never does."""
    process, rules, size = board.process, board.rules, board.shops.size
    node, goal, owed = board.opening, (board.start.level, 0), 0.5
    for number, each in reversed(board.rounds.items()):
        floor, purchases, option = None, 0, ROLL
        while option != SAVE:
            if node >= process.states:
                position, holding = divmod(node - process.states, size)
                row = process.matrices[process.draws[position]][holding]
                hits = [after for after in row if after != holding and board.dearest[after]]
                owed += pace * (1 - row.get(holding, 0) / process.total)
                if owed >= 1 and hits:
                    holding, owed = max(hits, key=row.__getitem__), owed - 1
                node = position * size + holding
            option = int(best.contenders([node]).argmax())
            place = node // size - each.positions[0, 0]
            if option == ROLL:
                floor = int(each.wealth[place] - board.spent[node % size]) - rules.reroll_cost
            elif option == LEVEL:
                purchases = int(each.purchases[place]) + 1
            node = int(process.leads[option, node])
        if purchases:
            before, goal = each.progress[purchases - 1 : purchases + 1]
            goal = (goal[0], 0) if before[0] < goal[0] else goal
        yield Step(goal, 0 if number == board.setting.rounds - 1 else floor)


def sentences(board: Board, script: Script) -> tuple[str, ...]:
    """The script in words, with rounds that are alike taken together."""
    texts, reached = [], (board.start.level, 0)
    for number, (goal, floor) in enumerate(script):
        parts = []
        progress = board.rounds[number].progress
        if goal > progress[-1]:  # out of anyone's reach so far
            floor = floor if number == len(script) - 1 else None
        elif goal > max(reached, progress[0]):
            level, xp = reached = goal
            full = board.rules.xp_to_next.get(level)
            parts.append(f"buy XP up to {xp}/{full} at level {level}" if xp else f"level to {level}")
        if floor is not None:
            parts.append(f"roll down to {max(floor, board.setting.reserve)}")
        texts.append(", then ".join(parts) or "save")
    lines = []
    for text, run in groupby(enumerate(texts, 1), key=lambda pair: pair[1]):
        first, *rest = (number for number, _ in run)
        lines.append(f"Rounds {first}-{rest[-1]}: {text}." if rest else f"Round {first}: {text}.")
    return tuple(lines)
