"""How the draw commands put their assumptions and chances."""

from collections.abc import Mapping
from typing import Any

from exactodds.cli.output import Output
from exactodds.core.display import bar, counted
from exactodds.core.rational import Probability
from exactodds.draws import Game
from exactodds.draws.goal import due, leaves
from exactodds.draws.setup import Setup
from exactodds.formats.table import Table

_MULLIGANS = {
    "none": "no mulligan",
    "needed": "keeping only what the goal needs",
    "best": "the best mulligan",
    "lookahead": "HearthScience's look-ahead mulligan, which is not a legal one",
}


def aim(setup: Setup, turn: int) -> str:
    """The goal and its turn, as the end of a sentence."""
    if any(part.by is not None for part in leaves(setup.goal)):
        return f"to have {due(setup.goal, turn)}"
    return f"to have {setup.goal} " + (f"by turn {turn}" if turn else "in the opening hand")


def table_line(game: Game, size: int, first: bool | None) -> str:
    """The game, the size of the deck and the seat."""
    seat = {True: "going first", False: "going second", None: "going first or second by a coin toss"}[first]
    return f"{game.name}, {size} cards, {seat}"


def assumptions(setup: Setup, mulligan: str | None = None) -> list[str]:
    """The way of playing in a line, and then whatever might surprise."""
    deck, policy = setup.deck, setup.policy
    if setup.in_progress:
        mulligan = f"from the end of turn {setup.now}"
    elif policy.name == "keep":
        kept = (name if n >= deck.cards[name] else f"{n} {name}" for name, n in policy.keep.items())
        mulligan = f"keeping {', '.join(kept) or 'nothing'}"
    elif policy.name == "redraw":
        mulligan = f"up to {counted(policy.times, 'mulligan')} for {policy.until}"
    line = table_line(setup.game, deck.size, setup.first)
    notes = [f"{line}, {mulligan or _MULLIGANS[policy.name]}" + ", Life Tap with spare mana" * setup.life_tap]
    if deck.draws:
        cards = (f"{name} ({deck.costs[name]} mana, draws {n})" for name, n in deck.draws.items())
        notes.append(f"Played as soon as affordable: {', '.join(cards)}")
    wanted = {card for part in leaves(setup.goal) for name in part.names for card in deck._members(name)}
    for quest in deck.quests if policy.name in ("needed", "keep") else ():
        if quest not in (wanted if policy.name == "needed" else policy.keep):
            notes.append(
                f"{quest} starts in hand and is replaced. To keep it, name it in the goal or --keep."
            )
    return notes


def shortages(setup: Setup) -> list[str]:
    """Each part of the goal that asks for more cards than the deck has."""
    notes = []
    for part in leaves(setup.goal):
        there = sum(setup.kinds.copies[kind] for kind in setup.kinds.of(part))
        if not part.most and there < part.copies:
            notes.append(f'"{part}" is impossible: the deck has {there or "none"}.')
    return notes


def chance_table(name: str, columns: Mapping[str, Mapping[Any, Probability]], output: Output) -> Table:
    """Chances side by side; for people, with a bar for the first."""
    first = next(iter(columns.values()))
    rows = [(key, *(column[key] for column in columns.values())) for key in first]
    if output.kind != "text" or output.exact:
        return Table([name, *columns], rows)
    return Table([name, *columns, ""], [(*row, bar(float(row[1]))) for row in rows])
