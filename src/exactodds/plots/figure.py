"""The look that every picture shares, and how one is saved."""

import warnings
from pathlib import PurePath
from textwrap import fill
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from exactodds.core.errors import InputError
from exactodds.formats.files import PathLike, replacing

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
"""Okabe and Ito's palette, which colour-blind readers can tell apart."""

# No date is written, so that the same input gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def literal(text: str) -> str:
    """A user's text as a label. Matplotlib would read it as a formula between two dollar signs."""
    return text.replace("$", r"\$")


def new_figure(
    title: str, note: str = "", *, rows: int = 1, columns: int = 1, size: tuple[float, float] = (8, 4.8)
) -> tuple[Figure, Any]:
    """A titled figure, with `note` in small print under it, and its axes (an array of them if several)."""
    figure = Figure(figsize=size, dpi=120, layout="constrained")
    figure.suptitle(literal(fill(title, int(size[0] * 10.5))), fontsize=12, fontweight="bold")
    if note:
        figure.supxlabel(literal(fill(note, int(size[0] * 15))), fontsize=8, color="#555555")
    grid = figure.subplots(rows, columns)
    for axes in figure.axes:
        axes.set_prop_cycle(color=COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
    return figure, grid


def chance_by_count(axes: Any, across: str, up: str = "chance") -> None:
    """Label whole numbers across and percentages up."""
    axes.set(xlabel=literal(across), ylabel=literal(up))
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def picture_format(path: PathLike) -> str:
    """The kind of picture that a file's name asks for."""
    kind = PurePath(path).suffix.lower().lstrip(".")
    if kind not in _METADATA:
        raise InputError(f"{path}: is not the name of a picture. End it in .png, .svg or .pdf.")
    return kind


def save_figure(figure: Figure, path: PathLike) -> None:
    """Write a PNG, SVG or PDF, atomically."""
    kind = picture_format(path)
    with (
        replacing(path) as scratch,
        matplotlib.rc_context({"svg.hashsalt": "exactodds"}),
        warnings.catch_warnings(),
    ):
        # A letter that the font lacks shows as a box, which says so well enough.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(scratch, format=kind, metadata=_METADATA[kind])
