"""A Teamfight Tactics player's gold and XP, one coin and one point at a time."""

from copy import copy
from dataclasses import dataclass

from exactodds.tft import Rules


@dataclass
class Saver:
    """A player who spends on nothing but XP. `stage` is the current round, if it is an early one."""

    rules: Rules
    gold: int
    level: int = 1
    xp: int = 0
    streak: int | None = None
    wins: bool = False
    stage: str | None = None

    def new_round(self) -> None:
        if self.wins:
            self.gold += self.rules.win_gold
        self.get_paid()
        if self.streak is not None:
            self.gold += self.streak_gold()
            self.streak += 1
        self.gain_xp(self.rules.xp_per_round)

    def get_paid(self) -> None:
        self.gold += self.interest()
        self.gold += self.income()

    def interest(self) -> int:
        piles = range(1, self.rules.interest_cap + 1)
        return sum(self.gold >= pile * self.rules.interest_step for pile in piles)

    def income(self) -> int:
        later = [stage for stage in self.rules.early_income if self.stage and stage > self.stage]
        self.stage = later[0] if later else None
        return self.rules.early_income[later[0]] if later else self.rules.income

    def streak_gold(self) -> int:
        return max(
            (gold for least, gold in self.rules.streak_gold.items() if self.streak >= least), default=0
        )

    def gain_xp(self, points: int) -> None:
        for _ in range(points):
            if self.level in self.rules.xp_to_next:
                self.xp += 1
                if self.xp == self.rules.xp_to_next[self.level]:
                    self.level, self.xp = self.level + 1, 0

    def gold_after_levelling(self, to: int) -> int:
        """What would be left, or owed, after pressing the XP button until this level."""
        buyer = copy(self)
        while buyer.level < to:
            buyer.gold -= self.rules.xp_price
            buyer.gain_xp(self.rules.xp_per_purchase)
        return buyer.gold
