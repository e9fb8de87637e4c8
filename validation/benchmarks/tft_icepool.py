"""The roll-down workloads in icepool, given our shortcuts: alike targets share states, tiers take their slots
in turn, and gold only fixes the number of shops."""

from functools import cache

import icepool

EACH = {2: 22, 3: 18, 4: 12}
CHAMPIONS = {2: 13, 3: 13, 4: 11}
PERCENT = {2: 20, 3: 35, 4: 25}
SLOTS = 5


def binomial(slots, percent, out_of):
    return slots @ icepool.coin(percent // 5, out_of // 5)


def one_champion(cost, most, shops):
    rest = EACH[cost] * (CHAMPIONS[cost] - 1)
    showing = binomial(SLOTS, PERCENT[cost], 100)
    table = {}
    for have in range(most + 1):
        deck = icepool.Deck({0: rest, 1: EACH[cost] - have})
        found = showing.map({0: 0} | {m: deck.deal(m).sum() for m in range(1, SLOTS + 1)})
        table[have] = (found + have).clip(None, most).simplify()
    return icepool.Die([0]).map(table, repeat=shops).probabilities()


def holdings(groups, shops):
    """A die of nested pairs: (the first tier's sorted counts, the same for the tiers after it)."""

    @cache
    def dealt(tier, counts, slots):
        cost, _, need = groups[tier]
        cards = {place: EACH[cost] - have for place, have in enumerate(counts) if have < need}
        if not (slots and cards):
            return icepool.Die([counts])
        cards[len(counts)] = EACH[cost] * CHAMPIONS[cost] - sum(counts) - sum(cards.values())

        def keep(shown):
            return tuple(sorted(min(have + shown.count(place), need) for place, have in enumerate(counts)))

        return icepool.Deck(cards).deal(slots).expand().map(keep, star=False).simplify()

    @cache
    def shop(state, tier=0, slots=SLOTS):
        if not (state and slots):
            return icepool.Die([state])
        counts, later = state
        unclaimed = 100 - sum(PERCENT[cost] for cost, *_ in groups[:tier])
        split = binomial(slots, PERCENT[groups[tier][0]], unclaimed)
        return split.map(
            lambda m: icepool.tupleize(dealt(tier, counts, m), shop(later, tier + 1, slots - m))
        ).simplify()

    nothing = ()
    for _, count, _ in groups[::-1]:
        nothing = ((0,) * count, nothing)
    return icepool.Die([nothing]).map(lambda state: shop(state), star=False, repeat=shops)


def completed(groups, shops):
    def done(state):
        total = 0
        for *_, need in groups:
            counts, state = state
            total += counts.count(need)
        return total

    return holdings(groups, shops).map(done, star=False).probabilities()


def all_with_gold(groups, gold):
    everything = ()
    for _, count, need in groups[::-1]:
        everything = ((need,) * count, everything)
    shops = (gold - sum(cost * count * need for cost, count, need in groups)) // 2
    return [holdings(groups, shops).probability(everything)]
