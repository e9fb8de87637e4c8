"""Exact values as JSON data, and back. docs/formats.md describes the layout."""

import numbers
from collections.abc import Mapping
from fractions import Fraction
from math import inf, isinf
from typing import Any

from exactodds.core.bounds import BoundedDistribution, Bounds, float_beside
from exactodds.core.digits import integer_from, integer_text
from exactodds.core.distribution import Distribution
from exactodds.core.errors import InputError, quoted
from exactodds.core.markov import Chain, Stage
from exactodds.core.rational import Probability, Rational
from exactodds.core.waiting import Wait

_NUMBERS = {"probability": Probability, "rational": Rational}


def encode(value: Any) -> Any:
    """Text, small whole numbers, floats and lists as they are; anything else as an object with a `kind`."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, float):
        return {"kind": "never", "value": None, "reason": "it never happens"} if value == inf else value
    if isinstance(value, numbers.Integral) and int(value).bit_length() < 1000:
        return int(value)
    if isinstance(value, Bounds | numbers.Rational):
        chance = isinstance(value.low if isinstance(value, Bounds) else value, Probability)
        return {"kind": "probability" if chance else "rational", **_number(value)}
    if isinstance(value, Distribution | BoundedDistribution):
        outcomes = [{"outcome": encode(outcome), **_number(chance)} for outcome, chance in value.items()]
        return {"kind": "distribution", "outcomes": outcomes}
    if isinstance(value, Wait):
        return {"kind": "wait", **_wait(value)}
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {"kind": "record", "fields": {key: encode(field) for key, field in value.items()}}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    raise InputError(
        f"A {type(value).__name__} cannot be stored. Store its numbers, or one of its tables alone."
    )


def _number(value: Any) -> dict[str, Any]:
    if not isinstance(value, Bounds):
        number = value if isinstance(value, Rational) else Rational(value)
        return {"value": float(number) if abs(number) < 1e308 else None, "exact": number.exact}
    low, high = float_beside(value.low, -inf), float_beside(value.high, inf)
    data: dict[str, Any] = {"value": float(value), "low": low, "high": high}
    if value.low != low or value.high != high:
        data["ends"] = [value.low.exact, value.high.exact]
    return data


def _wait(wait: Wait) -> dict[str, Any]:
    if wait._chain is None:
        return {"mean": None, "reason": wait._never}
    stages = [
        {"size": size, "carries": carries, "moves": [[a, b, integer_text(weight)] for a, b, weight in moves]}
        for size, carries, moves in wait._chain.stages
    ]
    return {"total": integer_text(wait._chain.total), "goal": wait._goal, "stages": stages}


def decode(data: Any) -> Any:
    """The inverse of `encode`; lists come back as tuples."""
    match data:
        case list():
            return tuple(decode(item) for item in data)
        case {"kind": "never"}:
            return inf
        case {"kind": "probability" | "rational" as kind}:
            return _read_number(data, _NUMBERS[kind])
        case {"kind": "distribution", "outcomes": list(outcomes)}:
            return _read_distribution(outcomes)
        case {"kind": "wait", "reason": str(reason)}:
            return Wait(None, [], reason)
        case {"kind": "wait", "total": str(total), "goal": list(goal), "stages": list(stages)}:
            return _read_wait(integer_from(total), goal, stages)
        case {"kind": "record", "fields": dict(fields)}:
            return {key: decode(field) for key, field in fields.items()}
        case dict():
            raise ValueError(f"a value of kind {quoted(data.get('kind'))} is unknown or incomplete")
    if isinstance(data, float) and isinf(data):
        raise ValueError("a number is out of range")
    return data


def _read_exact(text: str, kind: type[Rational]) -> Rational:
    return kind(*map(integer_from, text.split("/", 1)))


def _read_number(data: Mapping[str, Any], kind: type[Rational]) -> Any:
    if "exact" in data:
        return _read_exact(data["exact"], kind)
    if "ends" in data:
        return Bounds(*(_read_exact(end, kind) for end in data["ends"]))
    return Bounds(kind(Fraction(data["low"])), kind(Fraction(data["high"])))


def _read_distribution(outcomes: list[Any]) -> Any:
    chances = {decode(entry["outcome"]): _read_number(entry, Probability) for entry in outcomes}
    if chances and all(isinstance(chance, Bounds) for chance in chances.values()):
        return BoundedDistribution(chances)
    from gmpy2 import lcm

    total = lcm(1, *{chance._pair[1] for chance in chances.values()})
    weights = {outcome: int(p._pair[0] * (total // p._pair[1])) for outcome, p in chances.items()}
    if sum(weights.values()) != total:
        raise ValueError("the chances of its outcomes do not add up to 1")
    return Distribution(weights)


def _read_wait(total: int, goal: list[Any], stages: list[Any]) -> Wait:
    read, carries = [], 1
    for stage in stages:
        moves = [(int(a), int(b), integer_from(weight)) for a, b, weight in stage["moves"]]
        size = int(stage["size"])
        if not all(0 <= a < carries * size and 0 <= b < stage["carries"] * size for a, b, _ in moves):
            raise ValueError("a move of its chain leads to no state")
        carries = int(stage["carries"])
        read.append(Stage(size, carries, moves))
    chain = Chain(tuple(read), total)
    if carries != 1 or not goal or not all(0 <= state < chain.size for state in goal):
        raise ValueError("its goal is not among its chain's states")
    return Wait(chain, goal)
