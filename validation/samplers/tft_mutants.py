"""Players and savers who each get one rule wrong, as real simulators have."""

from validation.samplers.tft import OTHER, Player
from validation.samplers.tft_economy import Saver


class EndlessPool(Player):
    """Bought copies go back into the pool."""

    def buy(self, cost, unit):
        super().buy(cost, unit)
        self.bags[cost].append(unit)


class TierNeverShrinks(Player):
    """A bought copy leaves, but its tier's total stays the same."""

    def buy(self, cost, unit):
        super().buy(cost, unit)
        self.bags[cost].append(OTHER)


class DepletesBetweenShops(Player):
    """Every slot of a shop draws from the pool as it stood when the shop opened."""

    def deal(self, slots):
        costs = [self.spin() for _ in range(slots)]
        shop = [(cost, self.rng.choice(self.bags[cost])) for cost in costs if self.bags[cost]]
        return [(cost, unit) for cost, unit in shop if self._take(cost, unit)]

    def _take(self, cost, unit):
        present = unit in self.bags[cost]
        if present:
            self.bags[cost].remove(unit)
        return present


class LevelTooLow(Player):
    """The odds table is read one row too early."""

    def spin(self):
        return self.rng.choice(self.lobby.wheels[self.level - 1])


class OddsOnePointLow(Player):
    """One point of the 3-costs' share goes to the 2-costs."""

    def spin(self):
        wheel, place = self.lobby.wheels[self.level], int(self.rng.random() * 100)
        return 2 if wheel[place] == 3 != wheel[place - 1] else wheel[place]


class RespinsEmptyTier(Player):
    """A slot whose tier is empty picks another cost."""

    def spin(self):
        while not self.bags[cost := super().spin()]:
            pass
        return cost


class FreeUnits(Player):
    """Only rerolls cost gold."""

    def price(self, cost, unit):
        return 0


class CheapestFirst(Player):
    """A shop is bought in order of cost."""

    def buy_from(self, shop):
        super().buy_from(sorted(shop))


class RollsOnCredit(Player):
    """One gold buys a reroll."""

    def can_reroll(self):
        return self.gold > 0


class BuysPastTheNeed(Player):
    """Spare copies are bought too."""

    def wants(self, unit):
        return True


class InterestAfterIncome(Saver):
    """The round's income earns interest at once."""

    def get_paid(self):
        self.gold += self.income()
        self.gold += self.interest()


class UncappedInterest(Saver):
    """Interest has no limit."""

    def interest(self):
        return self.gold // self.rules.interest_step


class SpareXpLost(Saver):
    """XP past a level does not carry over."""

    def gain_xp(self, points):
        super().gain_xp(min(points, self.rules.xp_to_next.get(self.level, 0) - self.xp))
