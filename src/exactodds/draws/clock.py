"""When cards are drawn: each turn's own draws, then draw cards and Life Tap as mana allows."""

from collections import defaultdict
from typing import NamedTuple

LIFE_TAP_COST = 2
NO_PLAYS = -1  # the mana of a turn on which not even a free card is played

Hand = tuple[int, ...]
"""Copies of each kind of card."""


class Cantrip(NamedTuple):
    """A card that draws cards."""

    cost: int
    draws: int


class Turn(NamedTuple):
    """The moment within a turn: cards still to draw, mana left, and whether Life Tap is unused."""

    owed: int
    mana: int
    tap: bool


class Clock(NamedTuple):
    """The turns from `now` on, and the kinds of card that draw, in the order they are played."""

    now: int
    turns: tuple[Turn, ...]
    cantrips: tuple[tuple[int, Cantrip], ...]

    def play(self, turn: Turn, held: Hand) -> tuple[Turn, Hand]:
        """The turn and the draw cards held after the next play; nothing is owed if there is none."""
        for slot, (_, card) in enumerate(self.cantrips):
            if held[slot] and card.cost <= turn.mana:
                return Turn(card.draws, turn.mana - card.cost, turn.tap), add(held, slot, -1)
        if turn.tap and turn.mana >= LIFE_TAP_COST:
            return Turn(1, turn.mana - LIFE_TAP_COST, False), held
        return turn, held

    def drawn(self, library: int) -> list[int]:
        """Cards drawn by the end of each turn if no draw card is played."""
        totals, total = [], 0
        for owed, mana, tap in self.turns:
            total += owed + (tap and mana >= LIFE_TAP_COST)
            totals.append(min(total, library))
        return totals

    def deepest(self, deck: Hand, library: int) -> int:
        """An upper bound on the cards drawn by the end of the last turn."""
        extra = sum(deck[kind] * card.draws for kind, card in self.cantrips)
        return min(library, self.drawn(library)[-1] + extra)

    def of_cantrips(self, cards: Hand) -> Hand:
        """The copies of each draw card among `cards`."""
        return tuple([cards[kind] for kind, _ in self.cantrips])

    def pace(self, held: Hand, hidden: Hand, plain: int) -> list[dict[tuple[int, int], int]]:
        """For each turn, ways to reach each (plain cards drawn, cards left in the library).

        The library holds the draw cards `hidden` and `plain` others. A way is an order of drawing
        in which the plain cards are not told apart.
        """
        rested = {(held, hidden, plain): 1}
        paces = []
        for start in self.turns:
            active = {(start, *state): ways for state, ways in rested.items()}
            rested = defaultdict(int)
            while active:
                following: dict[tuple[Turn, Hand, Hand, int], int] = defaultdict(int)
                for (turn, held, hidden, left), ways in active.items():
                    if not turn.owed:
                        turn, held = self.play(turn, held)
                    if not turn.owed or not (left or any(hidden)):
                        rested[held, hidden, left] += ways
                        continue
                    turn = Turn(turn.owed - 1, turn.mana, turn.tap)
                    if left:
                        following[turn, held, hidden, left - 1] += ways
                    for slot, copies in enumerate(hidden):
                        if copies:
                            state = turn, add(held, slot, 1), add(hidden, slot, -1), left
                            following[state] += ways * copies
                active = following
            pace: dict[tuple[int, int], int] = defaultdict(int)
            for (_, hidden, left), ways in rested.items():
                pace[plain - left, left + sum(hidden)] += ways
            paces.append(pace)
        return paces


def add(cards: Hand, kind: int, copies: int) -> Hand:
    """The cards with more, or fewer, copies of one kind."""
    return (*cards[:kind], cards[kind] + copies, *cards[kind + 1 :])
