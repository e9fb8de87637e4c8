"""Command-line arguments that may be text, a file or standard input."""

import os
import re
from collections.abc import Container, Sequence

from exactodds.cli.output import say
from exactodds.core.errors import InputError
from exactodds.formats.files import read_text
from exactodds.hearthstone import DeckList, read_deck

_FILE_NAME = re.compile(r"[^\n]*\.(txt|dec|dek|deck|csv|tsv|md)", re.IGNORECASE)
_HEADING = re.compile(r"(card ?_?)?(names?|ids?)|cards?", re.IGNORECASE)


def text_from(argument: str) -> str:
    """The text of the file that `argument` names ("-" is standard input), or else `argument`."""
    if re.match("--[a-z]", argument):
        raise InputError(f"Unknown option: {argument}. See --help.")
    is_file = argument == "-" or os.path.exists(argument) or _FILE_NAME.fullmatch(argument)
    return read_text(argument) if is_file else argument


def deck_from(argument: str) -> DeckList:
    """The deck in a code, a paste, a file or "-". Its warnings go to standard error."""
    deck = read_deck(text_from(argument))
    warn(deck.warnings)
    return deck


def warn(warnings: Sequence[str]) -> None:
    """Print each warning to standard error."""
    for warning in warnings:
        say(f"Warning: {warning}")


def names_from(arguments: Sequence[str], known: Container[str]) -> list[str]:
    """Card names or ids from arguments and files, one to a line or with separators between them."""
    names = []
    for part in re.split(r"[\r\n;\t]", "\n".join(map(text_from, arguments))):
        pieces = [piece.strip(' "[]') for piece in part.split(",")]
        while pieces:
            # Some names hold a comma: "Theotar, the Mad Duke".
            length = next((n for n in (3, 2) if all(pieces[:n]) and ",".join(pieces[:n]) in known), 1)
            names.append(", ".join(pieces[:length]))
            del pieces[:length]
    return [name for name in names if name and not name.startswith("#") and not _HEADING.fullmatch(name)]
