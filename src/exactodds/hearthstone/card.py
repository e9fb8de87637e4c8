"""One card, and the pool of cards that a deck list, a model or a builder draws on."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from exactodds.core.errors import InputError
from exactodds.hearthstone.names import did_you_mean, fold

_MARKUP = re.compile(r"</?[a-zA-Z]+ ?/?>|\[[xbd]\]|[$#][ad]?(?=[\d@])")
_GAPS = re.compile(r"(?:\\n|[\s_])+")


@dataclass(frozen=True, slots=True)
class Card:
    """A Hearthstone card, real or invented. What is not known is `None` or empty.

    `kind`, `rarity`, `classes` and `tribes` are in lower case; a neutral card has no classes.
    `id` is the game's text id ("EX1_319") and `dbf_id` the number that deck codes use.
    """

    name: str
    _: KW_ONLY
    cost: int | None = None
    attack: int | None = None
    health: int | None = None
    text: str = ""
    kind: str = "minion"
    classes: tuple[str, ...] = ()
    set: str = ""
    rarity: str = ""
    mechanics: tuple[str, ...] = ()
    tribes: tuple[str, ...] = ()
    id: str = ""
    dbf_id: int | None = None
    _runes: tuple[int, ...] = field(default=(0, 0, 0), repr=False)
    _collectible: bool = field(default=True, repr=False)


class CardPool(Mapping[str, Card]):
    """Cards by name, in the order given. Names match in any case and with any punctuation.

    `warnings` say what was left out when the cards were read.

    >>> CardPool([Card("Dr. Boom", cost=7)])["dr boom"].cost
    7
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        self.warnings: tuple[str, ...] = ()
        self._cards: dict[str, Card] = {}
        for card in cards:
            key = fold(card.name)
            if key in self._cards:
                raise InputError(f'two cards are called "{card.name}". Rename or drop one.')
            self._cards[key] = card

    def __getitem__(self, name: str) -> Card:
        card = self._cards.get(fold(name)) if isinstance(name, str) else None
        if card is None:
            raise UnknownCardError(str(name), self._names)
        return card

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in self._cards

    def __iter__(self) -> Iterator[str]:
        return (card.name for card in self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self):,} cards>"

    @cached_property
    def _names(self) -> dict[str, str]:
        return {key: card.name for key, card in self._cards.items()}


class UnknownCardError(InputError, KeyError):
    """A name that is not among the cards. The suggestion is only worked out when it is shown."""

    def __str__(self) -> str:
        name, known = self.args
        return f'no card is called "{name}".{did_you_mean(name, known)}'

    def __repr__(self) -> str:
        return f"UnknownCardError({self.args[0]!r})"


def plain_text(text: str) -> str:
    """Card text without the game's markup.

    >>> plain_text("[x]<b>Battlecry:</b> Deal $2\\ndamage.")
    'Battlecry: Deal 2 damage.'
    """
    text = _MARKUP.sub("", html.unescape(text)).replace("\u2019", "'")
    return _GAPS.sub(" ", text).strip()
