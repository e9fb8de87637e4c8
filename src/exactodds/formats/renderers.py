"""A table as text, Markdown, CSV, JSON or HTML. Each renderer yields pieces, so that rows can stream."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Protocol
from unicodedata import combining, east_asian_width

from exactodds.core.question import Question
from exactodds.formats.cells import is_number, markdown, shown, spreadsheet
from exactodds.formats.values import encode

RESULT_HEAD = {"format": "exactodds.result", "version": 1}
_MEASURED_ROWS = 5_000  # columns are as wide as these first rows need


class Tabular(Protocol):
    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Iterable[Sequence[Any]]: ...
    @property
    def title(self) -> str: ...
    @property
    def notes(self) -> Sequence[str]: ...
    @property
    def question(self) -> Question: ...


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _numeric(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[bool]:
    return [any(is_number(row[i]) for row in rows) for i in range(len(columns))]


def _aligned(
    table: Tabular, write: Callable[[Any], str], least: int
) -> tuple[list[bool], Iterator[list[str]]]:
    """Which columns are numeric, and the padded cells of the header and then of each row."""
    rows = iter(table.rows)
    first = list(islice(rows, _MEASURED_ROWS))
    right = _numeric(table.columns, first)
    head = [list(map(write, row)) for row in [table.columns, *first]]
    # A long fraction sticks out rather than pushing every other row off the screen.
    widths = [
        max(least, *(_width(c) for c in column if len(c) <= 80), 0) for column in zip(*head, strict=True)
    ]

    def padded(cells: Iterable[str]) -> list[str]:
        gaps = ((cell, " " * (width - _width(cell))) for cell, width in zip(cells, widths, strict=True))
        return [gap + cell if number else cell + gap for (cell, gap), number in zip(gaps, right, strict=True)]

    return right, map(padded, chain(head, (map(write, row) for row in rows)))


def text_pieces(table: Tabular, digits: int | None, exact: bool) -> Iterator[str]:
    if table.title:
        yield shown(table.title) + "\n"
    for cells in _aligned(table, lambda cell: shown(cell, digits, exact), 0)[1]:
        yield "  ".join(cells).rstrip() + "\n"
    for note in table.notes:
        yield shown(note) + "\n"


def markdown_pieces(table: Tabular, digits: int | None, exact: bool) -> Iterator[str]:
    if table.title:
        yield f"**{markdown(shown(table.title))}**\n\n"
    right, rows = _aligned(table, lambda cell: markdown(shown(cell, digits, exact)), 3)
    header = next(rows)
    rule = [
        "-" * (_width(name) - 1) + (":" if number else "-")
        for name, number in zip(header, right, strict=True)
    ]
    for cells in chain([header, rule], rows):
        yield f"| {' | '.join(cells)} |\n"
    for note in table.notes:
        yield f"\n{markdown(shown(note))}\n"


def csv_pieces(table: Tabular, digits: int | None, exact: bool) -> Iterator[str]:
    import csv
    import io

    rows = chain([table.columns], table.rows)
    while batch := list(islice(rows, 1000)):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [spreadsheet(cell, digits, exact) for cell in row] for row in batch
        )
        yield text.getvalue()


def html_pieces(table: Tabular, digits: int | None, exact: bool) -> Iterator[str]:
    from html import escape

    def line(tag: str, row: Sequence[Any]) -> str:
        cells = (
            f'<{tag} style="text-align:{"right" if number else "left"}">'
            f"{escape(shown(cell, digits, exact))}</{tag}>"
            for cell, number in zip(row, right, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>\n"

    rows = iter(table.rows)
    first = list(islice(rows, _MEASURED_ROWS))
    right = _numeric(table.columns, first)
    yield "<table>\n" + (f"<caption>{escape(table.title)}</caption>\n" if table.title else "")
    yield f"<thead>{line('th', table.columns)}</thead>\n<tbody>\n"
    for row in chain(first, rows):
        yield line("td", row)
    yield "</tbody>\n</table>\n" + "".join(f"<p>{escape(note)}</p>\n" for note in table.notes)


def json_pieces(table: Tabular, question: Question) -> Iterator[str]:
    """A stored result, one row a line. It always holds the exact values."""
    about = {"kind": "table", "title": table.title, "notes": table.notes, "columns": table.columns}
    yield json.dumps({**RESULT_HEAD, "question": question})[:-1] + ",\n"
    yield f' "result": {json.dumps(about)[:-1]}, "rows": ['
    for count, row in enumerate(table.rows):
        yield (",\n  " if count else "\n  ") + json.dumps(encode(row), allow_nan=False)
    yield "\n]}}\n"


RENDERERS: dict[str, Callable[[Tabular, int | None, bool], Iterator[str]]] = {
    "text": text_pieces,
    "markdown": markdown_pieces,
    "csv": csv_pieces,
    "json": lambda table, digits, exact: json_pieces(table, table.question),
    "html": html_pieces,
}
