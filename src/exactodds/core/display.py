"""A short table of outcomes with bars, as text and as HTML."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

MOST_ROWS = 20
_BAR_WIDTH = 30

Row = tuple[str, str, float]
"""An outcome, its chance as text, and its chance as a float for the length of the bar."""


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    """A text bar that fills `share` of `width`. Plain ASCII, so that every console and pipe can carry it."""
    return "#" * round(share * width)


def likeliest(outcomes: Sequence[Any], size: Any) -> list[Any]:
    """The outcomes that a short table has room for, in their own order."""
    kept = set(nlargest(MOST_ROWS, outcomes, key=size))
    return [outcome for outcome in outcomes if outcome in kept]


def as_text(rows: Sequence[Row], footer: str = "") -> str:
    """Aligned rows; the longest bar belongs to the likeliest."""
    left, right = (max((len(row[i]) for row in rows), default=0) for i in (0, 1))  # type: ignore[arg-type]
    tallest = max((size for *_, size in rows), default=0) or 1
    lines = [f"{name:>{left}}  {text:>{right}}  {bar(size / tallest)}".rstrip() for name, text, size in rows]
    return "\n".join([*lines, footer] if footer else lines)


def as_html(rows: Sequence[Row], footer: str = "") -> str:
    """The same table for a notebook."""
    from html import escape

    tallest = max((size for *_, size in rows), default=0) or 1
    body = "".join(
        f'<tr><th>{escape(name)}</th><td>{escape(text)}</td><td style="width:12em">'
        f'<div style="background:#3b7dd8;height:1em;width:{100 * size / tallest:.1f}%"></div></td></tr>'
        for name, text, size in rows
    )
    caption = f'<caption style="caption-side:bottom">{escape(footer)}</caption>' if footer else ""
    return f"<table>{caption}{body}</table>"


def left_out(count: int) -> str:
    """The footer of a table that had no room for `count` outcomes."""
    return f"and {counted(count, 'less likely outcome')}" if count else ""


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "shop"), counted(1200, "card")
    ('1 shop', '1,200 cards')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
