"""The card lines of an export ("# 2x (1) Flame Imp") or of a plain list ("4 Lightning Bolt")."""

import re
from dataclasses import dataclass, field

from exactodds.core.errors import InputError

_EXPORTED = re.compile(r"#(\s*)(\d{1,6}) ?[xX\u00d7] \((\d{1,3})\) (.+)")
_COST = r"(?:\((?P<cost>\d{1,3})\) ?)?"
_COUNT_FIRST = re.compile(
    rf"(?:(?P<copies>\d{{1,6}})(?: ?[xX\u00d7*](?:[ ;]|(?=[(A-Z]))| ?[,;] ?| )){_COST}(?P<name>.+)"
)
_COUNT_LAST = re.compile(rf"{_COST}(?P<name>.+?)(?: [xX\u00d7] ?| ?[,;] ?)(?P<copies>\d{{1,3}})")
_PRINTING = re.compile(r" \([A-Z0-9]{3,5}\)(?: \S+)?(?: \*[A-Z]\*)?$")
_FIELD = re.compile(r"#? ?(class|format) ?: ?(.+)", re.IGNORECASE)
_ASIDE = re.compile(r"(sideboard|side( deck)?|extra( deck)?|maybeboard|commander|companion)", re.I)
_SECTION = re.compile(
    r"(deck|main( ?deck|board)?|(creature|land|spell|minion|weapon|instant|artifact|monster|trap"
    r"|enchantment|planeswalker|location|class card|neutral card)s?|sorcer(y|ies)|neutral)",
    re.IGNORECASE,
)
_LONGEST_LINE = 300


@dataclass
class Entry:
    """One card line. `extras` are the sideboard lines indented below it."""

    name: str
    copies: int
    cost: int | None = None
    extras: list["Entry"] = field(default_factory=list)


@dataclass
class Listing:
    """All that the lines of a paste say, its code aside."""

    entries: list[Entry] = field(default_factory=list)
    sideboard: list[Entry] = field(default_factory=list)
    title: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def exported(text: str) -> Listing:
    """The title, class, format and cards in the comment lines that the game writes."""
    listing = Listing()
    indent = 0
    for line in map(str.strip, text.splitlines()):
        if found := _EXPORTED.fullmatch(line):
            entry = Entry(found[4].strip(), int(found[2]), int(found[3]))
            if listing.entries and len(found[1]) > indent:
                listing.entries[-1].extras.append(entry)
                listing.sideboard.append(entry)
            else:
                indent = max(len(found[1]), 1)
                listing.entries.append(entry)
        elif line.startswith("###"):
            listing.title = listing.title or line[3:].strip()
        elif found := _FIELD.fullmatch(line):
            listing.fields[found[1].lower()] = found[2].strip().lower()
    return listing


def typed(text: str) -> Listing:
    """The cards of a plain list. A line that is no card, heading or comment is an error."""
    listing = exported(text)
    part = listing.entries
    last_gap = 0
    for number, raw in enumerate(text.rstrip().splitlines(), 1):
        line = " ".join(raw.strip().replace("\t", ";").split()).strip(",; ").lstrip("-*\u2022 ")
        heading = re.sub(r"^[#!/ ]+|[ :]*(\(\d+\))?:?$", "", line[:_LONGEST_LINE])
        if _ASIDE.fullmatch(heading):
            part = listing.sideboard
        elif _SECTION.fullmatch(heading):
            if heading.lower().startswith(("deck", "main")):
                part = listing.entries
        elif not line:
            last_gap = len(listing.entries)
        elif line.startswith(("#", "//")) or line.endswith(":") or _FIELD.fullmatch(line):
            continue
        elif entry := _entry(line.removeprefix("SB:").strip()):
            (listing.sideboard if line.startswith("SB:") else part).append(entry)
        elif not listing.entries and len(listing.warnings) < 3:
            listing.title = listing.title or line
            listing.warnings.append(f'Line {number}, "{line[:60]}", has no count: not a card.')
        else:
            raise InputError(
                f'line {number}, "{line[:60]}", is neither a deck code nor a card with a count. '
                'Write a card as "2x Flame Imp".'
            )
    _split_unheaded_sideboard(listing, last_gap)
    return listing


def _entry(line: str) -> Entry | None:
    if len(line) > _LONGEST_LINE:
        return None
    found = _COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line)
    if found is None:
        return None
    name = _PRINTING.sub("", found["name"]).strip('" ')
    return Entry(name, int(found["copies"]), int(found["cost"]) if found["cost"] else None)


def _split_unheaded_sideboard(listing: Listing, gap: int) -> None:
    """Magic Online writes the sideboard after an empty line, with no heading."""
    before, after = listing.entries[:gap], listing.entries[gap:]
    main, side = (sum(entry.copies for entry in part) for part in (before, after))
    if not listing.sideboard and main == 60 and 0 < side <= 15:
        listing.entries, listing.sideboard = before, after
        listing.warnings.append(f"The {side} cards after the empty line were read as a sideboard.")
