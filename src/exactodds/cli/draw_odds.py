"""`exactodds draw odds` and `exactodds draw copies`."""

from collections.abc import Mapping
from itertools import accumulate
from math import inf
from typing import Annotated, Any

from cyclopts import Parameter

from exactodds import Distribution, Probability, draws
from exactodds.cli import draw_flags as flags
from exactodds.cli.draw_words import aim, assumptions, chance_table, shortages
from exactodds.cli.formula import FormulaFlag, formula_answer
from exactodds.cli.output import PLAIN, Answer, Limit, Output, PlotFile, emit
from exactodds.cli.precision import listing
from exactodds.core.errors import InputError
from exactodds.core.limits import LIMIT
from exactodds.core.question import asked
from exactodds.draws.goal import Cards, deadline, is_all_of
from exactodds.draws.setup import Setup
from exactodds.draws.syntax import read_names


def odds(
    deck: flags.DeckText = None,
    /,
    *,
    goal: flags.GoalText = None,
    turn: Annotated[
        int | None,
        Parameter(help="The turn to ask about. Without it, the goal's last deadline, or else every turn."),
    ] = None,
    cards: flags.DeckFlags = flags.NO_EXTRAS,
    table: flags.GameFlags = flags.FIRST,
    policy: flags.MulliganFlags = flags.USUAL,
    life_tap: flags.LifeTap = False,
    known: flags.PositionFlags = flags.FROM_THE_START,
    formula: FormulaFlag = False,
    plot: PlotFile = None,
    limit: Limit = LIMIT,
    output: Output = PLAIN,
) -> None:
    """The chance of your goal by each turn."""
    play = table.keywords()
    loaded = cards.load(deck, play["game"])
    wanted = cards.goal(goal, loaded)
    play |= {"mulligan": policy.policy(loaded), "life_tap": life_tap, "position": known.position()}
    setup = Setup(loaded, wanted, **play)
    notes = [*shortages(setup), *assumptions(setup)]
    if turn is None and (last := deadline(setup.goal)) is not None:
        turn = max(last, setup.now)
    if formula:
        return emit(_closed_form(setup, turn, notes, output), output)
    result: Any
    chances: Mapping[int, Probability]
    columns: dict[str, Mapping[int, Probability]]
    if turn is None:
        result = draws.completion(loaded, wanted, limit=limit, **play)
        turns = range(setup.now, int(max((t for t in result if t != inf), default=setup.now)) + 1)
        exactly = {each: result[each] for each in turns}
        chances = dict(zip(turns, map(Probability, accumulate(exactly.values())), strict=True))
        sentence, columns = _waiting(result, setup, output), {"by then": chances, "on that turn": exactly}
    else:
        chances = draws.by_turn(loaded, wanted, turn=turn, limit=limit, **play)
        result, columns = asked(chances[turn], setup.question("chance", turn=turn)), {"chance": chances}
        sentence = f"{output.show(result)} {aim(setup, turn)}"

    def draw() -> Any:
        from exactodds.plots.draws import chance_by_turn

        title = f"The chance to have {setup.goal}" if turn is None else sentence
        return chance_by_turn({"": chances}, title, assumptions(setup)[0])

    details = {"by_turn": list(chances.items())}
    answer = Answer(sentence, [chance_table("turn", columns, output)], notes, result, details, figure=draw)
    return emit(answer, output, plot)


def copies(
    deck: flags.DeckText = None,
    /,
    *,
    of: Annotated[str | None, Parameter(help="The cards or groups to count; each --card by default.")] = None,
    turn: Annotated[int, Parameter(help="The turn to count up to; 0 is the opening hand.")],
    cards: flags.DeckFlags = flags.NO_EXTRAS,
    table: flags.GameFlags = flags.FIRST,
    policy: flags.MulliganFlags = flags.USUAL,
    life_tap: flags.LifeTap = False,
    known: flags.PositionFlags = flags.FROM_THE_START,
    plot: PlotFile = None,
    limit: Limit = LIMIT,
    output: Output = PLAIN,
) -> None:
    """How many copies of a card or group you see."""
    play = table.keywords()
    loaded = cards.load(deck, play["game"])
    if of is None and deck is not None:
        raise InputError(f'Nothing is counted. Name a card or group: --of "{next(iter(loaded.cards))}".')
    wanted = cards.goal(of, loaded)
    names = read_names(wanted, loaded) if isinstance(wanted, str) else list(wanted)
    play |= {"mulligan": policy.policy(loaded), "life_tap": life_tap, "position": known.position()}
    seen = draws.copies(loaded, names, turn=turn, limit=limit, **play)
    setup = Setup(loaded, draws.at_least(1, *names), **play)
    notes = assumptions(setup, "keeping every copy" if setup.policy.name == "needed" else None)
    when = f"by turn {turn}" if turn else "in the opening hand"
    sentence = f"{output.show(seen.mean())} copies of {setup.goal} on average {when}"

    def draw() -> Any:
        from exactodds.plots.tft import bars

        return bars({"": seen}, "copies", sentence, notes[0])

    emit(Answer(sentence, [listing("copies", seen, output)], notes, seen, figure=draw), output, plot)


def _waiting(turns: Distribution[float], setup: Setup, output: Output) -> str:
    if turns[inf] == 1:
        return f"{output.show(turns.at_most(-1))} to have {setup.goal}, on any turn"
    if turns[inf]:
        return f"{output.show(1 - turns[inf])} to have {setup.goal} on some turn; otherwise never"
    half, most = turns.quantile("50%"), turns.quantile("90%")
    return (
        f"Turn {output.show(turns.mean())} on average to have {setup.goal}: "
        f"by turn {half} in half of games, and by turn {most} in 90%"
    )


def _closed_form(setup: Setup, turn: int | None, notes: list[str], output: Output) -> Answer:
    goal, first, deck = setup.goal, setup.first, setup.deck
    plain = not (deck.draws or deck.quests or setup.life_tap or setup.in_progress) and is_all_of(goal)
    if (
        not isinstance(goal, Cards)
        or not plain
        or first is None
        or setup.policy.name not in ("none", "needed")
    ):
        raise InputError(
            '--formula is for copies of one card or group, with the mulligan "needed" or "none", from one '
            "seat and the start of the game, with no draw cards or Quests. Leave the rest out."
        )
    hand = setup.game._hand(first)
    values = {"N": deck.size, "K": sum(setup.kinds.copies[kind] for kind in setup.kinds.of(goal)), "h": hand}
    if deadlines := [setup.turn(each) for each in (turn, goal.by) if each is not None]:
        values["d"] = min(deck.size - hand, setup.game._drawn(min(deadlines), first))
    return formula_answer(draws.formula(need=goal.copies, mulligan=setup.policy.name), values, notes, output)
