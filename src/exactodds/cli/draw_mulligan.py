"""`exactodds draw mulligan`."""

from typing import Annotated, Any

from cyclopts import Parameter

from exactodds import Table, draws
from exactodds.cli import draw_flags as flags
from exactodds.cli.draw_words import aim, assumptions, shortages
from exactodds.cli.output import PLAIN, Answer, Limit, Output, PlotFile, emit
from exactodds.core.display import counted
from exactodds.core.errors import InputError
from exactodds.core.limits import LIMIT
from exactodds.draws.goal import deadline
from exactodds.draws.setup import Setup

_SHORT_TABLE = 25


def mulligan(
    deck: flags.DeckText = None,
    /,
    *,
    goal: flags.GoalText = None,
    turn: Annotated[
        int | None, Parameter(help="The turn to meet the goal by; its last deadline by default.")
    ] = None,
    hand: Annotated[list[str] | None, flags.texts('One opening hand to judge: "Flame Imp, 2 other".')] = None,
    taken: Annotated[int, Parameter(help="London mulligans already taken.")] = 0,
    cards: flags.DeckFlags = flags.NO_EXTRAS,
    table: flags.GameFlags = flags.FIRST,
    life_tap: flags.LifeTap = False,
    plot: PlotFile = None,
    limit: Limit = LIMIT,
    output: Output = PLAIN,
) -> None:
    """What to keep from each opening hand, and what every choice is worth."""
    play = {**table.keywords(), "life_tap": life_tap}
    if play["first"] is None:
        raise InputError("You know your seat before you mulligan. Give --going first or --going second.")
    loaded = cards.load(deck, play["game"])
    wanted = cards.goal(goal, loaded)
    setup = Setup(loaded, wanted, mulligan="best", **play)
    if turn is None and (turn := deadline(setup.goal)) is None:
        raise InputError("The best mulligan depends on when you need the cards. Give the turn: --turn 4.")
    best = draws.best_mulligan(loaded, wanted, turn=turn, limit=limit, **play)
    notes = [*shortages(setup), *assumptions(setup)]
    purpose = aim(setup, turn)
    if hand:
        shown = best.choices(", ".join(hand), taken=taken)
        kept, rest, chance = next(iter(shown.rows))
        advice = f"Keep {kept}" + f" and {shown.columns[1]} {rest}" * (rest != "nothing")
        sentence = f"{advice if rest else 'Take a mulligan'}: {output.show(chance)} {purpose}"
    else:
        shown, chance = _shortened(best.table(taken=taken), output), best.chance
        keeping = draws.chance(loaded, wanted, turn=turn, mulligan="none", limit=limit, **play)
        sentence = f"{output.show(chance)} {purpose} with the best mulligan; {output.show(keeping)} with none"
        notes += [f"The table is for a hand dealt after {counted(taken, 'mulligan')}."] * bool(taken)

    def draw() -> Any:
        from exactodds.plots.draws import chance_by_turn

        lines = {
            label: draws.by_turn(loaded, wanted, turn=turn, mulligan=name, limit=limit, **play)
            for label, name in (("best mulligan", "best"), ("no mulligan", "none"))
        }
        return chance_by_turn(lines, f"The chance to have {setup.goal}", assumptions(setup)[0])

    result = {"chance": chance, "columns": shown.columns, "rows": list(shown.rows)}
    question = {**best.question, "taken": taken, **({"hand": ", ".join(hand)} if hand else {})}
    emit(Answer(sentence, [shown], notes, result, question=question, figure=draw), output, plot)


def _shortened(table: Table, output: Output) -> Table:
    """On a terminal, only the likeliest hands."""
    if output.kind != "text" or output.out or len(table) <= _SHORT_TABLE:
        return table
    rows = list(table.rows)
    note = (
        f"{counted(len(rows) - _SHORT_TABLE, 'rarer hand')}: ask with --hand, or list all with --format csv"
    )
    return Table(table.columns, rows[:_SHORT_TABLE], notes=[note])
