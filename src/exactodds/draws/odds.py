"""The chance of a goal, the turn on which it is met, and the copies seen."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf

from exactodds.core.distribution import Distribution, tally
from exactodds.core.errors import InputError
from exactodds.core.limits import LIMIT
from exactodds.core.question import asked
from exactodds.core.rational import Probability
from exactodds.core.urns import hits
from exactodds.draws.deck import Deck
from exactodds.draws.game import Game, GameLike
from exactodds.draws.goal import Cards, GoalLike, at_least
from exactodds.draws.lookup import Lookup
from exactodds.draws.policy import MulliganLike, Redraw
from exactodds.draws.setup import Position, Setup
from exactodds.draws.solver import Solver, averaged, check_cost, mixed, solve, starts
from exactodds.draws.syntax import read_names


def chance(
    deck: Deck,
    goal: GoalLike,
    *,
    turn: int,
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: MulliganLike = None,
    life_tap: bool = False,
    position: Position | None = None,
    limit: float = LIMIT,
) -> Probability:
    """The chance that the cards seen and kept by the end of `turn` meet the goal.

    Turn 0 is the hand after the mulligan. `first=None` is a coin toss. `mulligan` is "none", "needed"
    (keep the copies that the goal needs), "best", "lookahead" (HearthScience's), a list of cards to keep,
    a mapping to the most copies to keep, or a `Redraw`. The default is "needed" where that is defined.

    >>> chance(Deck({"reno": 1}, size=30), {"reno": 1}, turn=0) == Fraction(1, 5)
    True
    """
    setup = Setup(deck, goal, game, first, mulligan, life_tap, position)
    turn = setup.turn(turn)
    return asked(solve(setup, [turn], limit)[0], setup.question("chance", turn=turn))


def by_turn(
    deck: Deck,
    goal: GoalLike,
    *,
    turn: int | None = None,
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: MulliganLike = None,
    life_tap: bool = False,
    position: Position | None = None,
    limit: float = LIMIT,
) -> Lookup[int, Probability]:
    """The `chance` on every turn up to `turn`, or until the deck is empty, as a mapping and a table.

    One mulligan serves them all: "best" is the best for `turn`, and among equals for the turns before it.

    >>> by_turn(Deck({"reno": 1}, size=30), "reno", turn=1)
    turn  chance
       0     20%
       1  22.96%
    """
    setup = Setup(deck, goal, game, first, mulligan, life_tap, position)
    turns = range(_aim(setup, turn), setup.now - 1, -1)
    chances = dict(zip(reversed(turns), reversed(solve(setup, turns, limit)), strict=True))
    return Lookup(("turn", "chance"), chances, setup.question("by_turn", turn=turns[0]))


def completion(
    deck: Deck,
    goal: GoalLike,
    *,
    turn: int | None = None,
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: MulliganLike = None,
    life_tap: bool = False,
    position: Position | None = None,
    limit: float = LIMIT,
) -> Distribution[float]:
    """The first turn at whose end the goal is met; `math.inf` stands for never.

    `turn` is only for a mulligan that chooses ("best" or a `Redraw`): the turn to be complete by.

    >>> completion(Deck({"reno": 1}, size=30), "reno").quantile("50%")
    11
    """
    setup = Setup(deck, goal, game, first, mulligan, life_tap, position)
    aim, last = _aim(setup, turn), setup.last_turn()
    turns = [*range(min(aim, last), setup.now - 1, -1), *range(aim + 1, last + 1)]
    chances = dict(zip(turns, solve(setup, turns, limit, once=True), strict=True))
    outcomes = [*sorted(turns), inf]
    weights = _differences([0, *(chances[each] for each in sorted(turns)), 1])
    question = setup.question("completion", **({} if turn is None else {"turn": aim}))
    return asked(Distribution(dict(zip(outcomes, weights, strict=True))), question)


def copies(
    deck: Deck,
    cards: str | Iterable[str],
    *,
    turn: int,
    game: GameLike = "hearthstone",
    first: bool | None = True,
    mulligan: MulliganLike = None,
    life_tap: bool = False,
    position: Position | None = None,
    limit: float = LIMIT,
) -> Distribution[int]:
    """How many of a card, a group or a list of them are seen and kept by the end of `turn`.

    The "needed" mulligan keeps every copy, and a `Redraw` looks for one copy unless told otherwise.

    >>> copies(Deck({"imp": 2}, size=30), "imp", turn=0, mulligan="none")[0] == Fraction(117, 145)
    True
    """
    if isinstance(cards, str) and isinstance(deck, Deck):
        cards = read_names(cards, deck)
    names = list(cards) if isinstance(cards, Iterable) else [cards]
    if isinstance(mulligan, Redraw) and mulligan.until is None:
        mulligan = Redraw(at_least(1, *names), times=mulligan.times)
    game = Game.load(game)

    def wanting(copies: int, mulligan: MulliganLike) -> Setup:
        return Setup(deck, at_least(copies, *names), game, first, mulligan, life_tap, position)

    setup = wanting(1, mulligan)
    assert isinstance(setup.goal, Cards)
    turn, drawing = setup.turn(turn), bool(setup.kinds.cantrips)
    counted = setup.goal.names
    question = setup.question("copies", cards=list(counted), turn=turn)
    del question["goal"]
    if setup.policy.name == "best" or (setup.policy.name == "redraw" and drawing):
        raise InputError(
            "This mulligan chooses cards for a goal, and a count of copies has none. "
            'Ask for the chance of a number of copies, or choose the mulligan "none".'
        )
    if setup.policy.name in ("needed", "keep"):  # a keep list that was an iterator has been used up
        mulligan = list(counted) if setup.policy.name == "needed" else setup.policy.keep
        setup = wanting(1, mulligan)
    kinds = setup.kinds.of(Cards(1, counted))
    if not drawing and setup.policy.name != "redraw":
        check_cost(sum(Solver(setup, seat, [turn]).seconds for seat in setup.seats), limit)
        return asked(_mixture(setup, kinds, turn), question)
    most = sum(setup.kinds.copies[kind] for kind in kinds)
    plans, seconds = [], 0.0
    for n in range(1, most + 1):
        plans.append([Solver(wanting(n, mulligan), seat, [turn]) for seat in setup.seats])
        check_cost(seconds := seconds + sum(solver.seconds for solver in plans[-1]), limit)
    fewer = [1 - averaged([solver.odds() for solver in plan])[0] for plan in plans]
    return asked(Distribution(dict(enumerate(_differences([0, *fewer, 1])))), question)


def _aim(setup: Setup, turn: int | None) -> int:
    """The turn that the mulligan serves."""
    if turn is not None:
        return setup.turn(turn)
    if setup.policy.name in ("best", "redraw"):
        raise InputError("This mulligan chooses cards for a given turn. Give the turn to aim for.")
    return setup.last_turn()


def _differences(chances: Sequence[Probability | int]) -> list[Fraction]:
    exact = [Fraction(*each.as_integer_ratio()) for each in chances]
    return [high - low for low, high in pairwise(exact)]


def _mixture(setup: Setup, kinds: list[int], turn: int) -> Distribution[int]:
    """Copies in the hand, plus those among a fixed number of draws."""
    by_seat = []
    for seat in setup.seats:
        size = setup.library(seat)
        drawn = setup.clock(seat, min(turn, setup.last_turn())).drawn(size)[-1]
        splits = tally(
            ((sum(hand[kind] for kind in kinds), sum(library[kind] for kind in kinds)), ways)
            for (hand, library), ways in starts(setup, seat).items()
        )
        weights = tally(
            (held + found, ways * part)
            for (held, left), ways in splits.items()
            for found, part in hits(wanted=left, others=size - left, drawn=drawn)._weights.items()
        )
        by_seat.append(weights)
    return mixed(by_seat)
