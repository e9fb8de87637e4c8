"""Stream a file of samples, or a histogram, into counts."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import TextIO

import msgspec

from exactodds.core.errors import InputError, TooLargeError
from exactodds.verify.cells import Cells, count
from exactodds.verify.expected import Exact, expect
from exactodds.verify.layout import Layout, choose, filled, heading_rows
from exactodds.verify.rows import Block, Row, blocks

MOST_OUTCOMES = 500_000
_GLANCE = 100


@dataclass(frozen=True)
class Evidence:
    """A file's counts, and a sentence on how it was read."""

    counts: Counter[Hashable]
    note: str


def read_evidence(
    stream: TextIO,
    exact: Exact,
    *,
    source: str,
    kind: str | None = None,
    columns: Sequence[str] = (),
) -> Evidence:
    """The counts in delimited text or JSON. Every row is counted or refused, by its line number.

    `kind` is "samples" or "histogram"; without it, the file must make sense in only one way.
    """
    cells = Cells(expect(exact))
    try:
        return _read(blocks(stream), cells, kind, columns, source)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _read(
    rest: Iterator[Block], cells: Cells, kind: str | None, columns: Sequence[str], source: str
) -> Evidence:
    first = next((block for block in rest if any(map(filled, block.rows()))), None)
    opening = {n: row for n, row in enumerate(first.rows() if first else []) if filled(row)}
    places, rows = list(opening), list(opening.values())
    headings = heading_rows(opening, cells) if first and first.header is None else 0
    if first is None or headings == len(rows):
        raise InputError("it holds no runs. Give one outcome a line, or a histogram.")
    header = first.header or (rows[headings - 1] if headings else ())
    if not first.header and header and filled(header)[-1] >= max(map(len, rows[headings:])):
        header = ()  # More words than there are columns make a title.
    layout = choose(rows[headings:], header, cells, kind or first.kind, columns)

    body = places[headings]
    [(last_filled, _)] = Counter(filled(row)[-1] for row in rows[headings:]).most_common(1)
    width = 1 + max(last_filled, *layout.outcome, layout.count or 0)
    if columns:
        width = max(width, len(header))
    tally = _Tally(layout, cells, width)
    for block in chain([replace(first, items=first.items[body:], start=first.start + body)], rest):
        tally.add(block)
    note = f"Read {source} as {layout.describe(header)}"
    if headings:
        note += f", below the heading that ends on line {first.start + places[headings - 1]}"
    return Evidence(tally.counts, f"{note}.")


class _Tally:
    """Counts rows of one layout, whose cells past `width` must be empty."""

    def __init__(self, layout: Layout, cells: Cells, width: int) -> None:
        self.counts: Counter[Hashable] = Counter()
        self._layout, self._width = layout, width
        self._outcome = lru_cache(maxsize=1 << 16)(cells.outcome)
        self._position = 0
        self._fix = "Correct it, or pick the columns with --column." if width > 1 else "Correct it."

    def add(self, block: Block) -> None:
        if self._layout.count is not None or not self._add_at_once(block):
            for number, row in enumerate(block.rows(), block.start):
                try:
                    self._add_row(row)
                except InputError as error:
                    text = ", ".join(map(str, row))
                    text = text if len(text) <= 60 else f"{text[:57]}..."
                    fix = self._fix
                    if self._width == 1 and not self.counts and block.header is None and number > 1:
                        fix += " If it is the header, leave an empty line between the title and it."
                    raise InputError(f"{block.unit} {number} ({text!r}): {error}. {fix}") from None
        if len(self.counts) > MOST_OUTCOMES:
            raise TooLargeError(
                f"The evidence has over {MOST_OUTCOMES:,} different outcomes. "
                "If a column holds the number of each run, pick the others with --column."
            )

    def _add_at_once(self, block: Block) -> bool:
        """Count a block of samples with no Python step for each row. False if some row needs a look."""
        columns, items = self._layout.outcome, block.items
        try:
            if block.pick:
                seen = [(self._outcome(key), n) for key, n in block.pick(items, columns).items()]
            # Lines mostly repeat, unless a column numbers them; then only the picked cells do.
            elif items and isinstance(items[0], str | int) and len(set(items[:_GLANCE])) < _GLANCE:
                repeats = Counter(items)
                rows = block.split(list(repeats), block.start)
                seen = [
                    (self._read(r)[0], n) for r, n in zip(rows, repeats.values(), strict=True) if filled(r)
                ]
            else:
                rows = list(filter(None, block.rows()))
                if set(map(len, rows)) != {self._width}:
                    return False
                picked = Counter(map(itemgetter(*columns), rows))
                seen = [(self._outcome(key if columns[1:] else (key,)), n) for key, n in picked.items()]
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError):
            return False
        for outcome, times in seen:
            self.counts[outcome] += times
        return True

    def _add_row(self, row: Row) -> None:
        if filled(row):
            outcome, times = self._read(row)
            self.counts[outcome] += times
            self._position += 1

    def _read(self, row: Row) -> tuple[Hashable, int]:
        if len(row) > self._width and (cells := filled(row)[-1] + 1) > self._width:
            raise InputError(f"it has {cells} cells where other rows have {self._width}")
        texts = [*map(str, row), *[""] * (self._width - len(row))]
        columns, counted = self._layout.outcome, self._layout.count
        outcome = self._outcome(tuple(texts[c] for c in columns) or (self._position,))
        return outcome, 1 if counted is None else count(texts[counted])
