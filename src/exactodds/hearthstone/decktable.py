"""A table of copies, with cards down and decks across or the other way round."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from exactodds.core.errors import InputError, quoted
from exactodds.formats.sheets import Row, Sheet, heading, read_sheet
from exactodds.hearthstone.card import Card
from exactodds.hearthstone.collection import MOST_COPIES, check_size
from exactodds.hearthstone.names import fold, some

Counts = NDArray[np.uint8]

_CELLS = {str(copies): copies for copies in range(MOST_COPIES + 1)} | dict.fromkeys(("", "NA", "-"), 0)
_NUMBER = re.compile(r"[-+]?[\d.,]+|NA|-|")
_TOTALS = ("total", "totals", "sum", "grand_total")
_CARD_CORNER = re.compile(r"cards?(_?names?)?")
_DECK_CORNER = re.compile(r"decks?(_?(names?|ids?|no|number))?")


def table_in(
    text: str, source: str, pool: Mapping[str, Card], rows: str | None
) -> tuple[list[str], list[Card], Counts, list[str]]:
    """The decks' names, the cards, the copies of each card in each deck, and any warnings."""
    sheet = _sheet(text, source)
    check_size(len(sheet.rows), len(sheet.header))
    labelled = _has_labels(sheet)
    body = [row for row in sheet.rows if row.cells != sheet.header]
    totals = [row for row in body if labelled and heading(row.cells[0]) in _TOTALS]
    body = [row for row in body if not (labelled and heading(row.cells[0]) in _TOTALS)]
    columns = [n for n in range(labelled, len(sheet.header)) if heading(sheet.header[n]) not in _TOTALS]
    notes = []
    if totals or len(columns) + labelled < len(sheet.header):
        notes.append(f"{source}: its totals were not read as a deck or a card.")
    if not body or not columns:
        raise InputError(f"{source}: has a header but no counts under it.")
    counts = np.array([_copies(sheet, row, columns) for row in body], dtype=np.uint8)
    across = [sheet.header[n] for n in columns]
    down = [row.cells[0] if labelled else str(n) for n, row in enumerate(body, 1)]
    corner = heading(sheet.header[0]) if labelled else "deck"
    if (rows or _rows_are(corner, down, across, counts, pool, source)) == "cards":
        down, across, counts = across, down, counts.T
    if "" in across:
        raise InputError(f"{source}: card {across.index('') + 1} of the table has no name. Give it one.")
    names, counts, repeated = _merged(across, counts)
    if repeated:
        notes.append(f"{source}: listed more than once, and added up: {some(repeated)}.")
    decks = [name or str(n) for n, name in enumerate(down, 1)]
    return decks, [Card(name, kind="") for name in names], counts, notes


def _sheet(text: str, source: str) -> Sheet:
    """The header is the first row that is about as wide as the rows of counts."""
    lines = [line for line in text[:2_000_000].splitlines()[:60] if line.strip(",;\t| ")]
    widths = sorted(max(line.rstrip(",;\t| ").count(mark) for mark in ",;\t|") + 1 for line in lines)
    least = max(min(widths[len(widths) // 2] // 2 + 1, 8), 3) if widths else 3
    needs = "the names of three or more cards or decks"
    return read_sheet(text, source, lambda cells: sum(map(bool, cells)) >= least, needs)


def _has_labels(sheet: Sheet) -> bool:
    """Whether the first column names the rows rather than counting a card."""
    corner, first = heading(sheet.header[0]), [row.cells[0] for row in sheet.rows]
    if corner in ("", "id", "name", "#") or _CARD_CORNER.fullmatch(corner) or _DECK_CORNER.fullmatch(corner):
        return True
    words = sum(not _NUMBER.fullmatch(cell) for cell in first)
    return 2 * words > len(first) or len(set(first)) == len(first) > 5


def _copies(sheet: Sheet, row: Row, columns: list[int]) -> bytearray:
    cells = row.cells
    try:
        return bytearray([_CELLS[cells[n]] for n in columns])
    except KeyError:
        return bytearray(_CELLS[cells[n]] if cells[n] in _CELLS else _odd(sheet, row, n) for n in columns)


def _odd(sheet: Sheet, row: Row, column: int) -> int:
    whole, _, decimals = row.cells[column].partition(".")
    if whole in _CELLS and not decimals.strip("0"):  # as pandas writes counts
        return _CELLS[whole]
    value = sheet.number(row, column)
    if value.denominator != 1 or not 0 <= value <= MOST_COPIES:
        raise InputError(
            f"{sheet.source}, line {row.line}, column {quoted(sheet.header[column])}: "
            f"{quoted(row.cells[column])} is not a number of copies. Give 0 to {MOST_COPIES}."
        )
    return int(value)


def _rows_are(
    corner: str, down: list[str], across: list[str], counts: Counts, pool: Mapping[str, Card], source: str
) -> str:
    """Whether each row is a card or a deck, by the first clue that tells them apart."""

    def share(names: list[str], test: "re.Pattern[str] | None" = None) -> float:
        return sum(bool(test.fullmatch(name)) if test else name in pool for name in names) / len(names)

    def same_size(axis: int) -> bool:
        sizes = counts.sum(axis=axis, dtype=np.int64)
        return bool(np.bincount(sizes).max() >= 0.9 * len(sizes))

    clues = (
        (share(across, _NUMBER) == 1, share(down, _NUMBER) == 1),
        (share(down) > 0.5, share(across) > 0.5),
        (same_size(0), same_size(1)),
        (bool(_CARD_CORNER.fullmatch(corner)), bool(_DECK_CORNER.fullmatch(corner))),
    )
    for cards, decks in clues:
        if cards != decks:
            return "cards" if cards else "decks"
    raise InputError(
        f"{source}: its rows could be cards or decks. Say which with --rows cards or --rows decks "
        "(in Python, rows=)."
    )


def _merged(names: list[str], counts: Counts) -> tuple[list[str], Counts, list[str]]:
    first: dict[str, int] = {}
    repeated = []
    for column, name in enumerate(names):
        kept = first.setdefault(fold(name), column)
        if kept != column:
            counts[:, kept] = np.minimum(counts[:, kept].astype(int) + counts[:, column], MOST_COPIES)
            repeated.append(name)
    return [names[n] for n in first.values()], counts[:, list(first.values())], repeated
