"""The card-draw conformance suite. An outcome is the wanted cards seen and kept by the end of a turn."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from exactodds import Distribution, draws
from exactodds.core.urns import hands
from exactodds.reference.kit import Suite


class Card(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Identical cards. The rest of the deck is blanks, which are never kept."""

    copies: int
    wanted: bool = False
    keep: int = 0
    cost: int = 0
    draws: int = 0
    quest: bool = False


class Question(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One player's game with all its numbers."""

    size: int
    cards: Annotated[list[Card], msgspec.Meta(max_length=8)]
    hand: Annotated[int, msgspec.Meta(ge=1, le=8)]
    mulligan: Literal["none", "replace", "london"]
    redraws: int = 0
    until: int = 1
    draws_on_turn_one: bool
    life_tap: bool = False
    turn: int


def _deck(question: Question) -> draws.Deck:
    cards = {f"card {place}": card for place, card in enumerate(question.cards)}
    return draws.Deck(
        {name: card.copies for name, card in cards.items()},
        size=question.size,
        costs={name: card.cost for name, card in cards.items()},
        draws={name: card.draws for name, card in cards.items()},
        groups={"wanted": [name for name, card in cards.items() if card.wanted]},
        quests=[name for name, card in cards.items() if card.quest],
    )


def seen(question: Question, position: draws.Position | None = None) -> Distribution[int]:
    """The exact answer, from the start of the game or from a hand that is given."""
    deck = _deck(question)
    game = draws.Game(
        hand_first=0 if position else question.hand,
        mulligan=question.mulligan,
        first_player_draws=question.draws_on_turn_one,
    )
    mulligan = {
        "replace": {name: card.keep for name, card in zip(deck.cards, question.cards, strict=True)},
        "london": draws.Redraw(draws.at_least(question.until, "wanted"), times=question.redraws),
    }.get("none" if position else question.mulligan)
    play = {"turn": question.turn, "life_tap": question.life_tap, "position": position}
    return draws.copies(deck, "wanted", game=game, mulligan=mulligan, **play)  # type: ignore[arg-type]


def _hearthstone(*cards: Card, size: int = 30, hand: int = 3, turn: int, life_tap: bool = False) -> Question:
    return Question(
        size=size,
        cards=list(cards),
        hand=hand,
        mulligan="replace",
        draws_on_turn_one=True,
        turn=turn,
        life_tap=life_tap,
    )


def _cases() -> dict[str, tuple[str, Question]]:
    def wanted(copies: int, keep: int | None = None) -> Card:
        return Card(copies, wanted=True, keep=copies if keep is None else keep)

    return {
        "no-mulligan": (
            "The size of the hand, and no draw on the first turn.",
            Question(size=40, cards=[wanted(9)], hand=5, mulligan="none", draws_on_turn_one=False, turn=2),
        ),
        "hard-mulligan": (
            "Replace all but one card's copies, then draw on every turn.",
            _hearthstone(wanted(2), hand=4, turn=3),
        ),
        "small-deck": (
            "So few cards that it shows if a replaced card can be its own replacement.",
            _hearthstone(wanted(2), size=10, hand=4, turn=0),
        ),
        "shuffled-back": (
            "Spare copies are replaced and can be drawn again; another kept card holds its place.",
            _hearthstone(wanted(5, keep=1), Card(4, keep=4), size=16, hand=4, turn=5),
        ),
        "quest": (
            "A Quest takes one place in every opening hand.",
            _hearthstone(wanted(4), Card(1, keep=1, quest=True), turn=1),
        ),
        "draw-cards": (
            "Draw cards cost mana, and can find more draw cards.",
            _hearthstone(wanted(6), Card(6, cost=3, draws=2), Card(4, cost=1, draws=1), turn=4),
        ),
        "life-tap": (
            "Life Tap takes only the mana that draw cards leave.",
            _hearthstone(wanted(6), Card(6, cost=2, draws=2), turn=4, life_tap=True),
        ),
        "london": (
            "Each mulligan deals a full hand, and cards on the bottom are not drawn.",
            Question(
                size=16,
                cards=[wanted(4)],
                hand=7,
                mulligan="london",
                redraws=3,
                until=3,
                draws_on_turn_one=False,
                turn=5,
            ),
        ),
    }


_Cards = tuple[int, ...]
_Starts = Iterator[tuple[_Cards, _Cards, Fraction]]
"""The hand after the mulligan, the cards that are neither there nor in the library, and their chance."""


def _deal(pile: _Cards, size: int) -> Iterator[tuple[_Cards, Fraction]]:
    return ((hand, Fraction(ways, comb(sum(pile), size))) for hand, ways in hands(pile, size))


def _sum(cards: _Cards, others: _Cards, sign: int = 1) -> _Cards:
    return tuple(a + sign * b for a, b in zip(cards, others, strict=True))


def _piles(question: Question) -> tuple[_Cards, _Cards]:
    """The whole deck with its blanks last, and its Quests."""
    copies = [card.copies for card in question.cards]
    return (*copies, question.size - sum(copies)), (
        *(int(card.quest and card.copies > 0) for card in question.cards),
        0,
    )


def _misreplaced(question: Question, *, at_once: bool) -> _Starts:
    """Replaced cards go back before their replacements are drawn, or else never."""
    deck, quests = _piles(question)
    for dealt, chance in _deal(_sum(deck, quests, -1), question.hand - sum(quests)):
        hand = _sum(dealt, quests)
        kept = (*(min(n, card.keep) for n, card in zip(hand, question.cards, strict=False)), 0)
        gone = (0,) * len(deck) if at_once else _sum(hand, kept, -1)
        for fresh, share in _deal(_sum(deck, kept if at_once else hand, -1), question.hand - sum(kept)):
            yield _sum(kept, fresh), gone, chance * share


def _misredrawn(question: Question, *, smaller: bool) -> _Starts:
    """Each mulligan deals a card fewer, or else its bottom cards are shuffled in."""
    deck, quests = _piles(question)
    wanted = [card.wanted for card in question.cards] + [False]
    reached, last = Fraction(1), min(question.redraws, question.hand - sum(quests))
    for taken in range(last + 1):
        stopped = Fraction(0)
        for dealt, chance in _deal(_sum(deck, quests, -1), question.hand - sum(quests) - taken * smaller):
            hand = list(_sum(dealt, quests))
            if (
                taken == last
                or sum(n for n, counts in zip(hand, wanted, strict=True) if counts) >= question.until
            ):
                while sum(hand) > question.hand - taken:
                    hand[min((kind for kind, n in enumerate(hand) if n), key=wanted.__getitem__)] -= 1
                stopped += chance
                yield tuple(hand), (0,) * len(deck), reached * chance
        reached *= 1 - stopped


def _from(mulligan: str, starts: Callable[[Question], _Starts]) -> Callable[[Question], Distribution[int]]:
    """The model in which games with this mulligan begin from these starts."""

    def model(question: Question) -> Distribution[int]:
        if question.mulligan != mulligan:
            return seen(question)
        merged: dict[tuple[_Cards, _Cards], Fraction] = Counter()  # type: ignore[assignment]
        for hand, gone, chance in starts(question):
            merged[hand, gone] += chance
        names = [*_deck(question).cards, "other"]
        outcomes: dict[int, Fraction] = Counter()  # type: ignore[assignment]
        for piles, chance in merged.items():
            held, lost = (dict(zip(names, cards, strict=True)) for cards in piles)
            for copies, share in seen(question, draws.Position(turn=0, hand=held, gone=lost)).items():
                outcomes[copies] += chance * Fraction(share.numerator, share.denominator)
        return Distribution(outcomes)

    return model


def _with_cards(question: Question, **changes: int) -> Distribution[int]:
    return seen(replace(question, cards=[replace(card, **changes) for card in question.cards]))


def _hand_off(question: Question, by: int) -> Distribution[int]:
    fits = 2 * (question.hand + by) <= question.size and question.hand + by >= sum(_piles(question)[1])
    return seen(replace(question, hand=question.hand + by * fits))


_WRONG_MODELS: dict[str, Callable[[Question], Distribution[int]]] = {
    "a replaced card can come straight back": _from("replace", lambda q: _misreplaced(q, at_once=True)),
    "replaced cards are never shuffled back": _from("replace", lambda q: _misreplaced(q, at_once=False)),
    "a London mulligan deals one card fewer": _from("london", lambda q: _misredrawn(q, smaller=True)),
    "cards put on the bottom can be drawn": _from("london", lambda q: _misredrawn(q, smaller=False)),
    "there is no mulligan": lambda q: seen(replace(q, mulligan="none")),
    "the opening hand is one card too large": lambda q: _hand_off(q, 1),
    "the opening hand is one card too small": lambda q: _hand_off(q, -1),
    "no card is drawn on turn 1": lambda q: seen(replace(q, draws_on_turn_one=False)),
    "a card is always drawn on turn 1": lambda q: seen(replace(q, draws_on_turn_one=True)),
    "a Quest is dealt like any other card": lambda q: _with_cards(q, quest=False),
    "draw cards are free": lambda q: _with_cards(q, cost=0),
    "draw cards are never played": lambda q: _with_cards(q, draws=0),
    "Life Tap is left out": lambda q: seen(replace(q, life_tap=False)),
}

SUITE = Suite(Question, _cases, seen, _WRONG_MODELS)
