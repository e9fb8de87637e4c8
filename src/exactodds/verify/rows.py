"""An evidence file as blocks of rows, so that no more than one block is ever held."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TextIO

from exactodds.core.errors import InputError

Row = Sequence[Any]

BLOCK_ROWS = 2_000
_BLOCK_CHARACTERS = 1 << 16
_SEPARATORS = "\t;|:,"  # The comma is last, since it also stands inside tuples.
_LISTS = ("samples", "outcomes", "results", "counts", "histogram")


@dataclass(frozen=True)
class Block:
    """Rows, the first of which is `unit` number `start` of the file.

    JSON may name the columns (`header`) or say what it holds (`kind`), which text leaves open.
    """

    rows: Sequence[Row]
    start: int
    unit: str = "line"
    header: Row | None = None
    kind: str | None = None


def blocks(stream: TextIO) -> Iterator[Block]:
    """The rows of delimited text, of JSON or of JSON Lines."""
    opening = stream.read(_BLOCK_CHARACTERS)
    first_line, _, rest = opening.strip().partition("\n")
    line_by_line = bool(rest) and _is_json(first_line)
    if first_line.startswith("[") and not line_by_line:
        return _records(_array(opening, stream), "item")
    if first_line.startswith("{") and not line_by_line:
        return _object(_decode(opening + stream.read()))
    lines = chain(io.StringIO(opening + stream.readline()), stream)
    return _records(_json_lines(lines), "line") if first_line.startswith("{") else _text(lines)


def _text(lines: Iterator[str]) -> Iterator[Block]:
    start, separator = 1, ""
    while block := list(islice(lines, BLOCK_ROWS)):
        separator = separator or _separator(block)
        yield Block(_split(block, separator, start), start)
        start += len(block)


def _separator(lines: Sequence[str]) -> str:
    """The separator of most lines, the later ones winning a tie since titles come first."""
    votes = Counter(
        next((each for each in _SEPARATORS if each in line), " ") for line in reversed(lines) if line.strip()
    )
    return votes.most_common(1)[0][0] if votes else ""


def _split(lines: Sequence[str], separator: str, start: int) -> list[list[str]]:
    if separator.strip(" ") == "":
        return list(map(str.split, lines))
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {start} or soon after: {error}. Is a quote left open?") from None
    if len(rows) == len(lines):
        return rows
    # An open quote swallowed the lines after it. Each is a run, so each keeps its own row.
    return [row for n, line in enumerate(lines, start) for row in _split([line], separator, n)]


def _array(text: str, stream: TextIO) -> Iterator[list[Any]]:
    """The items of a JSON array, a stretch at a time."""
    line = 1 + text[: text.index("[")].count("\n")
    text = text[text.index("[") + 1 :]
    closer = {"[": "]", "{": "}", '"': '"'}.get(text.lstrip()[:1], "")
    while more := stream.read(max(_BLOCK_CHARACTERS, len(text))):
        # A cut is between two items exactly when what stands before it is a whole array.
        cut = len(text)
        for _ in range(4):
            cut = text.rfind(f"{closer},", 0, cut)
            stretch = text[: cut + len(closer)]
            if cut > 0 and _is_json(f"[{stretch}]"):
                yield _decode(f"[{stretch}]", line)
                line, text = line + stretch.count("\n"), text[len(stretch) + 1 :]
                break
        text += more
    yield _decode(f"[{text}", line)


def _json_lines(lines: Iterator[str]) -> Iterator[list[Any]]:
    start = 1
    while block := list(islice(lines, BLOCK_ROWS)):
        yield [_decode(line, n) if line.strip() else () for n, line in enumerate(block, start)]
        start += len(block)


def _object(document: dict[str, Any]) -> Iterator[Block]:
    keys = {key.casefold(): key for key in document}
    if {"hits", "runs"} <= keys.keys():
        hits, runs = document[keys["hits"]], document[keys["runs"]]
        if not (isinstance(hits, int) and isinstance(runs, int) and 0 <= hits <= runs):
            raise InputError(f"hits={hits!r} must be a whole number from 0 to runs={runs!r}.")
        document, keys = {"1": hits, "0": runs - hits}, {}
    field = next((name for name in _LISTS if name in keys), None)
    held = document if field is None else document[keys[field]]
    if isinstance(held, dict):
        yield Block(list(held.items()), 1, "entry", ("outcome", "count"), "histogram")
    elif isinstance(held, list):
        kind = {"samples": "samples", "histogram": "histogram"}.get(field or "")
        stretches = (held[i : i + BLOCK_ROWS] for i in range(0, len(held), BLOCK_ROWS))
        yield from _records(stretches, "item", kind)
    else:
        raise InputError(f'"{field}" must hold a list of outcomes, or an object of counts.')


def _records(stretches: Iterable[list[Any]], unit: str, kind: str | None = None) -> Iterator[Block]:
    start = 1
    header: list[str] = []
    for items in stretches:
        header = header or next((list(item) for item in items[:9] if isinstance(item, dict)), [])
        kinds = set(map(type, items))
        rows: Sequence[Row]
        if kinds == {list} and all(items):
            rows = items
        elif kinds <= {int, float, bool}:
            rows = list(zip(items))
        else:
            rows = [_row(item, header) for item in items]
        yield Block(rows, start, unit, header, kind)
        start += len(items)


def _row(item: Any, header: Sequence[str]) -> Row:
    if isinstance(item, dict):
        return [item.get(key) for key in header] or [item]
    if isinstance(item, tuple) or (isinstance(item, list) and item):
        return item
    return [item or json.dumps(item)]  # An empty item is a failed run, not an empty line.


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _decode(text: str, line: int = 1) -> Any:
    try:
        return json.loads(text.rstrip(), object_pairs_hook=unrepeated)
    except json.JSONDecodeError as error:
        raise InputError(f"line {line + error.lineno - 1}: not valid JSON ({error.msg}).") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"line {line} or after: {error}") from None


def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object. A repeated key is refused, since keeping only its last count would lose runs."""
    document = dict(pairs)
    if len(document) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f'the key "{key}" is given twice in one object.')
    return document
