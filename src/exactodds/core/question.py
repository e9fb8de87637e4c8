"""How a result remembers what was asked."""

from collections.abc import Mapping
from copy import copy, deepcopy
from typing import Any, TypeVar

Question = Mapping[str, Any]
"""Plain data that JSON can hold: text, numbers, lists and mappings with text keys."""


class Result:
    """A value that can carry the question which it answers. The question takes no part in `==`."""

    __slots__ = ("_question",)
    _question: Question

    def __getstate__(self) -> object:
        # The oldest pickle protocols refuse a class with slots unless it has this method.
        return super().__getstate__()

    @property
    def question(self) -> dict[str, Any]:
        """What was asked and under which rules, as plain data; empty for a value made by hand."""
        return deepcopy(dict(getattr(self, "_question", {})))


R = TypeVar("R", bound=Result)


def asked(result: R, question: Question) -> R:
    """A copy of `result` that remembers `question`."""
    answer = copy(result)
    answer._question = question
    return answer
