"""The flags that every command shares, and how an answer is printed."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

from exactodds.cli.progress import make_way
from exactodds.core.errors import InputError
from exactodds.core.inputs import whole
from exactodds.core.question import Question
from exactodds.formats.cells import markdown, shown
from exactodds.formats.files import write_text
from exactodds.formats.results import result_pieces
from exactodds.formats.table import MOST_DIGITS, PAGE_HEAD, Table, format_of

_OUTPUT = Group("Output", sort_key=9)

Limit = Annotated[
    float, Parameter(group=_OUTPUT, help="Refuse work that is predicted to take more than this many seconds.")
]


def _check_picture(_: object, path: Path | None) -> None:
    if path is not None:
        from exactodds.plots.figure import picture_format

        picture_format(path)


PlotFile = Annotated[
    Path | None,
    Parameter(
        group=_OUTPUT, validator=_check_picture, help="Also draw the answer to this .png, .svg or .pdf file."
    ),
]


@Parameter(name="*", group=_OUTPUT)
@dataclass(frozen=True, kw_only=True)
class Output:
    """Where an answer goes and how it looks. A command takes `output: Output = PLAIN`."""

    format: Annotated[
        Literal["text", "json", "csv", "markdown", "html"] | None,
        Parameter(help="Text unless --out ends in .json, .csv, .md or .html."),
    ] = None
    digits: Annotated[int | None, Parameter(help="Significant digits to show.")] = None
    exact: Annotated[bool, Parameter(help="Show fractions.", show_default=False)] = False
    out: Annotated[Path | None, Parameter(help="Write to this file instead of standard output.")] = None

    def __post_init__(self) -> None:
        if self.digits is not None:
            whole(self.digits, "digits", least=1, most=MOST_DIGITS)

    @property
    def kind(self) -> str:
        """The format to write."""
        return self.format or (format_of(self.out) if self.out else "text")

    def show(self, value: Any) -> str:
        """A value for a sentence, as the flags ask."""
        return shown(value, self.digits, self.exact)


PLAIN = Output()


@dataclass(frozen=True)
class Answer:
    """What a command has to say: a sentence, then the detail, then the assumptions."""

    sentence: str
    """The answer itself; it may run to several lines."""
    tables: Sequence[Table] = ()
    """CSV holds only the first."""
    notes: Sequence[str] = ()
    """Assumptions and warnings. They go to standard error when the format is CSV or JSON."""
    result: Any = None
    """What JSON stores and `load` gives back; by default the first table."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Further values for JSON."""
    question: Question | None = None
    """By default, the one that the result remembers."""
    figure: Callable[[], Any] | None = None
    """Draws the picture for --plot; it imports from `exactodds.plots` only when called."""


def emit(answer: Answer, output: Output, plot: Path | None = None) -> None:
    """Print or write the answer, and draw it if `plot` names a file."""
    if plot is not None and answer.figure is None:
        raise InputError("This answer has no picture. Leave out --plot.")
    # A reader such as `head` may stop listening. The picture and the exit code are still wanted.
    with suppress(BrokenPipeError):
        write(_pieces(answer, output), output.out)
        sys.stdout.flush()
    if output.kind in ("csv", "json"):
        for note in answer.notes:
            say(note)
    if plot is not None and answer.figure is not None:
        from exactodds.plots.figure import save_figure

        save_figure(answer.figure(), plot)


def write(pieces: str | Iterator[str], out: Path | None) -> None:
    """Send data to the file `out`, or to standard output."""
    if out is not None:
        write_text(out, pieces)
    else:
        on_screen = sys.stdout.isatty()
        for piece in [pieces] if isinstance(pieces, str) else pieces:
            if on_screen:
                make_way()
            sys.stdout.write(piece)


def say(message: str) -> None:
    """One line for the person, kept apart from the data."""
    make_way()
    print(shown(message), file=sys.stderr)


def _pieces(answer: Answer, output: Output) -> Iterator[str]:
    kind = output.kind
    if kind == "json":
        result = answer.tables[0] if answer.result is None else answer.result
        yield from result_pieces(result, answer.question, answer.details)
    elif kind == "csv":
        if not answer.tables:
            raise InputError("This answer has no table to write as CSV. Use --format json or text.")
        yield from answer.tables[0]._pieces(kind, output.digits, output.exact)
    else:
        if kind == "html":
            yield PAGE_HEAD
        blocks = [table._pieces(kind, output.digits, output.exact) for table in answer.tables]
        if answer.sentence:
            blocks.insert(0, _prose(answer.sentence.splitlines(), kind))
        if answer.notes:
            blocks.append(_prose(answer.notes, kind))
        for place, block in enumerate(blocks):
            yield "\n" if place else ""
            yield from block


def _prose(lines: Sequence[str], kind: str) -> Iterator[str]:
    texts = [shown(line) for line in lines]
    if kind == "html":
        from html import escape

        texts = [f"<p>{escape(text)}</p>" for text in texts]
    yield ("\n\n".join(map(markdown, texts)) if kind == "markdown" else "\n".join(texts)) + "\n"
