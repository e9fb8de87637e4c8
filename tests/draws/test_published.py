"""Figures that others have published, and mistakes that other calculators have made."""

import json
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
from pytest import approx

from exactodds import InputError, draws

REPORT = json.loads(Path(__file__).with_name("hearthscience.json").read_text(encoding="utf-8"))


def pieces(count, copies=2, size=30):
    deck = draws.Deck({f"piece {n}": copies for n in range(count)}, size=size)
    return deck, dict.fromkeys(deck.cards, 1)


def floats(chances):
    return [float(chance) for chance in chances]


@pytest.mark.parametrize("seat", ["first", "second"])
@pytest.mark.parametrize("mulligan", ["needed", "lookahead"])
def test_the_core_card_curves_of_hearthscience(mulligan, seat):
    for count, curve in REPORT[mulligan][seat].items():
        chances = draws.by_turn(*pieces(int(count)), first=seat == "first", mulligan=mulligan)
        assert floats(chances.values())[1:] == approx(curve, abs=6e-9)


def test_core_cards_as_fractions():
    assert draws.chance(*pieces(2), turn=10, mulligan="lookahead") == Fraction(1284623, 2290275)
    assert draws.chance(*pieces(5), turn=15, mulligan="lookahead") == Fraction(3965700604, 7989242625)
    assert draws.chance(*pieces(2), turn=10, mulligan="lookahead", first=False) == Fraction(3747899, 5852925)
    assert draws.chance(*pieces(2), turn=10) == Fraction(2950307, 5343975)


def test_five_core_cards_fall_short_of_half_going_first():
    assert draws.core_cards_affordable(turn=15, mulligan="lookahead") == 4
    assert draws.core_cards_affordable(turn=15, mulligan="lookahead", first=False) == 6
    assert REPORT["lookahead"]["second"]["6"][14] > 0.5 > REPORT["lookahead"]["second"]["7"][14]


@pytest.mark.parametrize("keep", ["lookahead", "playable"])
def test_the_playable_card_table_of_hearthscience(keep):
    for cheap, row in REPORT["playable"].items():
        curve = draws.Curve({1: int(cheap)}, keep=keep)
        assert floats(map(curve.playable, range(1, 6))) == approx(row, abs=6e-9)


@pytest.mark.parametrize(
    ("tempo", "thresholds", "curves", "minima"),
    [
        ("fast", (0.9, 0.95, 0.99), 4361, (7, 8, 10)),
        ("mid", (0.8, 0.9, 0.95), 8077, (5, 7, 7)),
        ("slow", (0.5, 0.8, 0.95), 11028, (3, 5, 7)),
    ],
)
def test_the_tempo_minima_of_hearthscience_without_its_sampling_noise(tempo, thresholds, curves, minima):
    meeting = [
        curve
        for curve, chances in draws.sweep_curves(keep="lookahead").items()
        if sum(curve) < 20
        and all(float(p) > least for p, least in zip(chances[1:4], thresholds, strict=True))
    ]
    assert len(meeting) == curves
    assert tuple(min(sum(curve[:cost]) for curve in meeting) for cost in (2, 3, 4)) == minima
    assert draws.tempo_minima(tempo) == dict(zip((2, 3, 4), minima, strict=True))
    heaviest = min(meeting, key=lambda curve: sum((5 - place) * n for place, n in enumerate(curve)))
    assert tuple(draws.heaviest_curve(tempo, most=6).values()) == heaviest[:4]


def test_one_copy_with_a_hard_mulligan():
    """reddit.com/r/CompetitiveHS/comments/5hkfx6, whose author sometimes truncates."""
    published = [2000, 2296, 2592, 2889, 3185, 3481, 3778, 4074, 4370, 4667, 4963, 5259, 5556, 5851, 6148]
    chances = floats(draws.by_turn(*pieces(1, 1)).values())
    assert chances[:15] + chances[26:] == approx([n / 10_000 for n in (*published, 9703, 10_000)], abs=1e-4)
    assert draws.chance(*pieces(1, 1), turn=0, first=False) == Fraction(4, 15)


def test_a_turn_one_undertaker():
    """indefinitestudies.org, 2014-11-27: 41.25% and 50.98%, or 10% and 19.31% in three cards."""
    assert draws.chance(*pieces(1), turn=1) == Fraction(323, 783)
    assert draws.chance(*pieces(1), turn=1, first=False) == Fraction(961, 1885)
    assert draws.chance(*pieces(1), turn=1, first=None) == (Fraction(323, 783) + Fraction(961, 1885)) / 2
    dealt = [draws.chance(*pieces(1, copies), turn=0, mulligan="none") for copies in (1, 2)]
    assert floats(dealt) == approx([0.1, 0.1931], abs=1e-4)


@pytest.mark.parametrize(
    ("size", "quests", "keep", "expected"),
    [
        (30, ["quest"], ["a", "quest"], [0.315818, 0.424782]),
        (30, ["quest"], ["a"], [0.370553, 0.474801]),
        (40, [], ["a"], [0.319647, 0.399430]),
    ],
)
def test_quests_and_larger_decks(size, quests, keep, expected):
    deck = draws.Deck({"a": 2, "quest": 1}, size=size, quests=quests)
    for question in ({"goal": "a", "mulligan": keep}, {"goal": dict.fromkeys(keep, 1)}):
        chances = [draws.chance(deck, turn=1, first=first, **question) for first in (True, False)]
        assert floats(chances) == approx(expected, abs=6e-7)


@pytest.mark.parametrize(
    ("cards", "goal", "published", "tolerance"),
    [
        ({"leyline": 4}, "leyline", [0.399, 0.639, 0.783, 0.87, 0.922, 0.953, 0.972], 6e-4),
        ({"a": 8, "b": 8, "land": 20}, "a, b, 2 lands", [0.2628, 0.4565, 0.5993, 0.7046], 1e-4),
    ],
)
def test_frank_karstens_london_mulligans(cards, goal, published, tolerance):
    deck = draws.Deck(cards, size=60)
    policies = [draws.Redraw(times=times) for times in range(len(published))]
    chances = [draws.chance(deck, goal, turn=0, game="magic", mulligan=policy) for policy in policies]
    assert floats(chances) == approx(published, abs=tolerance)
    assert draws.chance(deck, goal, turn=0, game="magic", mulligan="best") == chances[-1]


@pytest.mark.parametrize(("lands", "turn", "published"), [(20, 4, 0.54), (24, 5, 0.57), (28, 7, 0.51)])
def test_deckulators_land_drops(lands, turn, published):
    deck = draws.Deck({"land": lands}, size=60)
    chance = draws.chance(deck, {"land": turn}, turn=turn, game="magic", first=False, mulligan="none")
    assert round(float(chance), 2) == published


def test_yugioh_opening_hands():
    """tools.gera.services prints 33.8% and 9.5%; its own formula gives 9.798% for the second."""
    chances = [draws.chance(*pieces(count, 3, 40), turn=1, game="yugioh") for count in (1, 2)]
    assert floats(chances) == approx([0.33755061, 0.09797753], abs=6e-9)


def test_two_answers_of_icepool():
    assert draws.chance(*pieces(2), turn=10, mulligan="none") == Fraction(1807, 3915)
    assert draws.chance(*pieces(7), turn=15, mulligan="none") == Fraction(8708, 32775)


def test_the_answers_of_the_benchmarks():
    assert float(draws.sweep_curves()[6, 6, 6, 6, 6][0]) == 0.7796424010217113
    assert float(draws.by_turn(*pieces(7))[18]) == 0.5630594566562275
    deck = draws.Deck({"a": 2, "b": 4, "c": 6, "d": 8}, size=30)
    best = draws.best_mulligan(deck, "a, b, 2 c, 2 d", turn=6, first=False)
    assert float(best.chance) == 0.3144637477430185


def test_a_deck_cannot_hold_more_copies_than_cards():
    with pytest.raises(InputError, match="lists 2 cards, but size=1"):
        draws.Deck({"a": 2}, size=1)


def test_a_huge_deck_does_not_overflow():
    deck, game = draws.Deck({"hit": 200}, size=20_000), draws.Game(hand_first=300)
    assert float(draws.copies(deck, "hit", turn=0, game=game)[3]) == 0.22687643066364876
    assert float(draws.chance(deck, "exactly 3 hit", turn=0, game=game)) == 0.22687643066364876


def test_impossible_counts_add_nothing():
    deck, game = draws.Deck({"hit": 18}, size=30), draws.Game(hand_first=14)
    assert round(float(draws.chance(deck, "at most 11 hits", turn=0, game=game)), 6) == 0.990847


def test_a_replaced_card_cannot_come_back_as_its_own_replacement():
    assert draws.chance(*pieces(1, 1), turn=0, mulligan="needed") == Fraction(1, 5)


def test_a_card_on_the_bottom_is_not_drawn():
    # A one-card hand that is always redrawn goes to the bottom: only a copy left in the library counts.
    deck, game = draws.Deck({"a": 1}, size=4), draws.Game(hand_first=1, mulligan="london")
    policy = draws.Redraw("2 a", times=1)
    turns = draws.completion(deck, "a", turn=1, game=game, mulligan=policy)
    assert turns == dict.fromkeys((1, 2, 3, inf), Fraction(1, 4))
    position = draws.Position(turn=0, hand={"other": 6}, gone=["a"])
    assert draws.chance(draws.Deck({"a": 1}, size=60), "a", turn=2, game="magic", position=position) == 0


def test_when_every_card_is_a_hit():
    assert draws.chance(draws.Deck({"a": 30}, size=30), "a", turn=0, game=draws.Game(hand_first=1)) == 1
