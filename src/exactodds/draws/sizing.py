"""Deck-building questions: how many draw cards are enough, and how many core cards are too many."""

from dataclasses import replace
from typing import Any

from exactodds.core.errors import InputError
from exactodds.core.inputs import probability, whole
from exactodds.core.limits import LIMIT
from exactodds.core.rational import Probability
from exactodds.draws.deck import Deck
from exactodds.draws.game import Game, GameLike
from exactodds.draws.goal import GoalLike
from exactodds.draws.policy import MulliganLike
from exactodds.draws.setup import Setup
from exactodds.draws.solver import Solver, averaged, check_cost

_LARGEST_DECK = 250


class _Trials:
    """A run of questions about one turn that share a limit."""

    def __init__(self, deck: Deck, turn: int, limit: float) -> None:
        whole(deck.size, "size", most=_LARGEST_DECK)
        self._turn, self._limit, self._seconds = turn, limit, 0.0

    def chance(self, setup: Setup) -> Probability:
        solvers = [Solver(setup, seat, [setup.turn(self._turn)]) for seat in setup.seats]
        self._seconds += sum(solver.seconds for solver in solvers)
        check_cost(self._seconds, self._limit)
        return averaged([solver.odds() for solver in solvers])[0]


def draw_cards_needed(
    deck: Deck,
    goal: GoalLike,
    *,
    turn: int,
    cost: int,
    draws: int,
    confidence: Any = "50%",
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: MulliganLike = None,
    life_tap: bool = False,
    limit: float = LIMIT,
) -> int | None:
    """The fewest copies of a new draw card that give the goal this chance by `turn`; None if none do.

    The card has this `cost` and `draws` this many. Each copy takes the place of a card that makes no
    difference to the question.

    >>> deck = Deck({"a": 2, "b": 2, "c": 2, "d": 2}, size=30)
    >>> draw_cards_needed(deck, "a, b, c, d", turn=10, cost=3, draws=2)
    4
    """
    chances = draw_card_odds(
        Setup(deck, goal, game, first, mulligan, life_tap), turn, cost, draws, confidence, limit
    )
    return len(chances) - 1 if chances[-1] >= probability(confidence, "confidence") else None


def draw_card_odds(
    setup: Setup, turn: int, cost: int, draws: int, confidence: Any, limit: float
) -> list[Probability]:
    """The chance with 0, 1, ... new draw cards, until there are enough or no more fit."""
    cost, draws = whole(cost, "cost", most=999), whole(draws, "draws", least=1, most=999)
    wanted, trials = probability(confidence, "confidence"), _Trials(setup.deck, turn, limit)
    deck, name = setup.deck, _unused(setup.deck, "new draw card")
    spare = [card for card in setup.kinds.members[setup.kinds.blank] if card not in deck.quests]
    cards = {**deck.cards, **dict.fromkeys(spare, 0)}
    # Groups by cost would take the new card in, so their members are fixed first.
    groups = {**deck.groups, **setup.kinds.groups()}
    costs, drawing = {**deck.costs, name: cost}, {**deck.draws, name: draws}
    chances = [trials.chance(setup)]
    while chances[-1] < wanted and sum(cards.values()) + len(chances) <= deck.size:
        changed = replace(
            deck, cards={**cards, name: len(chances)}, groups=groups, costs=costs, draws=drawing
        )
        chances.append(trials.chance(setup.with_deck(changed)))
    return chances


def core_cards_affordable(
    deck: Deck | None = None,
    *,
    turn: int,
    copies: int = 2,
    confidence: Any = "50%",
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: str | None = None,
    life_tap: bool = False,
    limit: float = LIMIT,
) -> int:
    """The most pieces, of `copies` each, that are all seen by `turn` with at least this chance.

    `deck` gives the size, the draw cards and the Quests; pieces take the place of its other cards.
    Without it, the deck has the game's usual size and no draw cards.

    >>> core_cards_affordable(turn=15)
    4
    """
    chances = core_card_odds(deck, turn, copies, confidence, game, first, mulligan, life_tap, limit)
    wanted = probability(confidence, "confidence")
    return sum(chance >= wanted for chance in chances)


def core_card_odds(
    deck: Deck | None,
    turn: int,
    copies: int,
    confidence: Any,
    game: GameLike,
    first: bool | None,
    mulligan: str | None,
    life_tap: bool,
    limit: float,
) -> list[Probability]:
    """The chance of 1, 2, ... pieces, up to the first number that is too many or the last that fits."""
    game = Game.load(game)
    deck = Deck({}, size=game.deck_size) if deck is None else deck
    if not isinstance(deck, Deck) or not (mulligan is None or isinstance(mulligan, str)):
        raise InputError(
            'Counting core cards takes a Deck and a mulligan by name, such as "needed" or "best".'
        )
    copies = whole(copies, "copies", least=1)
    wanted, trials = probability(confidence, "confidence"), _Trials(deck, turn, limit)
    chances: list[Probability] = []
    room = deck.size - sum(with_pieces(deck, 1, copies)[0].cards.values()) + copies
    while all(chance >= wanted for chance in chances[-1:]) and copies * (len(chances) + 1) <= room:
        pieces = with_pieces(deck, len(chances) + 1, copies)
        chances.append(trials.chance(Setup(*pieces, game, first, mulligan, life_tap)))
    return chances


def with_pieces(deck: Deck, count: int, copies: int) -> tuple[Deck, dict[str, int]]:
    """The deck's draw cards and Quests with `count` pieces, and the goal of one of each piece."""
    fixed = {card: n for card, n in deck.cards.items() if deck.draws.get(card) or card in deck.quests}
    costs, draws = (
        {card: n for card, n in table.items() if card in fixed} for table in (deck.costs, deck.draws)
    )
    pieces = [_unused(deck, f"piece {n + 1}") for n in range(count)]
    cards = {**fixed, **dict.fromkeys(pieces, whole(copies, "copies", least=1, most=deck.size))}
    return Deck(cards, size=deck.size, costs=costs, draws=draws, quests=deck.quests), dict.fromkeys(pieces, 1)


def _unused(deck: Deck, name: str) -> str:
    while name in deck.cards or name in deck.groups:
        name += "'"
    return name
