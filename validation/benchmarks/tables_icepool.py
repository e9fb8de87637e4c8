"""W2 in icepool, given our shortcuts: one pass for every shop count and threshold, and no reducing.

Levels that have the same odds for a cost also share their pass here.
"""

from functools import cache

import icepool


def grid(odds, each, champions, taken, shops, most):
    """A list of (weight, total) for each level, cost that the level shows, and number of copies taken."""

    @cache
    def dealt(mine, rest, slots):
        return icepool.Deck({0: rest, 1: mine}).deal(slots).sum() if mine and slots else icepool.Die([0])

    @cache
    def one_pass(percent, cost, out):
        left, rest = each[cost] - out, each[cost] * (champions[cost] - 1)
        showing = 5 @ icepool.coin(percent, 100).simplify()
        step = {}
        for have in range(min(most, left) + 1):
            found = showing.map({slots: dealt(left - have, rest, slots) for slots in range(6)})
            step[have] = (found + have).clip(None, most).simplify()
        held, cells = icepool.Die([0]), []
        for _ in range(shops):
            held = held.map(step)
            cells += [(held.quantity(">=", need), held.denominator()) for need in range(1, most + 1)]
        return cells

    shown = [(percent, cost) for row in odds for cost, percent in row.items() if percent]
    return [one_pass(percent, cost, out) for percent, cost in shown for out in range(taken + 1)]
