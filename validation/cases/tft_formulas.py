"""Teamfight Tactics closed forms, evaluated for a small tier, against a player who handles its units."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from exactodds import tft
from validation.case import Case, Compared, Mutant, Sampled
from validation.cases.tft import lobby, near_the_mean
from validation.samplers.tft import Lobby, Player, Wanted

# Three copies among seven 4-costs, in 40% of the slots: here the two shop models are far apart.
SMALL_TIER = lobby("6-launch", 10, Wanted(4, need=3, taken=9), others_taken={4: 116})
SMALL_NUMBERS = {"p": Fraction(2, 5), "c": 3, "N": 7}
ONE_COPY = lobby("6-launch", 10, Wanted(4, need=1, taken=11), others_taken={4: 114})
ONE_NUMBERS = {"p": Fraction(2, 5), "c": 1, "N": 7}


def found(game: Lobby, shops: int, rng: Random) -> int:
    return Player(game, rng).roll_shops(shops).bought[0]


def waits(game: Lobby, seed: int) -> list[int]:
    rng = Random(seed)
    return [Player(game, rng).roll_gold().shops_seen for _ in range(20_000)]


def cases(model: str, other: str) -> list[Case]:
    small, one = replace(SMALL_TIER, shop_model=model), replace(ONE_COPY, shop_model=model)
    return [
        Sampled(
            name=f"copies in one shop, {model}",
            covers=["tft.formula"],
            exact=lambda: {
                k: tft.formula("one_shop", shop_model=model).at(k=k, **SMALL_NUMBERS) for k in range(6)
            },
            sample=partial(found, small, 1),
            mutants=[Mutant(f"{other} slots", partial(found, replace(small, shop_model=other), 1), "1.5%")],
        ),
        Sampled(
            name=f"a first copy in three shops, {model}",
            covers=["tft.formula"],
            exact=lambda: tft.formula("first_copy", shop_model=model).at(n=3, **ONE_NUMBERS),
            sample=lambda rng: found(one, 3, rng) > 0,
        ),
        Compared(
            name=f"the mean wait for a first copy, {model}",
            covers=["tft.formula"],
            question=lambda rng: rng.getrandbits(64),
            exact=lambda _: tft.formula("mean_wait", shop_model=model).at(**ONE_NUMBERS),
            naive=lambda seed: waits(one, seed),
            same=near_the_mean,
            trials=1,
        ),
    ]


CASES = [*cases("dealt", "independent"), *cases("independent", "dealt")]
