import math
import pickle
from dataclasses import replace

import numpy as np
import pytest

from exactodds import InputError
from exactodds.hearthstone import Card, compare_models, fit_costs
from tests.hearthstone import planted

pytest.importorskip("statsmodels")
MINIONS = planted.minions()


def test_one_flag_and_two_costs_give_the_odds_ratio_of_the_two_by_two_table():
    table = {(1, ""): 12, (2, ""): 4, (1, "Taunt"): 3, (2, "Taunt"): 9}
    cards = [Card(f"{c}{t}{n}", cost=c, text=t) for (c, t), count in table.items() for n in range(count)]
    model = fit_costs(cards, "taunt")
    taunt = model.coefficients["taunt"]
    assert taunt.odds_ratio == pytest.approx((3 / 9) / (12 / 4))
    assert taunt.standard_error == pytest.approx(math.sqrt(1 / 12 + 1 / 4 + 1 / 3 + 1 / 9))
    value = model.value(Card("Mine", text="Taunt"))
    assert (value.likely, value.expected) == (2, pytest.approx(1.75))


def test_the_closed_form_derivatives_reach_the_fit_of_plain_statsmodels():
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    x = np.array([[card.attack, card.health, bool(card.text)] for card in MINIONS])
    plain = OrderedModel([card.cost for card in MINIONS], x, distr="logit").fit(method="bfgs", disp=False)
    model = fit_costs(MINIONS, "attack,health,charge")
    assert [-term.estimate for term in model.coefficients.values()] == pytest.approx(
        plain.params[:3], abs=1e-3
    )
    assert model.log_likelihood == pytest.approx(plain.llf)


def test_the_planted_bargain_and_price_of_charge_are_found():
    model = fit_costs(MINIONS)
    assert list(model.coefficients) == ["attack", "health", "charge"]
    assert "no text" in model.warnings[0]  # It is the opposite of Charge here.
    assert (model.undercosted(1).rows[0][0], model.overcosted(1).rows[0][0]) == ("Bargain", "Rip-off")
    plain, charging = (model.value(Card("x", attack=3, health=3, text=text)) for text in ("", "Charge"))
    assert charging.expected - plain.expected == pytest.approx(1, abs=0.15)
    assert model.flagged(["bargain", "rip off"]) == ("Bargain",)
    assert pickle.loads(pickle.dumps(model)).value("Bargain") == model.value("Bargain")


def test_models_are_compared_on_cards_they_have_not_seen_whatever_the_order():
    errors = compare_models(MINIONS, ["attack", ["attack+health", "charge"]], folds=2)
    assert errors["attack"] > errors["attack+health,charge"]
    assert compare_models(MINIONS[::-1], ["attack"], folds=2)["attack"] == errors["attack"]
    held = fit_costs(MINIONS, "attack,health", test=["Bargain"])
    assert held.coefficients == fit_costs(MINIONS[1:], "attack,health").coefficients
    assert held.rmse == held.value("Bargain").likely - 1 >= 4


def test_a_cost_that_no_card_has_is_never_predicted():
    cards = [replace(card, cost=2 if card.cost < 4 else 9) for card in MINIONS]
    assert list(fit_costs(cards, "attack").value("Bargain").chances) == [2, 7]


@pytest.mark.parametrize(
    ("cards", "features", "options", "message"),
    [
        ([replace(c, attack=c.cost) for c in MINIONS], "attack", {}, "does not converge: attack"),
        ([*MINIONS, Card("x", cost=7, attack=1, health=1, text="Rush")], "attack,rush", {}, "converge: rush"),
        (MINIONS, "attack,taunt", {}, '"taunt" is constant'),
        (MINIONS, "attack,health,attack+health", {}, "follows from"),
        ([replace(c, cost=3) for c in MINIONS], "attack", {}, "cost is constant"),
        (MINIONS[:2], "attack", {}, "too few cards"),
        ([*MINIONS, Card("Blank", cost=1)], "stats", {}, "attack is missing for Blank"),
        (MINIONS, "atack", {}, 'Did you mean "attack"'),
        (MINIONS, "attack", {"test": ["Bargin"]}, 'Did you mean "Bargain"'),
        (MINIONS, "attack", {"kind": "spell"}, "nothing to fit"),
    ],
)
def test_a_model_that_cannot_be_fitted_says_why(cards, features, options, message):
    with pytest.raises(InputError, match=message):
        fit_costs(cards, features, **options)


def test_a_fit_without_statsmodels_says_what_to_install(without_cards):
    with pytest.raises(InputError, match="pip install"):
        fit_costs(MINIONS)
