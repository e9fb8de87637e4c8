"""Markov chains on whole-number weights, stepped exactly or in floats with a proven error.

A state is a point on a grid with one axis for each `Stage`, numbered with the first axis slowest. One step
applies the stages in turn, each along its own axis, so the joint matrix is never built. Stages pass a small
*carry* from one to the next, such as the shop slots used so far. An ordinary chain has a single stage.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from math import prod
from operator import mul
from typing import Any, NamedTuple

from exactodds.core.bounds import Drift
from exactodds.core.limits import track

Weights = list[Any]
"""One whole number for each state; GMP's own while a long run is under way."""

_GMP_PAYS = 0.04  # predicted seconds from which gmpy2 repays its import
_DENSE = 250_000  # the most matrix cells for which dense beats sparse


class Stage(NamedTuple):
    """One axis. A move is (source, target, weight), where a source or target is `carry * size + place`."""

    size: int
    carries: int
    """How many values the carry can have after this stage: 1 for the last."""
    moves: Sequence[tuple[int, int, int]]


@dataclass(frozen=True)
class Chain:
    """A chain that starts in state 0. The weights that leave any state in one step add up to `total`.

    >>> until_heads = Chain((Stage(2, 1, [(0, 0, 1), (0, 1, 1), (1, 1, 2)]),), total=2)
    >>> until_heads.after(3)
    [1, 7]
    """

    stages: tuple[Stage, ...]
    total: int

    @property
    def size(self) -> int:
        """The number of states."""
        return prod(stage.size for stage in self.stages)

    @cached_property
    def terms(self) -> int:
        """The multiplications in one step."""
        return sum(len(stage.moves) * (self.size // stage.size) for stage in self.stages)

    def seconds(self, steps: int) -> float:
        """The predicted cost of that many exact steps."""
        return exact_seconds(self.terms, self.total.bit_length(), steps)

    def float_seconds(self, steps: int) -> float:
        """The predicted cost of that many steps in floats."""
        return float_seconds(self.terms, steps)

    def stepper(self, steps: int) -> Callable[[Weights], Weights]:
        """A function that takes weights one step on, tuned for a run of about `steps`."""
        number: Callable[[int], Any] = int
        if self.seconds(steps) > _GMP_PAYS:
            from gmpy2 import mpz as number  # type: ignore[no-redef]

        plans = [(stage.size, _arrivals(stage, number)) for stage in self.stages]
        if len(plans) == 1:
            arrivals = plans[0][1]
            return lambda weights: [
                sum(map(mul, factors, map(weights.__getitem__, sources))) for sources, factors in arrivals
            ]

        def step(weights: Weights) -> Weights:
            layers = [weights]
            for size, arrivals in plans:
                layers = _push(layers, size, arrivals)
            return layers[0]

        return step

    def run(self, steps: int) -> Iterator[Weights]:
        """The weights after 0, 1, ... `steps` steps; after n steps they add up to `total ** n`."""
        step, weights = self.stepper(steps), [1] + [0] * (self.size - 1)
        yield weights
        for _ in track(range(steps), steps, "Working out the exact answer"):
            weights = step(weights)
            yield weights

    def after(self, steps: int) -> list[int]:
        """The weights after that many steps."""
        return [int(weight) for weight in deque(self.run(steps), maxlen=1)[0]]

    @cached_property
    def _scales(self) -> list[tuple[int, int]]:
        """A fraction for each stage's weights; all but the last bring every row's sum to 1 or less."""
        widest = []
        for stage in self.stages[:-1]:
            leaving: dict[int, int] = {}
            for source, _, weight in stage.moves:
                leaving[source] = leaving.get(source, 0) + weight
            widest.append(max(leaving.values()))
        return [*((1, width) for width in widest), (prod(widest), self.total)]

    def float_stepper(self) -> Callable[[Any], Any]:
        """A function that takes a NumPy vector of chances one step on; `drift` bounds its error."""
        matrices, carries = [], 1
        for stage, scale in zip(self.stages, self._scales, strict=True):
            matrices.append((stage, _float_matrix(stage, carries, scale)))
            carries = stage.carries

        def step(chances: Any) -> Any:
            for stage, matrix in matrices:
                moved = matrix @ chances.reshape(matrix.shape[1], -1)
                chances = moved.reshape(stage.carries, stage.size, -1).transpose(0, 2, 1)
            return chances.reshape(-1)

        return step

    def float_run(self) -> Iterator[Any]:
        """The chances after 0, 1, 2, ... steps, without end."""
        import numpy as np

        step, chances = self.float_stepper(), np.zeros(self.size)
        chances[0] = 1
        while True:
            yield chances
            chances = step(chances)

    def float_after(self, steps: int) -> Any:
        """The chances after that many steps."""
        return deque(track(islice(self.float_run(), steps + 1), steps, "Working out bounds"), maxlen=1)[0]

    @cached_property
    def _roundings(self) -> int:
        # A stage rounds each weight, each product, and once for each further term of its longest sum.
        return sum(1 + max(len(sources) for sources, _ in _arrivals(stage, int)) for stage in self.stages)

    def drift(self, steps: int) -> Drift:
        """The error of any sum of distinct entries of the float vector after that many steps."""
        # Each operation loses under 2**-1022 to underflow, which only the last stage's scale can magnify.
        top, bottom = self._scales[-1]
        underflow = 2.0**-1020 * (steps * self.terms + self.size) * (1 + top / bottom + self._gain)
        return Drift(steps * self._roundings + self.size, underflow)

    @cached_property
    def _gain(self) -> float:
        top, bottom = self._scales[-1]
        return sum(weight for *_, weight in self.stages[-1].moves) * top / bottom

    def rows(self) -> list[dict[int, int]]:
        """The joint matrix: for each state, the weight of each state that can follow it."""
        rows: list[dict[tuple[int, int], int]] = [{(0, 0): 1}]
        for stage in self.stages:
            leaving: dict[int, list[tuple[int, int, int]]] = {}
            for source, target, weight in stage.moves:
                leaving.setdefault(source, []).append((*divmod(target, stage.size), weight))
            longer = []
            for row in rows:
                for place in range(stage.size):
                    onward: dict[tuple[int, int], int] = {}
                    for (carry, state), so_far in row.items():
                        for next_carry, next_place, weight in leaving.get(carry * stage.size + place, ()):
                            key = next_carry, state * stage.size + next_place
                            onward[key] = onward.get(key, 0) + so_far * weight
                    longer.append(onward)
            rows = longer
        return [{state: weight for (_, state), weight in row.items()} for row in rows]


def exact_seconds(terms: float, bits: int, steps: int) -> float:
    """Seconds for exact steps of `terms` multiplications, on weights that grow by `bits` a step."""
    steps = min(steps, 10**100)
    return terms * steps * (1.3e-7 + 2.5e-11 * bits * steps)


def float_seconds(terms: float, steps: int) -> float:
    """Seconds for float steps of `terms` multiplications."""
    return min(steps, 10**100) * (4e-6 + 5e-10 * terms)


_Arrivals = list[tuple[list[int], list[Any]]]


def _arrivals(stage: Stage, number: Callable[[int], Any]) -> _Arrivals:
    """For each target, the sources of its moves and their weights."""
    arrivals: _Arrivals = [([], []) for _ in range(stage.carries * stage.size)]
    for source, target, weight in stage.moves:
        sources, factors = arrivals[target]
        sources.append(source)
        factors.append(number(weight))
    return arrivals


def _push(layers: list[Weights], size: int, arrivals: _Arrivals) -> list[Weights]:
    """Apply a stage along the slowest axis of each carry's grid, and make that axis the fastest."""
    width = len(layers[0]) // size
    rows = [layer[start : start + width] for layer in layers for start in range(0, len(layer), width)]
    moved = [
        [sum(map(mul, factors, column)) for column in zip(*map(rows.__getitem__, sources), strict=False)]
        or [0] * width
        for sources, factors in arrivals
    ]
    return [
        list(chain.from_iterable(zip(*moved[start : start + size], strict=False)))
        for start in range(0, len(moved), size)
    ]


def _float_matrix(stage: Stage, carries: int, scale: tuple[int, int]) -> Any:
    import numpy as np

    sources, targets, weights = zip(*stage.moves, strict=True)
    values = [weight * scale[0] / scale[1] for weight in weights]
    shape = stage.carries * stage.size, carries * stage.size
    if prod(shape) > _DENSE:
        from scipy.sparse import csr_array

        return csr_array((values, (targets, sources)), shape=shape)
    matrix = np.zeros(shape)
    matrix[targets, sources] = values
    return matrix
