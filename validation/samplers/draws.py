"""A player with a physical deck of cards. Nothing here comes from exactodds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True, kw_only=True)
class Seat:
    """The cards, and the rules for one player. In questions about curves a card is its cost."""

    cards: Sequence
    hand: int
    draws_on_turn_one: bool = True
    cantrips: Mapping = field(default_factory=dict)  # name: (cost, cards drawn)
    quests: Sequence = ()
    life_tap: bool = False
    coin: bool = False


class Player:
    """Shuffles and deals. `seen` is every card that was kept or drawn."""

    def __init__(self, seat: Seat, rng: Random) -> None:
        self.seat, self.rng, self.turn, self.coin = seat, rng, 0, seat.coin
        self.deal(self.hand_size())

    def hand_size(self) -> int:
        return self.seat.hand

    def deal(self, size: int) -> None:
        self.library = list(self.seat.cards)
        self.hand, self.seen = [], []
        for quest in self.seat.quests:
            self.library.remove(quest)
        self.rng.shuffle(self.library)
        self.library += self.seat.quests
        self.draw(size)

    def draw(self, cards: int) -> None:
        for _ in range(cards):
            if self.library:
                self.hand.append(self.library.pop())
                self.seen.append(self.hand[-1])

    def give_up(self, kept: Sequence) -> list:
        """Hold only these cards, and return the others."""
        others = list(self.hand)
        for card in kept:
            others.remove(card)
        self.hand, self.seen = list(kept), list(kept)
        return others

    def shuffle_in(self, cards: Sequence) -> None:
        self.library += cards
        self.rng.shuffle(self.library)

    def replace(self, kept: Sequence) -> None:
        thrown = self.give_up(kept)
        self.draw(len(thrown))
        self.shuffle_in(thrown)

    def look_ahead(self, rank: Callable) -> None:
        size = len(self.hand)
        self.draw(size)
        self.shuffle_in(self.give_up(sorted(self.hand, key=rank)[:size]))

    def london(self, choose: Callable[[list, int], Sequence | None]) -> None:
        """Redraw until `choose(hand, mulligans taken)` names the cards to keep."""
        taken = 0
        while (kept := choose(self.hand, taken)) is None:
            taken += 1
            self.deal(self.hand_size())
        self.bottom(self.give_up(kept))

    def bottom(self, cards: list) -> None:
        self.library[:0] = cards

    def start_turn(self) -> int:
        """Draw for the turn, and return its mana."""
        self.turn += 1
        if self.turn > 1 or self.seat.draws_on_turn_one:
            self.draw(1)
        return min(self.turn, 10)

    def price(self, card: str) -> int:
        return self.seat.cantrips[card][0]

    def take_turn(self) -> None:
        mana, can_tap, cantrips = self.start_turn(), self.seat.life_tap, self.seat.cantrips
        while True:
            affordable = [card for card in self.hand if card in cantrips and self.price(card) <= mana]
            if affordable:
                card = min(affordable, key=lambda card: (cantrips[card][0], -cantrips[card][1]))
                self.hand.remove(card)
                mana -= self.price(card)
                self.draw(cantrips[card][1])
            elif can_tap and mana >= 2:
                mana, can_tap = mana - 2, False
                self.draw(1)
            else:
                return

    def history(self, last: int) -> list[list]:
        """The cards seen by the end of each turn from now to `last`."""
        seen = [list(self.seen)]
        while self.turn < last:
            self.take_turn()
            seen.append(list(self.seen))
        return seen

    def play_one(self) -> bool:
        """Take a turn with one play, if there is any."""
        mana = self.start_turn()
        if self.coin and min(self.hand) == mana + 1:
            self.coin, mana = False, mana + 1
        affordable = [cost for cost in self.hand if cost <= mana]
        if affordable:
            self.spend([self.rng.choice(affordable)])
        return bool(affordable)

    def play_most(self) -> int:
        """Take a turn that spends as much as it can, and return that."""
        mana = self.start_turn()
        plays = [[]]
        for cost in sorted(self.hand, reverse=True):
            plays += [[*play, cost] for play in plays if sum(play) + cost <= mana + self.coin]
        plain = max((play for play in plays if sum(play) <= mana), key=lambda play: (sum(play), play))
        coined = max(plays, key=lambda play: (sum(play), play))
        if sum(coined) > sum(plain):
            self.coin, plain = False, coined
        self.spend(plain)
        return sum(plain)

    def spend(self, cards: list) -> None:
        for card in cards:
            self.hand.remove(card)


class ReplacedCardReturnsAtOnce(Player):
    def replace(self, kept: Sequence) -> None:
        thrown = self.give_up(kept)
        self.shuffle_in(thrown)
        self.draw(len(thrown))


class ReplacedCardsAreLost(Player):
    def shuffle_in(self, cards: Sequence) -> None:
        pass


class HandTooLarge(Player):
    def hand_size(self) -> int:
        return self.seat.hand + 1


class NoFirstDraw(Player):
    def start_turn(self) -> int:
        if self.turn:
            return super().start_turn()
        self.turn = 1
        return 1


class BottomIsShuffledIn(Player):
    def bottom(self, cards: list) -> None:
        self.shuffle_in(cards)


class DrawCardsAreFree(Player):
    def price(self, card: str) -> int:
        return 0


class PlayedCardsStayInHand(Player):
    def spend(self, cards: list) -> None:
        pass


class NoCoin(Player):
    def __init__(self, seat: Seat, rng: Random) -> None:
        super().__init__(seat, rng)
        self.coin = False
