"""An answer with many values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from exactodds.core.question import Question
from exactodds.formats.table import Stream, Table

K = TypeVar("K")
V = TypeVar("V")


class Lookup(Table, Mapping[K, V]):
    """A read-only mapping that prints and stores as a `Table`. Tuples spread over several columns."""

    def __init__(self, columns: Sequence[str], values: dict[K, V], question: Question) -> None:
        super().__init__(columns, Stream(partial(_rows, values), len(values)))
        self._values, self._question = values, question

    def __getitem__(self, key: K) -> V:
        return self._values[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == dict(other) if isinstance(other, Mapping) else super().__eq__(other)

    __hash__ = Table.__hash__


def _rows(values: Mapping[Any, Any]) -> Iterator[tuple[Any, ...]]:
    return (key + value if isinstance(key, tuple) else (key, value) for key, value in values.items())
