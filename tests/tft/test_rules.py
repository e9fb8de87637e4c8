import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from exactodds import InputError, tft

STORED = Path(__file__).parents[1] / "stored" / "rules-v1.toml"


def edited(tmp_path, old, new):
    text = STORED.read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
    return tft.Rules.load(tmp_path / "mine.toml")


def test_twenty_sets_load_oldest_first_with_their_sources():
    names = tft.Rules.names()
    assert (len(names), names[:3], tft.Rules.load("latest").name) == (20, ("6-launch", "6", "6.5"), "18")
    assert all(tft.Rules.load(name).sources and tft.Rules.load(name).name == name for name in names)
    assert tft.Rules.load("Set 18") == tft.Rules.load(18) == pickle.loads(pickle.dumps(tft.Rules.load()))


def test_the_bundled_sets_hold_the_collected_numbers(shared):
    for name, source in json.loads((shared / "tft" / "sets.json").read_text(encoding="utf-8"))[
        "sets"
    ].items():
        rules = tft.Rules.load(name)
        assert (list(rules.copies.values()), list(rules.champions.values())) == (
            source["copies"],
            source["champions"],
        )
        assert {str(k): [100 * p for p in row.values()] for k, row in rules.odds.items()} == source[
            "shop_odds_percent"
        ]
        assert {str(k): xp for k, xp in rules.xp_to_next.items()} == source["xp_to_next_level"]
        assert rules.streak_gold == {row["min_streak"]: row["gold"] for row in source["streak_gold"]}


def test_a_version_1_rules_file_still_opens():
    rules = tft.Rules.load(STORED)
    assert (rules.copies[4], rules.odds[7][3], rules.xp_to_next[7], rules.early_income["1-4"]) == (
        10,
        Fraction(43, 100),
        56,
        3,
    )


def test_levels_keep_their_meaning_when_one_is_left_out(tmp_path):
    rules = edited(tmp_path, "1 = [100, 0, 0, 0, 0]\n", "")
    assert rules.odds[8] == tft.Rules.load(STORED).odds[8]
    with pytest.raises(InputError, match=r"level=1, but Rules from mine\.toml"):
        tft.slots(rules, level=1, cost=1)


def test_percentages_may_have_decimals_or_a_sign(tmp_path):
    rules = edited(tmp_path, "[15, 20, 32, 30, 3]", '[15.1, "19.9%", 32, 30, 3]')
    assert (rules.odds[8][1], rules.odds[8][2]) == (Fraction(151, 1000), Fraction(199, 1000))
    assert rules.replace(odds={7: rules.odds[8]}).odds[7] == rules.odds[8]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[16, 30, 43, 10, 1]", "[19, 30, 35, 10, 1]", "level 7 add up to 95%"),
        ("[16, 30, 43, 10, 1]", "[16, 30, 43, 11]", r"odds\[7\] has 4 numbers"),
        ("[16, 30, 43, 10, 1]", "[18, 30, 43, 10, -1]", r"odds\[7\] has -1"),
        ("reroll_cost", "rerol_cost", 'Did you mean "reroll_cost"'),
        ("reroll_cost = 2", "", '"reroll_cost" is missing'),
        ("reroll_cost = 2", "reroll_cost = 0", "reroll_cost=0 is too low"),
        ("shop_size = 5", 'shop_size = "five"', "shop_size: expected int"),
        ("shop_size = 5", "shop_size 5", "not valid TOML"),
        ("[14, 13, 14, 14, 10]", "[14, 13]", "each cost"),
        ("version = 1", "version = 2", "Upgrade exactodds"),
    ],
)
def test_a_broken_rules_file_names_the_file_and_the_fault(old, new, message, tmp_path):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        edited(tmp_path, old, new)


def test_a_changed_number_leaves_the_original_alone():
    rules = tft.Rules.load("18")
    changed = rules.replace(copies={4: 12}).replace(shop_size=4)
    assert (changed.copies[4], changed.copies[3], rules.copies[4]) == (12, 18, 10)
    assert str(changed) == "Set 18 with changed copies, shop_size"
