"""Today's cards, from the `cards` extra, through a slim table cached on first use."""

import contextlib
import json
import os
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from exactodds.core.errors import InputError
from exactodds.formats.files import write_text
from exactodds.hearthstone.card import Card, CardPool
from exactodds.hearthstone.names import fold

INSTALL = (
    'Run `pip install ".[cards]"` in a clone of exactodds, or `pip install hearthstone-data statsmodels`.'
)
_LAYOUT = 1


class Database:
    """Every printing of every card by id, and one printing of each collectible card by name."""

    def __init__(self, table: dict[str, Any], build: str) -> None:
        self.build = build
        self._rows: dict[str, list[Any]] = table["rows"]
        self.standard = frozenset[str](table["standard"])
        self.titles: dict[str, str] = table["titles"]
        self._made: dict[int, Card | None] = {}

    def card(self, dbf_id: int) -> Card | None:
        """The card with this id, collectible or not."""
        if dbf_id not in self._made:
            self._made[dbf_id] = self._make(dbf_id)
        return self._made[dbf_id]

    def with_id(self, card_id: str) -> Card | None:
        """The collectible card with this text id, such as "EX1_319"."""
        found = (n for n, row in self._rows.items() if len(row) > 4 and row[11] == card_id)
        return self.card(int(next(found, 0)))

    def _make(self, dbf_id: int) -> Card | None:
        row = self._rows.get(str(dbf_id))
        if row is None:
            return None
        name, cost, kind, classes, *details = row
        known = {"cost": cost, "kind": kind, "classes": tuple(classes), "dbf_id": dbf_id}
        if not details:
            return Card(name, **known, _collectible=False)
        attack, health, text, card_set, rarity, mechanics, tribes, card_id, runes = details
        return Card(
            name,
            **known,
            attack=attack,
            health=health,
            text=text,
            set=card_set,
            rarity=rarity,
            mechanics=tuple(mechanics),
            tribes=tuple(tribes),
            id=card_id,
            _runes=tuple(runes),
        )

    def named(self, name: str) -> Card | None:
        """Today's printing of the collectible card with this name; never a boss or a portrait."""
        dbf_id = self._ids.get(fold(name))
        return None if dbf_id is None else self.card(dbf_id)

    def pool(self, sets: Iterable[str] | None = None) -> CardPool:
        """One printing of each collectible card in these sets, or in any."""
        ids = self._ids if sets is None else self._best_printings(frozenset(sets))
        return CardPool(filter(None, map(self.card, ids.values())))

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each collectible card, by folded name."""
        return {key: self._rows[str(dbf_id)][0] for key, dbf_id in self._ids.items()}

    @cached_property
    def sets(self) -> list[str]:
        """The sets that have collectible cards."""
        return sorted({row[7] for row in self._rows.values() if len(row) > 4})

    @cached_property
    def _ids(self) -> dict[str, int]:
        return self._best_printings(frozenset(self.sets))

    def _best_printings(self, sets: frozenset[str]) -> dict[str, int]:
        # Classic-format printings keep their 2014 numbers, and the hidden Core set is unplayable.
        rank = {"VANILLA": 3, "CORE_HIDDEN": 2} | dict.fromkeys(self.standard, 0)
        printings = sorted(
            (rank.get(row[7], 1), int(dbf_id), row[0])
            for dbf_id, row in self._rows.items()
            if len(row) > 4 and row[7] in sets
        )
        best: dict[str, int] = {}
        for _, dbf_id, name in printings:
            best.setdefault(fold(name), dbf_id)
        return best


def installed() -> Database | None:
    """The card database, or `None` without the `cards` extra. Nothing is ever downloaded."""
    try:
        spec = find_spec("hearthstone_data")
    except ImportError:
        return None
    return _load(Path(spec.origin).parent) if spec and spec.origin else None


def required(why: str) -> Database:
    """The card database; without it, an error that starts with `why` and says what to install."""
    database = installed()
    if database is None:
        raise InputError(f"{why} the card database, which is not installed. {INSTALL}")
    return database


@cache
def _load(folder: Path) -> Database:
    build = (folder / "BUILD").read_text(encoding="ascii").strip()
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    path = Path(home, "exactodds", f"cards-v{_LAYOUT}-{build}.json")
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return Database(json.loads(path.read_bytes()), build)

    from exactodds.hearthstone.carddefs import slim_table

    table = slim_table(folder)
    # A cache that cannot be written only costs time.
    with contextlib.suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(table, separators=(",", ":")))
    return Database(table, build)
