"""A Teamfight Tactics player who plays round after round, with physical units and a coin-by-coin purse."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from exactodds.tft import Rules
from validation.samplers.tft import Lobby, Player
from validation.samplers.tft_economy import Saver


@dataclass(frozen=True, kw_only=True)
class Match:
    """A lobby, and the rounds ahead. `rivals` maps a round to the copies of each target that they take."""

    lobby: Lobby
    rules: Rules
    xp: int
    gold: int
    rounds: int
    streak: int | None = None
    reserve: int = 0
    rivals: Mapping[int, Sequence[int]] = field(default_factory=dict)


class Planner(Player):
    """Does whatever `decide(self)` says: "save", "roll" or "level"."""

    def __init__(self, match: Match, rng: Random) -> None:
        super().__init__(match.lobby, rng, match.gold)
        self.match, self.round, self.xp, self.streak = match, 1, match.xp, match.streak

    def play(self, decide: Callable[["Planner"], str], *, shop_seen: bool = False) -> bool:
        """Whether the last round ends with every target complete and the reserve in hand."""
        if not shop_seen:
            self.see_shop()
        while True:
            action = decide(self) if self.prices() else "save"
            if action == "roll":
                self.pay(self.lobby.reroll_cost)
                self.see_shop()
            elif action == "level":
                self.buy_xp()
            elif self.round < self.match.rounds:
                self.new_round()
            else:
                return not self.prices() and self.gold >= self.match.reserve

    def pay(self, gold: int) -> None:
        assert gold <= self.gold, "the plan spends gold that the player does not have"
        super().pay(gold)

    def prices(self) -> list[int]:
        """Of the targets that still need a copy."""
        return [
            self.price(each.cost, unit) for unit, each in enumerate(self.lobby.wanted) if self.wants(unit)
        ]

    def books(self) -> Saver:
        return Saver(self.match.rules, self.gold, self.level, self.xp, self.streak)

    def buy_xp(self) -> None:
        self.pay(self.match.rules.xp_price)
        books = self.books()
        books.gain_xp(self.match.rules.xp_per_purchase)
        self.level, self.xp = books.level, books.xp

    def new_round(self) -> None:
        self.round += 1
        self.get_paid()
        self.lose_copies()
        self.free_shop()

    def get_paid(self) -> None:
        books = self.books()
        books.new_round()
        self.gold, self.level, self.xp, self.streak = books.gold, books.level, books.xp, books.streak

    def lose_copies(self) -> None:
        for unit, copies in enumerate(self.match.rivals.get(self.round, ())):
            bag = self.bags[self.lobby.wanted[unit].cost]
            for _ in range(min(copies, bag.count(unit))):
                bag.remove(unit)

    def free_shop(self) -> None:
        self.see_shop()

    def obey(self, goal: tuple[int, int], floor: int | None) -> str:
        """Buy XP up to `goal`, a level and XP, if all of it can be paid for; then roll down to `floor`."""
        keep, books = self.match.reserve + max(self.prices()), self.books()
        while (books.level, books.xp) < goal:
            books.gold -= books.rules.xp_price
            books.gain_xp(books.rules.xp_per_purchase)
        if books.gold < self.gold:
            if books.gold >= keep:
                return "level"
            if self.round < self.match.rounds:
                return "save"
        return (
            "roll" if floor is not None and self.gold - self.lobby.reroll_cost >= max(floor, keep) else "save"
        )


def slow_roll(player: Planner) -> str:
    """Down to 50 gold each round, and all the way in the last."""
    return player.obey((0, 0), 0 if player.round == player.match.rounds else 50)


def level_then_roll(player: Planner) -> str:
    """One level up as soon as it can be paid for, and then all the way down each round."""
    return player.obey((player.lobby.level + 1, 0), 0)


def reading(advice: Sequence[str]) -> Callable[[Planner], str]:
    """The decisions of a player who has only these sentences."""
    goals, floors = [(0, 0)], [None]
    for sentence in advice:
        when, what = sentence.split(":")
        goal = goals[-1]
        if "level to" in what or "XP" in what:
            xp = re.search(r"(\d+)/", what)
            goal = int(re.findall(r"level (?:to )?(\d+)", what)[0]), int(xp[1]) if xp else 0
        floor = int(what.split()[-1].rstrip(".")) if "roll" in what else None
        more = int(re.findall(r"\d+", when)[-1]) + 1 - len(goals)
        goals, floors = goals + [goal] * more, floors + [floor] * more
    return lambda player: player.obey(goals[player.round], floors[player.round])
