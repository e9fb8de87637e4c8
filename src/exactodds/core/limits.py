"""Refusing work that would not finish, and reporting on work that takes a while.

A solver predicts its seconds from the size of the question alone, so whether a question is refused does
not depend on the machine or its load. Public solvers take `limit: float = LIMIT`, in those seconds.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from numbers import Real
from typing import TypeVar

from exactodds.core.errors import InputError, TooLargeError, quoted

LIMIT = 60
_BYTES = 2e9 / LIMIT  # of memory for each second of a limit

T = TypeVar("T")
Watcher = Callable[[str, int, int | None], None]
"""Told the name of the work, the steps done and the steps in all, if that is known."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def afford(seconds: float, limit: float, work: str, advice: str) -> None:
    """Refuse `work` if its predicted `seconds` exceed `limit`; `advice` says what to lower.

    >>> afford(7200, 60, "The exact answer", "Lower shops")  # doctest: +NORMALIZE_WHITESPACE
    Traceback (most recent call last):
    exactodds.core.errors.TooLargeError: The exact answer would take about 2 hours, and the limit is
    60 seconds. Lower shops, or raise the limit (--limit, or limit= in Python).
    """
    if not isinstance(limit, Real) or not limit > 0:
        raise InputError(f"limit={quoted(limit)} is not a time. Give a positive number of seconds.")
    if seconds > limit:
        cost = f"take {_duration(seconds)}, and the limit is {float(limit):g} seconds"
        if isinstance(seconds, _Memory):
            cost = f"need over the {limit * _BYTES / 1e9:.3g} GB that a limit of {float(limit):g} s allows"
        raise TooLargeError(
            f"{work} would {cost}. {advice}, or raise the limit (--limit, or limit= in Python)."
        )


class _Memory(float):
    """Seconds that stand for bytes."""


def memory_seconds(size: float) -> float:
    """Bytes of memory as a cost, so that one limit caps both: the default allows 2 GB."""
    return _Memory(size / _BYTES)


def _duration(seconds: float) -> str:
    for unit, size, most in (("seconds", 1, 180), ("minutes", 60, 119), ("hours", 3600, 72)):
        if seconds < size * most:
            return f"about {seconds / size:{'.2g' if seconds < 10 else '.0f'}} {unit}"
    return "days" if seconds < inf else "for ever"


def track(steps: Iterable[T], total: int | None, work: str) -> Iterator[T]:
    """The same steps, reported to whoever is `watching`. Work inside tracked work stays quiet."""
    watcher = _watcher.get()
    return iter(steps) if watcher is None else _reported(steps, total, work, watcher)


def _reported(steps: Iterable[T], total: int | None, work: str, watcher: Watcher) -> Iterator[T]:
    _watcher.set(None)
    try:
        for done, step in enumerate(steps):
            watcher(work, done, total)
            yield step
    finally:
        _watcher.set(watcher)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Report tracked work to `watcher` within this block. It changes no result."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
