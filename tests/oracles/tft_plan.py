"""A plan by unpruned search in fractions, over literally enumerated shops."""

import re
from fractions import Fraction
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

from tests.oracles.tft import endings


class State(NamedTuple):
    round: int
    gold: int
    level: int
    xp: int
    bought: tuple
    taken: tuple


class Search:
    """Takes the keywords of `best_plan`, with `rivals` as {round: copies of each target}.

    `habit(search, state)` names the one action to take; without it, every action is tried.
    """

    def __init__(self, rules, *, habit=None, **keywords):
        usual = {"xp": 0, "others_taken": {}, "shop_model": "dealt", "streak": None, "wins": False}
        vars(self).update(usual | {"reserve": 0, "rivals": {}} | keywords)
        self.rules, self.habit = rules, habit
        self.no_rerolls = rules.replace(reroll_cost=10_000)
        self.shop, self.value, self.deal = cache(self.shop), cache(self.value), cache(self.deal)
        nothing, taken = (0,) * len(self.targets), tuple(target.taken for target in self.targets)
        self.start = State(1, self.gold, self.level, self.xp, nothing, taken)
        self.seen = set()

    def chance(self):
        return self.shop(self.start)

    def deal(self, level, gold, bought, taken):
        targets = [
            SimpleNamespace(cost=t.cost, price=t.price, need=t.need - n, owned=t.owned + n, taken=gone)
            for t, n, gone in zip(self.targets, bought, taken, strict=True)
        ]
        dealt = self.shop_model == "dealt"
        return endings(self.no_rerolls, level, targets, self.others_taken, dealt, gold=gold, free_shops=1)

    def shop(self, state):
        purse = min(state.gold, sum(target.need * target.price for target in self.targets))
        total = Fraction(0)
        for (more, left), chance in self.deal(state.level, purse, state.bought, state.taken).items():
            bought = tuple(map(sum, zip(state.bought, more, strict=True)))
            total += chance * self.value(state._replace(gold=state.gold - purse + left, bought=bought))
        return total

    def value(self, state):
        self.seen.add(state)
        if self.habit:
            return self.after(self.habit(self, state), state)
        return max(self.options(state).values())

    def options(self, state):
        allowed = {
            "save": True,
            "roll": state.gold >= self.rules.reroll_cost,
            "level": state.gold >= self.rules.xp_price and state.level in self.rules.xp_to_next,
        }
        return {action: self.after(action, state) for action in allowed if allowed[action]}

    def after(self, action, state):
        if action == "roll":
            return self.shop(state._replace(gold=state.gold - self.rules.reroll_cost))
        if action == "level":
            return self.value(self.buy_xp(state))
        if state.round < self.rounds:
            return self.shop(self.new_round(state))
        return Fraction(not self.prices(state) and state.gold >= self.reserve)

    def prices(self, state):
        """Of the targets that are not complete."""
        return [t.price for t, n in zip(self.targets, state.bought, strict=True) if n < t.need]

    def buy_xp(self, state):
        return self.gain(state._replace(gold=state.gold - self.rules.xp_price), self.rules.xp_per_purchase)

    def gain(self, state, points):
        level, xp = state.level, state.xp
        for _ in range(points):
            xp += level in self.rules.xp_to_next
            if xp == self.rules.xp_to_next.get(level):
                level, xp = level + 1, 0
        return state._replace(level=level, xp=xp)

    def new_round(self, state):
        rules = self.rules
        gold = state.gold + (rules.win_gold if self.wins else 0)
        gold += min(gold // rules.interest_step, rules.interest_cap) + rules.income
        if self.streak is not None:
            length = self.streak + state.round - 1
            gold += max([0, *(pay for least, pay in rules.streak_gold.items() if length >= least)])
        wishes = self.rivals.get(state.round + 1, [0] * len(self.targets))
        taken = tuple(
            min(gone + wish, rules.copies[t.cost] - t.owned - n)
            for t, n, gone, wish in zip(self.targets, state.bought, state.taken, wishes, strict=True)
        )
        return self.gain(state._replace(round=state.round + 1, gold=gold, taken=taken), rules.xp_per_round)


def obey(search, state, goal, floor):
    """The action of a player who is to reach `goal`, a level and XP, and then roll down to `floor`."""
    if not search.prices(state):
        return "save"
    keep, levelled = search.reserve + max(search.prices(state)), state
    while (levelled.level, levelled.xp) < goal:
        levelled = search.buy_xp(levelled)
    if levelled != state and levelled.gold >= keep:
        return "level"
    if floor is None or (levelled != state and state.round < search.rounds):
        return "save"
    return "roll" if state.gold - search.rules.reroll_cost >= max(floor, keep) else "save"


def habit(name):
    """A habit as the guide describes it."""

    def act(search, state):
        last, goal = state.round == search.rounds, (0, 0)
        if name == "level, then roll":
            goal = (search.level + 1, 0)
        if name == "save, then level and roll" and last:
            goal = (search.gain(search.start, (search.rounds - 1) * search.rules.xp_per_round).level + 1, 0)
        if last or name in ("roll now", "level, then roll"):
            return obey(search, state, goal, 0)
        return obey(search, state, goal, int(name.split()[-1]) if name.startswith("slow") else None)

    return act


def reader(advice):
    """A player who has only the sentences."""
    steps, goal = {}, (0, 0)
    for line in advice:
        first, last = re.match(r"Rounds? (\d+)-?(\d*)", line).groups()
        if found := re.search(r"level to (\d+)", line):
            goal = (int(found[1]), 0)
        if found := re.search(r"up to (\d+)/\d+ at level (\d+)", line):
            goal = (int(found[2]), int(found[1]))
        floor = re.search(r"down to (\d+)", line)
        steps |= dict.fromkeys(range(int(first), int(last or first) + 1), (goal, floor and int(floor[1])))
    return lambda search, state: obey(search, state, *steps[state.round])
