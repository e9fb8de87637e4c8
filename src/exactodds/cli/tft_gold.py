"""`exactodds tft gold`."""

from math import inf
from typing import Annotated, Any

from cyclopts import Parameter

from exactodds import tft
from exactodds.cli.output import PLAIN, Answer, Output, emit
from exactodds.cli.tft_flags import Purse, SetName, Stage, Streak, Wins, Xp, streak_words
from exactodds.core.display import counted
from exactodds.core.errors import InputError

_USUAL_ROUNDS = 5


def gold(
    *,
    gold: Purse,
    rounds: Annotated[int | None, Parameter(help="Incomes to count: 5, or as many as --to needs.")] = None,
    streak: Streak = None,
    wins: Wins = False,
    stage: Stage = None,
    level: Annotated[int | None, Parameter(help="Your level, to follow XP as well.")] = None,
    xp: Xp = 0,
    to: Annotated[int | None, Parameter(help="Find the first round at which you can buy this level.")] = None,
    reserve: Annotated[int, Parameter(help="Gold to have left after buying it.")] = 0,
    set: SetName = "latest",
    output: Output = PLAIN,
) -> None:
    """Gold and XP in the coming rounds if you save, and when a level is in reach."""
    rules = tft.Rules.load(set)
    saving: dict[str, Any] = {"gold": gold, "streak": streak, "wins": wins, "stage": stage}
    if level is None and (to is not None or xp):
        raise InputError("--to and --xp need the level you are at. Add --level.")
    if reserve and to is None:
        raise InputError("--reserve needs a level to buy. Add --to.")
    lines: list[str] = []
    details: dict[str, Any] = {}
    if to is not None and level is not None:
        first = details["rounds_to_level"] = tft.rounds_to_level(
            rules, level=level, xp=xp, to=to, reserve=reserve, **saving
        )
        details["level_cost"] = tft.level_cost(rules, level=level, xp=xp, to=to)
        when = "never" if first == inf else f"in {counted(first, 'round')}" if first else "now"
        left = f" with {reserve} gold to spare" * bool(reserve)
        lines.append(f"Level {to}{left}: {when} (the XP costs {details['level_cost']} gold now)")
        rounds = first if rounds is None and 0 < first < inf else rounds
    rounds = _USUAL_ROUNDS if rounds is None else rounds
    table = tft.forecast(rules, rounds=rounds, level=level, xp=xp, **saving)
    details["gold"] = tft.predict_gold(rules, rounds=rounds, **saving)
    lines.append(f"{details['gold']:,} gold after {counted(rounds, 'round')} of saving")
    note = f"{rules}, {streak_words(streak)}"
    emit(Answer("\n".join(lines), [table], [note], details=details), output)
