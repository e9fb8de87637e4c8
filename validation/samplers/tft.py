"""Teamfight Tactics with physical units: five bags, a shop, a bench and a purse.

Each rule is one small method, so that a mutant can get exactly one of them wrong.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

COSTS = (1, 2, 3, 4, 5)
OTHER = -1  # A unit is the index of the target that it is a copy of, or OTHER.


@dataclass(frozen=True)
class Wanted:
    """A champion that the player is after."""

    cost: int
    need: int
    owned: int = 0
    taken: int = 0
    price: int | None = None


@dataclass(frozen=True, kw_only=True)
class Lobby:
    """The numbers of a game as the player sits down to roll. Odds are percentages by level."""

    copies: Sequence[int]
    champions: Sequence[int]
    odds: Mapping[int, Sequence[int]]
    level: int
    wanted: Sequence[Wanted] = ()
    others_taken: Mapping[int, int] = field(default_factory=dict)
    shop_size: int = 5
    reroll_cost: int = 2
    shop_model: str = "dealt"
    name: str = ""

    @cached_property
    def bags(self) -> dict[int, list[int]]:
        """Every unit left in the pool, by cost."""
        bags = {}
        for cost, copies, champions in zip(COSTS, self.copies, self.champions, strict=True):
            bag = [OTHER] * (copies * champions - self.others_taken.get(cost, 0))
            for unit, target in enumerate(self.wanted):
                if target.cost == cost:
                    for _ in range(copies):
                        bag.remove(OTHER)
                    bag += [unit] * (copies - target.owned - target.taken)
            bags[cost] = bag
        return bags

    @cached_property
    def wheels(self) -> dict[int, list[int]]:
        """For each level, a wheel of a hundred costs to spin."""
        return {
            level: [cost for cost, percent in zip(COSTS, row, strict=True) for _ in range(percent)]
            for level, row in self.odds.items()
        }


class Player:
    """One player's roll-down. Without `gold`, everything is free."""

    def __init__(self, lobby: Lobby, rng: Random, gold: float = float("inf")) -> None:
        self.lobby, self.rng, self.gold = lobby, rng, gold
        self.level = lobby.level
        self.bags = {cost: bag.copy() for cost, bag in lobby.bags.items()}
        self.bought = [0] * len(lobby.wanted)
        self.shops_seen = 0
        self.spent = 0

    def roll_shops(self, shops: int) -> "Player":
        """See this many shops."""
        for _ in range(shops):
            self.see_shop()
        return self

    def roll_gold(self, free_shops: int = 0, until: int | None = None) -> "Player":
        """See the free shops, then reroll until the gold runs out or all (or `until`) are complete."""
        self.roll_shops(free_shops)
        while self.can_reroll() and self.completed() < (until or len(self.bought)):
            self.pay(self.lobby.reroll_cost)
            self.see_shop()
        return self

    def completed(self) -> int:
        """How many targets need no more copies."""
        return sum(n >= target.need for n, target in zip(self.bought, self.lobby.wanted, strict=True))

    def see_shop(self) -> list[tuple[int, int]]:
        """Deal a shop, buy what is wanted and put the rest back. Returns what was on display."""
        self.shops_seen += 1
        if self.lobby.shop_model == "dealt":
            shop = self.deal(self.lobby.shop_size)
            self.buy_from(shop)
            return shop
        shop = []
        for _ in range(self.lobby.shop_size):
            slot = self.deal(1)
            self.buy_from(slot)
            shop += slot
        return shop

    def deal(self, slots: int) -> list[tuple[int, int]]:
        """Take a unit from the pool for each slot, as (cost, unit). An empty bag fills no slot."""
        shop = []
        for _ in range(slots):
            cost = self.spin()
            if bag := self.bags[cost]:
                shop.append((cost, bag.pop(int(self.rng.random() * len(bag)))))
        return shop

    def spin(self) -> int:
        return self.lobby.wheels[self.level][int(self.rng.random() * 100)]

    def buy_from(self, shop: list[tuple[int, int]]) -> None:
        for cost, unit in shop:
            if unit != OTHER and self.wants(unit) and self.gold >= self.price(cost, unit):
                self.buy(cost, unit)
            else:
                self.bags[cost].append(unit)

    def wants(self, unit: int) -> bool:
        return self.bought[unit] < self.lobby.wanted[unit].need

    def price(self, cost: int, unit: int) -> int:
        return self.lobby.wanted[unit].price or cost

    def can_reroll(self) -> bool:
        return self.gold >= self.lobby.reroll_cost

    def buy(self, cost: int, unit: int) -> None:
        self.pay(self.price(cost, unit))
        self.bought[unit] += 1

    def pay(self, gold: int) -> None:
        self.gold -= gold
        self.spent += gold
