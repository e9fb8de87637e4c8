"""The flags that describe a deck, a game and a way of playing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

from exactodds.cli.output import say
from exactodds.core.errors import InputError, quoted
from exactodds.core.inputs import whole
from exactodds.draws import Deck, Game, Position, Redraw
from exactodds.draws.policy import MulliganLike
from exactodds.draws.syntax import read_cards

_DECK = Group("Deck", sort_key=5)
_GAME = Group("Game", sort_key=6)
_PLAY = Group("Play", sort_key=7)

DeckText = Annotated[
    str | None,
    Parameter(
        allow_leading_hyphen=True, help="A deck code, a pasted export or list, a file, or - for stdin."
    ),
]
GoalText = Annotated[
    str | None,
    Parameter(
        help='Such as "Flame Imp and (2 murloc by 3 or no Doomguard)". By default, one of each --card.'
    ),
]
Size = Annotated[
    int | None, Parameter(group=_DECK, help="Cards in the whole deck; the game's usual by default.")
]
LifeTap = Annotated[bool, Parameter(group=_PLAY, help="Pay 2 spare mana for a card, once a turn.")]
Confidence = Annotated[str, Parameter(help="The chance to reach.")]


def texts(help: str) -> Any:
    """A flag that may be given several times."""
    return Parameter(help=help, show_default=False, json_list=False)


@Parameter(name="*", group=_GAME)
@dataclass(frozen=True, kw_only=True)
class GameFlags:
    """The game and the seat."""

    game: Annotated[str, Parameter(help="hearthstone, lorcana, magic, yugioh, or a game file.")] = (
        "hearthstone"
    )
    going: Annotated[Literal["first", "second", "either"], Parameter(help="Either is a coin toss.")] = "first"

    def keywords(self) -> dict[str, Any]:
        """`game` and `first`, as the library takes them."""
        first = {"first": True, "second": False, "either": None}[self.going]
        return {"game": Game.load(self.game), "first": first}


@Parameter(name="*", group=_DECK)
@dataclass(frozen=True, kw_only=True)
class DeckFlags:
    """Bare counts in place of a deck list, and what a list does not say."""

    card: Annotated[list[str], texts("Copies of a card, in place of a list: imp=2.")] = field(
        default_factory=list
    )
    size: Size = None
    cost: Annotated[list[str], texts("The mana cost of a card: imp=1.")] = field(default_factory=list)
    draws: Annotated[list[str], texts('Cards that a card draws: "Arcane Intellect=2".')] = field(
        default_factory=list
    )
    group: Annotated[list[str], texts('A name for some cards: "burn=Fireball, Frostbolt".')] = field(
        default_factory=list
    )
    quest: Annotated[list[str], texts("A card that starts in the opening hand.")] = field(
        default_factory=list
    )

    def load(self, text: str | None, game: Game) -> Deck:
        """The deck of a list or of the bare counts, with the other flags laid over it."""
        if text is None:
            size = game.deck_size if self.size is None else self.size
            deck = Deck(pairs(self.card, "--card", "imp=2"), size=size)
        else:
            deck = listed_deck(text, self.size, game)
            if self.card:
                raise InputError("Both a deck list and --card are given. Name a list's cards in --goal.")
        groups = {
            name: [card for member in read_cards(cards, deck) for card in deck._members(member)]
            for name, cards in pairs(self.group, "--group", '"burn=Fireball, Frostbolt"').items()
        }
        return replace(
            deck,
            costs={**deck.costs, **pairs(self.cost, "--cost", "imp=1")},
            draws=pairs(self.draws, "--draws", '"Arcane Intellect=2"'),
            groups={**deck.groups, **groups},
            quests=[*deck.quests, *self.quest],
        )

    def goal(self, text: str | None, deck: Deck) -> str | dict[str, int]:
        """The goal as written, or else one of each bare card that does not draw."""
        if not deck.cards:
            raise InputError("No deck is given. Give a deck code, a list or a file, or counts: --card imp=2.")
        if text is not None:
            return text
        pieces = [card for card in deck.cards if card not in deck.draws]
        if not self.card or not pieces:
            raise InputError(f'No goal is given. Say what to look for: --goal "{next(iter(deck.cards))}".')
        return dict.fromkeys(pieces, 1)


@Parameter(name="*", group=_PLAY)
@dataclass(frozen=True, kw_only=True)
class MulliganFlags:
    """The mulligan."""

    mulligan: Annotated[
        str | None, Parameter(help="needed (the default, where it is defined), best, none or lookahead.")
    ] = None
    keep: Annotated[list[str], texts("Keep every copy of these cards or groups, and replace the rest.")] = (
        field(default_factory=list)
    )
    redraw: Annotated[int | None, Parameter(help="Take at most this many London mulligans.")] = None
    until: Annotated[str | None, Parameter(help="The hand to redraw for; the goal by default.")] = None

    def policy(self, deck: Deck) -> MulliganLike:
        """The mulligan as the library takes it."""
        if (self.mulligan is not None) + bool(self.keep) + (self.redraw is not None) > 1:
            raise InputError("--mulligan, --keep and --redraw each set the mulligan. Give one of them.")
        if self.redraw is not None:
            return Redraw(self.until, times=whole(self.redraw, "redraw"))
        if self.until is not None:
            raise InputError("--until goes with --redraw. Say how many mulligans to allow: --redraw 2.")
        return _keep_list(self.keep, deck) if self.keep else self.mulligan


@Parameter(name="*", group=Group("A game in progress", sort_key=8))
@dataclass(frozen=True, kw_only=True)
class PositionFlags:
    """What has left the deck so far."""

    now: Annotated[int | None, Parameter(help="Your turn that has just ended; 0 is the mulligan.")] = None
    hand: Annotated[list[str], texts('Cards that count towards the goal: "Flame Imp, 3 other".')] = field(
        default_factory=list
    )
    gone: Annotated[list[str], texts("Cards that have left the deck and do not count.")] = field(
        default_factory=list
    )

    def position(self) -> Position | None:
        """The position, if one is given."""
        if self.now is not None:
            return Position(turn=self.now, hand=", ".join(self.hand), gone=", ".join(self.gone))
        if self.hand or self.gone:
            raise InputError(
                "--hand and --gone need the turn. Add --now 3, or --now 0 just after the mulligan."
            )
        return None


FIRST, NO_EXTRAS, USUAL, FROM_THE_START = GameFlags(), DeckFlags(), MulliganFlags(), PositionFlags()


def listed_deck(text: str, size: int | None, game: Game) -> Deck:
    """The deck in a code, a list or a file. A short list without a code is filled up to the game's size."""
    from exactodds.cli.hs_input import deck_from

    if text.startswith("--"):
        raise InputError(f"Unknown option: {text}. See --help.")
    listed = deck_from(text)
    if size is None and not listed.code:
        size = max(listed.size, game.deck_size)
        if size > listed.size:
            say(f"The list has {listed.size} cards; blanks fill it up to {size}. --size sets another size.")
    return listed.to_deck(size=size)


def pairs(values: Sequence[str], flag: str, example: str) -> dict[str, Any]:
    """`["imp=2", "owl=1"]` as a mapping."""
    found: dict[str, str] = {}
    for text in values:
        name, _, value = (part.strip() for part in text.rpartition("="))
        if not name or not value or "=" in name:
            raise InputError(f"{flag} {quoted(text)} cannot be read. Write {flag} {example}, once for each.")
        if name in found:
            raise InputError(f'{flag} gives "{name}" twice. Keep one.')
        found[name] = value
    return found


def _keep_list(lists: Sequence[str], deck: Deck) -> dict[str, int]:
    """Every copy of a name that stands alone, and no more than the number before one that has it."""
    keep: dict[str, int] = {}
    text = ", ".join(lists)
    if text.strip().lower() == "nothing" and not deck._find(text):
        return keep
    for name, most in read_cards(text, deck, bare=deck.size).items():
        cards = deck._members(name) if most >= deck.size else [deck._card(name)]
        keep |= {card: min(most, deck.cards[card]) for card in cards}
    return keep
