"""What someone who works in a notebook sees, and the slips that they make."""

import pickle

import pytest

from exactodds import InputError
from exactodds import hearthstone as hs
from tests.hearthstone import planted

POOL = planted.pool()
DECKS = hs.read_decks(planted.decks(), cards=POOL)
FOUND = hs.find_archetypes(DECKS, clusters=3)


@pytest.fixture(scope="module")
def model():
    pytest.importorskip("statsmodels")
    return hs.fit_costs(planted.minions())


def test_results_print_short_render_and_pickle(model):
    exact = [hs.build_deck(FOUND, "Imp 1"), hs.CardPool(POOL), DECKS, hs.check_record(wins=8, games=15)]
    fitted = [FOUND, model, model.value("Bargain")]
    for result in exact + fitted:
        assert len(repr(result)) < 200 and "<table>" in result._repr_html_()
        assert str(pickle.loads(pickle.dumps(result))) == str(result)
    for result in [*fitted, model.values, model.undercosted()]:
        assert all("fitted" in text.lower() for text in (repr(result), str(result), result._repr_html_()))
    assert len(repr(FOUND.clusters)) < 200


def test_names_stay_text_in_html():
    html = hs.read_deck("### <i>deck\n2x (1) <b>card")._repr_html_()
    assert "&lt;i&gt;deck" in html and "&lt;b&gt;card" in html and "<b>" not in html


def test_an_invented_card_is_the_same_however_it_is_typed(model):
    typed = hs.Card("x", attack="3", health=3.0, kind="Minion", mechanics="CHARGE", classes=["Neutral"])
    assert typed == hs.Card("x", attack=3, health=3, mechanics=("charge",))
    assert model.value(typed) == model.value(hs.Card("x", attack=3, health=3, text="Charge"))


def test_decks_by_name_and_as_pasted_text():
    assert hs.read_decks({"mine": {"Imp 1": 2}, "yours": "1x (1) Imp 2"}, cards=POOL).names == (
        "mine",
        "yours",
    )
    table = planted.as_text(planted.deck_rows(planted.decks()))
    assert hs.read_decks(table, cards=POOL).deck("d3") == planted.decks()[3]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: hs.Card("x", attack=float("nan")), "attack=nan is not a whole number"),
        (lambda: hs.Card("x", text=float("nan")), "text=nan is not text"),
        (lambda: hs.read_cards(["a.csv", "b.csv"]), "is not a path"),
        (lambda: hs.read_decks(hs.read_deck("2x (1) Imp 1"), cards=POOL), "not a collection"),
        (lambda: hs.build_deck(DECKS, ["Imp 1"]), "find_archetypes"),
        (lambda: hs.build_deck(FOUND, POOL[:1]), "is not a name"),
        (lambda: FOUND.correlations("Wisp"), "these decks do not play it"),
        (lambda: FOUND.core(1, copies=3), "is not a range"),
    ],
)
def test_slips_are_explained(slip, message):
    with pytest.raises(InputError, match=message):
        slip()
