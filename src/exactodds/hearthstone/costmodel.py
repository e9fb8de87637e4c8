"""A fitted model of mana cost, and what it says about single cards. Nothing here is exact."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from exactodds.core.errors import InputError
from exactodds.core.inputs import whole
from exactodds.hearthstone.card import Card, CardPool
from exactodds.hearthstone.features import feature


class Coefficient(NamedTuple):
    """A fitted term of logit P(cost <= k), so that a negative estimate makes a card dearer."""

    estimate: float
    standard_error: float

    @property
    def odds_ratio(self) -> float:
        """How much one more unit multiplies the odds of a card being cheap."""
        return math.exp(min(self.estimate, 700))


@dataclass(frozen=True)
class CardValue:
    """What a card would cost if it were priced like the others: a fitted statistic.

    `likely` is the most probable cost and `expected` the mean; `chances` has each cost's share.
    `surplus` is `expected` less the real cost, both capped; it is positive for a bargain.
    """

    name: str
    cost: int | None
    likely: int
    expected: float
    surplus: float | None
    chances: dict[int, float] = field(repr=False)


@dataclass(frozen=True, repr=False)
class CostModel:
    """A proportional-odds model of mana cost, from `fit_costs`: a fitted statistic.

    `coefficients` are by feature and `intercepts` by cost. Costs from `cap` up count as `cap`.
    `fitted` is the number of cards fitted, and `rmse` the error of the likely cost on the test
    list, if one was given. `warnings` say what was left out.
    """

    coefficients: dict[str, Coefficient]
    intercepts: dict[int, Coefficient]
    log_likelihood: float
    fitted: int
    cap: int
    rmse: float | None
    warnings: tuple[str, ...]
    _dearest: int
    _kind: str
    _cards: CardPool = field(compare=False)

    def value(self, card: Card | str) -> CardValue:
        """The value of a card of the pool, by name, or of one that you invent."""
        card = self._cards[card] if isinstance(card, str) else card
        if card.kind != self._kind:
            raise InputError(f"{card.name} is a {card.kind}, and the model is of {self._kind}s.")
        total = 0.0
        for name, coefficient in self.coefficients.items():
            amount = feature(name)(card)
            if amount is None:
                raise InputError(f"{card.name} has no {name}, which the model needs.")
            total += coefficient.estimate * amount
        below = [(1 + math.tanh((c.estimate + total) / 2)) / 2 for c in self.intercepts.values()]
        shares = (high - low for low, high in pairwise([0.0, *below, 1.0]))
        chances = dict(zip([*self.intercepts, self._dearest], shares, strict=True))
        expected = sum(cost * chance for cost, chance in chances.items())
        surplus = None if card.cost is None else expected - min(card.cost, self.cap)
        likely = max(chances, key=chances.__getitem__)
        return CardValue(card.name, card.cost, likely, expected, surplus, chances)

    @cached_property
    def values(self) -> tuple[CardValue, ...]:
        """Every card of the model's kind that costs 1 or more, the most under-costed first."""
        values = [self.value(card) for card in self._cards.values() if self._covers(card)]
        return tuple(sorted(values, key=lambda value: (-(value.surplus or 0), value.name)))

    def undercosted(self, count: int = 10) -> tuple[CardValue, ...]:
        """The cards that cost least for what the model sees in them."""
        count = whole(count, "count")
        return tuple(value for value in self.values[:count] if (value.surplus or 0) > 0)

    def overcosted(self, count: int = 10) -> tuple[CardValue, ...]:
        """The cards that cost most for what the model sees in them."""
        count = whole(count, "count")
        return tuple(value for value in self.values[::-1][:count] if (value.surplus or 0) < 0)

    def flagged(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those of these cards whose likely cost is above their real one.

        Give it the cards that a balance patch weakened, to see how many the model foresaw.
        """
        values = map(self.value, [names] if isinstance(names, str) else names)
        return tuple(v.name for v in values if v.cost is not None and v.likely > v.cost)

    def _covers(self, card: Card) -> bool:
        stats = (name for name in self.coefficients if name.startswith(("attack", "health")))
        measured = all(feature(name)(card) is not None for name in stats)
        return card.kind == self._kind and bool(card.cost) and measured

    def __repr__(self) -> str:
        features = len(self.coefficients)
        return f"<CostModel fitted to {self.fitted:,} {self._kind}s, {features} features>"
