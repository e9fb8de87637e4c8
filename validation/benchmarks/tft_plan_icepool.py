"""W5 in icepool, which makes no decisions: it gives each shop's odds, and a cached recursion chooses.

It is spared level 9, which is out of reach or useless here, and a game stops at the last copy.
"""

from fractions import Fraction
from functools import cache

import icepool

from validation.benchmarks.tft_icepool import CHAMPIONS, EACH, SLOTS, binomial

PRICE, REROLL, XP_TO_8 = 4, 2, 56
PERCENT = {7: 15, 8: 25}


def best_chance(rounds, need):
    @cache
    def finds(level, missing):
        deck = icepool.Deck({1: EACH[4] - need + missing, 0: EACH[4] * (CHAMPIONS[4] - 1)})
        by_slots = {0: 0} | {slots: deck.deal(slots).sum() for slots in range(1, SLOTS + 1)}
        found = binomial(SLOTS, PERCENT[level], 100).map(by_slots).clip(None, missing)
        return [(copies, Fraction(ways, found.denominator())) for copies, ways in found.items()]

    @cache
    def before_shop(later, gold, xp, missing):
        value = 0
        for copies, chance in finds(7 if xp < XP_TO_8 else 8, missing):
            copies = min(copies, gold // PRICE)
            value += chance * choosing(later, gold - PRICE * copies, xp, missing - copies)
        return value

    @cache
    def choosing(later, gold, xp, missing):
        if not missing:
            return 1
        paid = gold + min(gold // 10, 5) + 5
        return max(
            before_shop(later - 1, paid, min(xp + 2, XP_TO_8), missing) if later else 0,
            before_shop(later, gold - REROLL, xp, missing) if gold >= REROLL else 0,
            choosing(later, gold - 4, min(xp + 4, XP_TO_8), missing) if gold >= 4 and xp < XP_TO_8 else 0,
        )

    return before_shop(rounds - 1, 50, 20, need)
