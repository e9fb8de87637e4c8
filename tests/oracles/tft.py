"""A roll-down by literal enumeration: every slot, every cost, every champion in the pool."""

from collections import defaultdict
from fractions import Fraction


def endings(rules, level, targets, others_taken, dealt, *, shops=None, gold=None, free_shops=0):
    """The chance of each (copies bought of each target, gold left). Gold is None when only shops count."""
    pool = {}  # (cost, the target's place or "other"): copies
    for cost in rules.copies:
        mine = [i for i, target in enumerate(targets) if target.cost == cost]
        pool[cost, "other"] = (rules.champions[cost] - len(mine)) * rules.copies[cost] - others_taken.get(
            cost, 0
        )
        pool.update({(cost, i): rules.copies[cost] - targets[i].owned - targets[i].taken for i in mine})

    def one_slot(states):
        after = defaultdict(Fraction)
        for (bought, purse, on_display), p in states.items():
            for cost, odds in rules.odds[level].items():
                left = {
                    unit: copies - (0 if unit[1] == "other" else bought[unit[1]]) - on_display.count(unit)
                    for unit, copies in pool.items()
                    if unit[0] == cost
                }
                if odds and not sum(left.values()):
                    after[bought, purse, on_display] += p * Fraction(odds)
                for unit, copies in left.items():
                    if not (odds and copies):
                        continue
                    q, i = p * Fraction(odds) * Fraction(copies, sum(left.values())), unit[1]
                    if (
                        i != "other"
                        and bought[i] < targets[i].need
                        and (purse is None or purse >= targets[i].price)
                    ):
                        more = tuple(n + (j == i) for j, n in enumerate(bought))
                        after[more, None if purse is None else purse - targets[i].price, on_display] += q
                    else:
                        after[
                            bought, purse, tuple(sorted((*on_display, unit), key=str)) if dealt else ()
                        ] += q
        return after

    final, rolling, seen = defaultdict(Fraction), {((0,) * len(targets), gold): Fraction(1)}, 0
    while rolling:
        states = defaultdict(Fraction)
        for (bought, purse), p in rolling.items():
            fee = 0 if gold is None or seen < free_shops else rules.reroll_cost
            complete = all(n >= target.need for n, target in zip(bought, targets, strict=True))
            if complete or (seen == shops if gold is None else purse < fee):
                final[bought, purse] += p
            else:
                states[bought, None if gold is None else purse - fee, ()] += p
        for _ in range(rules.shop_size):
            states = one_slot(states)
        rolling, seen = defaultdict(Fraction), seen + 1
        for (bought, purse, _), p in states.items():
            rolling[bought, purse] += p
    return dict(final)


def marginal(chances, key):
    totals = defaultdict(Fraction)
    for outcome, p in chances.items():
        totals[key(*outcome)] += p
    return dict(totals)
