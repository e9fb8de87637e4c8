"""The figures of the HearthScience report, from its own tables."""

import csv
import json

import pytest

from exactodds import hearthstone

pytest.importorskip("statsmodels")
FINAL = "health,attack,mentions:charge,mentions:overload"
MODELS = ["attack", "attack+health", "health,attack", "health,attack,mentions:charge", FINAL]


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "data/hearthscience"


@pytest.fixture(scope="module")
def report(shared):
    return json.loads((shared / "draws/hearthscience.json").read_text())


@pytest.fixture(scope="module")
def cards(folder):
    files = [folder / f"{kind}.csv" for kind in ("minions", "spells", "weapons")]
    return hearthstone.read_cards(*files, encoding="gbk")


@pytest.fixture(scope="module")
def held(report):
    return report["valuation"]["split"]["test_card_ids"]


@pytest.fixture(scope="module")
def final(cards, held):
    return hearthstone.fit_costs(cards, FINAL, test=held)


@pytest.fixture(scope="module")
def decks(folder, cards):
    return hearthstone.read_decks(folder / "correlation.csv", cards=cards)


def test_five_rmses_to_seven_decimals(cards, held):
    errors = hearthstone.compare_models(cards, MODELS, test=held)
    assert [round(e, 7) for e in errors.values()] == [1.0973065, 0.8451543, 0.8451543, 0.8806306, 0.8921426]


def test_coefficients_and_standard_errors(report, cards, held):
    published = report["valuation"]["mechanics_model"]["published"]
    features = [name.replace("mech:", "mechanic:") for name in published["odds_ratios"]]
    model = hearthstone.fit_costs(cards, features, test=held)
    terms = [*model.intercepts.values(), *model.coefficients.values()]
    for term, theirs in zip(terms, published["coefficients"].values(), strict=True):
        assert (term.estimate, term.standard_error) == pytest.approx(
            (theirs["estimate"], theirs["se"]), abs=2e-4
        )
    ratios = [term.odds_ratio for term in model.coefficients.values()]
    assert ratios == pytest.approx(list(published["odds_ratios"].values()), rel=2e-4)
    assert round(model.log_likelihood, 4) == published["loglik"]


def test_card_values_and_the_balance_patch(report, folder, final):
    published = report["valuation"]["final_values"]["published"]
    assert {name: final.value(name).likely for name in published} == published
    with (folder / "derived_minion_values.csv").open() as file:
        expected = {row["name"]: int(row["value"]) for row in csv.DictReader(file)}
    assert {row["card"]: row["likely"] for row in final.values.records()} == expected
    weakened = [*published, "Big Game Hunter", "Master of Disguise"]
    assert final.flagged(weakened) == ("Leper Gnome", "Arcane Golem", "Knife Juggler")


def test_components_and_clusters(report, decks):
    theirs, ordinary = (hearthstone.find_archetypes(decks, pca=pca) for pca in ("report", "ordinary"))
    assert (round(theirs.shares[0], 4), round(theirs.shares[1], 5)) == (0.5581, 0.09514)
    assert theirs.shares[:12] == pytest.approx(report["pca"]["computed_share"], abs=1e-6)
    assert ordinary.shares[:9] == pytest.approx(report["pca"]["computed_ordinary_pca_share"], abs=1e-5)
    assert theirs.within == theirs.elbow[4] <= 244


def test_its_clusters_and_core_grow_the_corrected_deck(report, decks, final):
    members = report["clusters"]["computed_members"].values()
    found = hearthstone.find_archetypes(decks, pca="report", clusters=members)
    assert round(found.within, 4) == 250.9948
    expected = report["final_deck"]["computed_with_bugs_fixed"]["deck"]
    start = [name for name, _ in expected[:4]]
    assert set(found.core(3, copies=(61, 89), undervalued=final)) == set(start)
    assert list(map(list, hearthstone.build_deck(found, start).cards.items())) == expected


def test_its_deck_as_r_saved_it(folder):
    assert hearthstone.read_deck(folder / "zooDeck.csv").size == 30


@pytest.mark.parametrize(
    ("hero", "counts"), [("druid", (117, 81, 0)), ("priest", (122, 94, 9)), ("warlock", (119, 82, 4))]
)
def test_duplicates_and_unknown_cards(folder, cards, hero, counts):
    decks = hearthstone.read_decks(folder / f"{hero}decks.csv", cards=cards)
    assert (len(decks), len(decks.distinct()), len(decks.unknown)) == counts
