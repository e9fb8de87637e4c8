"""Command-line arguments that may be text, a file or standard input."""

import os
import re

from exactodds.cli.output import say
from exactodds.formats.files import read_text
from exactodds.hearthstone import DeckList, read_deck

_FILE_NAME = re.compile(r"[^\n]*\.(txt|dec|dek|deck|csv|tsv|md)", re.IGNORECASE)


def text_from(argument: str) -> str:
    """The text of the file that `argument` names ("-" is standard input), or else `argument`."""
    is_file = argument == "-" or os.path.exists(argument) or _FILE_NAME.fullmatch(argument)
    return read_text(argument) if is_file else argument


def deck_from(argument: str) -> DeckList:
    """The deck in a code, a paste, a file or "-". Its warnings go to standard error."""
    deck = read_deck(text_from(argument))
    for warning in deck.warnings:
        say(f"Warning: {warning}")
    return deck
