"""`exactodds verify`: judge a simulator's output against a stored exact result."""

import gc
import io
import sys
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App, Group, Parameter

from exactodds import Bounds, InputError, Probability, Table, Wait, load
from exactodds.cli.output import PLAIN, Answer, Output, PlotFile, emit, say

if TYPE_CHECKING:
    from exactodds.verify.reading import Evidence

app = App(name="verify", help="Judge a simulator's output against an exact result.")

_FILE = Parameter(group=Group("Reading the file", sort_key=2))
_NUMBERS = Parameter(group=Group("Evidence without a file", sort_key=3))
_STANDARD = Parameter(group=Group("The standard to meet", sort_key=4))


def exit_code(status: str, *, strict: bool) -> int:
    """0 for agreement, 1 for a difference, 3 for too few runs."""
    return {"agrees": 0, "close": int(strict), "differs": 1, "inconclusive": 3}[status]


@app.default
def judge(
    stored: Path,
    evidence: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    samples: Annotated[bool, _FILE] = False,
    histogram: Annotated[bool, _FILE] = False,
    column: Annotated[list[str] | None, _FILE] = None,
    hits: Annotated[int | None, _NUMBERS] = None,
    reported: Annotated[str | None, _NUMBERS] = None,
    mean: Annotated[str | None, _NUMBERS] = None,
    runs: Annotated[int | None, _NUMBERS] = None,
    at_least: Annotated[int | None, _NUMBERS] = None,
    at_most: Annotated[int | None, _NUMBERS] = None,
    runs_needed: Annotated[bool, _NUMBERS] = False,
    tolerance: Annotated[str | None, _STANDARD] = None,
    relative: Annotated[str | None, _STANDARD] = None,
    alpha: Annotated[str, _STANDARD] = "0.01",
    strict: Annotated[bool, _STANDARD] = False,
    plot: PlotFile = None,
    output: Output = PLAIN,
) -> int:
    """Judge a simulator. Exit 0 if it agrees or is close, 1 if it differs, 3 if inconclusive.

    Parameters
    ----------
    stored
        An exact chance, distribution or wait, as a command writes it with --format json.
    evidence
        The simulator's outcomes, one a line, or a histogram: CSV, TSV or JSON. Standard input by default.
    samples
        Each row is one run.
    histogram
        Each row is an outcome and its count.
    column
        A column to read, by name or from 1. Repeat it for tuples; a histogram's count comes last.
    hits
        In how many of --runs the event happened.
    reported
        A rounded share of --runs, as it was printed, such as 0.0322 or 3.2%.
    mean
        The average outcome of --runs, as it was printed.
    runs
        How many runs the figure came from.
    at_least
        Judge only the event "this many or more" of a stored distribution or wait.
    at_most
        Judge only the event "this many or fewer".
    runs_needed
        Judge nothing; say how many runs a correct simulator needs.
    tolerance
        How far a chance may be off; 1% (one point) by default.
    relative
        How far it may be off as a share of itself, for rare events.
    alpha
        The most chance of a false alarm, and of a false "agrees".
    strict
        Exit 1 on "close" too.
    """
    from exactodds import verify
    from exactodds.cli.verify_answer import verdict_answer

    sources = {"a file": evidence, "--hits": hits, "--reported": reported, "--mean": mean}
    given = [name for name, value in sources.items() if value is not None] + ["--runs-needed"] * runs_needed
    if len(given) > 1:
        raise InputError(f"Both {given[0]} and {given[1]} were given. Choose one.")
    if samples and histogram:
        raise InputError("Both --samples and --histogram were given. Choose one.")
    if (runs is None) != (hits is None and reported is None and mean is None):
        raise InputError("--runs goes with one of --hits, --reported and --mean. Give both, or a file.")
    if given not in ([], ["a file"]) and (samples or histogram or column):
        raise InputError(
            f"--samples, --histogram and --column describe a file. Leave them out with {given[0]}."
        )
    if mean is not None and (at_least, at_most) != (None, None):
        raise InputError("--mean is the average of whole outcomes. Leave out --at-least and --at-most.")
    whole = _stored(stored)
    exact = _event(whole, at_least, at_most)
    standard: dict[str, Any] = {"tolerance": tolerance, "relative": relative, "alpha": alpha}

    if runs_needed:
        needed = verify.runs_needed(exact, **standard)
        sentence = f"{needed:,} runs show a correct simulator to be within tolerance 99% of the time."
        table = [Table(["runs"], [[needed]])] if output.kind == "csv" else []
        emit(Answer(sentence, table, result={"runs_needed": needed}), output)
        return 0
    notes = []
    if runs is None:
        kind = "samples" if samples else "histogram" if histogram else None
        read = _read(evidence, whole, kind, column or [])
        counts, notes = read.counts, [read.note]
        if exact is not whole:
            counts = _hits(counts, at_least, at_most)
            event = f"at most {at_most}" if at_least is None else f"at least {at_least}"
            notes.append(f"A hit is a run whose outcome in the file is {event}.")
        verdict = verify.counts(exact, counts, **standard)
    elif mean is not None:
        verdict = verify.mean(exact, mean, runs=runs, **standard)
    elif isinstance(exact, Mapping | Wait):
        raise InputError(f"{stored} has many outcomes. Name the event with --at-least or --at-most.")
    elif hits is not None:
        verdict = verify.hits(exact, hits, runs=runs, **standard)
    else:
        verdict = verify.reported(exact, str(reported), runs=runs, **standard)
    emit(verdict_answer(verdict, exact, notes, output), output, plot)
    return exit_code(verdict.status, strict=strict)


def _stored(path: Path) -> Any:
    exact = load(path)
    chance = isinstance(exact.low if isinstance(exact, Bounds) else exact, Probability)
    if not chance and (isinstance(exact, dict) or not isinstance(exact, Mapping | Wait)):
        kind = (
            "a table" if isinstance(exact, Table) else "a record" if isinstance(exact, dict) else "a number"
        )
        raise InputError(
            f"{path}: holds {kind}, and only a chance, a distribution or a wait can be verified. "
            "Store one of those, as `exactodds tft copies` and `exactodds tft roll` do."
        )
    return exact


def _event(exact: Any, at_least: int | None, at_most: int | None) -> Any:
    if at_least is None and at_most is None:
        return exact
    if at_least is not None and at_most is not None:
        raise InputError("Both --at-least and --at-most were given. Choose one.")
    if not isinstance(exact, Wait) and not (
        isinstance(exact, Mapping) and all(isinstance(outcome, int | float) for outcome in exact)
    ):
        raise InputError("--at-least and --at-most need a stored result whose outcomes are single numbers.")
    counted: Any = exact
    return counted.at_least(at_least) if at_most is None else counted.at_most(at_most)


def _hits(counts: Mapping[Any, int], at_least: int | None, at_most: int | None) -> Counter[Hashable]:
    hits: Counter[Hashable] = Counter()
    for outcome, times in counts.items():
        hits[outcome <= at_most if at_least is None else outcome >= at_least] += times
    return hits


def _read(path: str | None, exact: Any, kind: str | None, columns: Sequence[str]) -> "Evidence":
    from exactodds.verify.reading import read_evidence

    piped = path in (None, "-")
    if path is None and sys.stdin.isatty():
        say("Reading outcomes from the keyboard, one a line, until Ctrl-D. See --help for other evidence.")
    source = "standard input" if piped else str(path)
    gc.disable()  # Rows hold no cycles, and looking for some would take a third of the time.
    try:
        with io.TextIOWrapper(sys.stdin.buffer if piped else open(source, "rb"), "utf-8-sig") as stream:
            return read_evidence(stream, exact, source=source, kind=kind, columns=columns)
    except OSError as error:
        raise InputError(f"{source}: cannot be read ({error.strerror}). Check the path.") from None
    except UnicodeError:
        raise InputError(f"{source}: is not UTF-8 text. Save it as UTF-8.") from None
    finally:
        gc.enable()
