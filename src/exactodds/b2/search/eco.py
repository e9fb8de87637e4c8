"""The sends that give the most eco."""

from dataclasses import replace

from exactodds.b2.accounts import lines_of
from exactodds.b2.engine import begin, finish
from exactodds.b2.exact import Q, exact
from exactodds.b2.fields import Number, number
from exactodds.b2.scenario import Scenario
from exactodds.b2.search.best import BUDGET, Best, Budget, question, searchable, shown
from exactodds.b2.search.slots import Found, Game, eco_plan, game_of, states_along
from exactodds.b2.sending import SENDS

SPACE = "any open send, or none, chosen afresh at every eco tick and round start"
_FIRST_WIDTH, _WIDEST = 6, 400


def best_eco(
    scenario: Scenario,
    *,
    cash_floor: Number | None = None,
    end_cash: Number | None = None,
    budget: Number = BUDGET,
) -> Best:
    """The eco plan that ends with the most eco, while the buy plan still completes.

    The start, the buy plan and the end are kept. With a `cash_floor`, no set may leave less cash than
    that, and the game must end with as much. `end_cash` is a floor for the end alone. `budget` is the
    work allowed, in about seconds; if no proof fits into it, the answer is the best found. It is
    never worse than the given plan, if that meets the conditions.

    >>> from exactodds.b2 import Moment, Rounds
    >>> best_eco(Scenario(rounds=Rounds(stall_factor=0), end=Moment(round=2)))
    Best(value=..., proved=True, baseline=...)
    """
    script, work = searchable(scenario), Budget(budget)
    floor = None if cash_floor is None else exact(number(cash_floor, "cash_floor"))
    reserve = None if end_cash is None else exact(number(end_cash, "end_cash"))
    game = game_of(script, floor, max((each for each in (floor, reserve) if each is not None), default=None))
    own = _eco_of(scenario, game)
    best, proved = _search(game, own, work)
    answer, value = scenario, own
    if best is not None and (own is None or best.eco > own):
        answer, value = replace(scenario, eco_plan=eco_plan(game, best.choices)), best.eco
        assert _eco_of(answer, game) == value, "the plan does not replay to the value found"
    asked = question("eco", scenario, cash_floor=shown(floor), end_cash=shown(reserve))
    return Best(
        scenario=answer, value=shown(value), proved=proved, baseline=shown(own), space=SPACE, _question=asked
    )


def _eco_of(scenario: Scenario, game: Game) -> Q | None:
    """The final eco of a plan, if it meets the conditions."""
    state = finish(begin(scenario._script, journal=game.floor is not None), scenario._script.end)
    floor = game.floor
    dips = floor is not None and any(line.source == SENDS and line.cash < floor for line in lines_of(state))
    return state.eco if game.meets(state) and not dips else None


def _search(game: Game, own: Q | None, budget: Budget) -> tuple[Found | None, bool]:
    """The best sends found, and whether none in the space beat both them and `own`."""
    from exactodds.b2.search.eco_beam import beam
    from exactodds.b2.search.eco_bound import Bound
    from exactodds.b2.search.eco_sweep import Sweep

    before, width = budget.left, _FIRST_WIDTH
    best = beam(game, width, None, budget)
    cost = (before - budget.left) // width + 1  # of one more line in a beam
    best = _refined(game, best, 40, budget)

    beat = max((eco for eco in (own, best and best.eco) if eco is not None), default=None)
    kept = budget.left // 4  # for the beam, should the proof fail
    budget.spend(kept + 2500 * len(game.slots))
    if budget.left > 0:
        proof = Sweep(game, Bound(game), beat, budget)
        better = proof.run()
        if proof.complete:
            return better or best, True
    budget.left += kept

    if not game.is_free(game.root) or game.end_cash is not None:
        for share in 4, 2, 1:
            width = min(budget.left * 4 // (5 * share * cost), _WIDEST)
            if width >= _FIRST_WIDTH:
                guide = best and [state.eco for state in states_along(game, best.choices)[1:]]
                best = _better(best, beam(game, width, guide, budget))
    return _refined(game, best, None, budget), False


def _refined(game: Game, best: Found | None, width: int | None, budget: Budget) -> Found | None:
    """`best`, searched afresh from the moment at which its buy plan is done; by default on all the budget."""
    from exactodds.b2.search.eco_bound import Bound
    from exactodds.b2.search.eco_sweep import Sweep

    states = states_along(game, best.choices)[:-1] if best else [game.root]
    place = next((place for place, state in enumerate(states) if game.is_free(state)), None)
    if place is None:
        return best
    rest = game._replace(root=states[place], slots=game.slots[place:])
    budget.spend(2500 * len(rest.slots))
    width = min(width or 2000, budget.left // (900 * len(rest.slots)))
    ending = Sweep(rest, Bound(rest), best and best.eco, budget, width).run() if width > 0 else None
    return _better(
        best, ending and Found(ending.eco, [*(best.choices[:place] if best else ()), *ending.choices])
    )


def _better(one: Found | None, other: Found | None) -> Found | None:
    return other if one is None or (other is not None and other.eco > one.eco) else one
