import pytest

from exactodds import InputError, tft


@pytest.mark.parametrize("model", ["dealt", "independent"])
@pytest.mark.parametrize(("size", "taken", "others"), [(5, 0, 0), (5, 8, 120), (4, 6, 130), (1, 3, 7)])
def test_numbers_in_a_formula_give_the_solvers_fraction(model, size, taken, others):
    rules = tft.Rules.load("18").replace(shop_size=size)
    pool = {"p": "30%", "c": 10 - taken, "N": 140 - taken - others}
    question = {"level": 8, "others_taken": others, "shop_model": model}
    one_shop, first_copy, mean_wait = (
        tft.formula(name, shop_size=size, shop_model=model)
        for name in ("one_shop", "first_copy", "mean_wait")
    )
    found = tft.copies(rules, cost=4, shops=1, taken=taken, **question)
    roll = tft.Rolldown(rules, targets=[tft.Target(cost=4, taken=taken)], **question)
    assert [one_shop.at(k=k, **pool) for k in range(7)] == [found[k] for k in range(7)]
    assert [first_copy.at(n=n, **pool) for n in (0, 7)] == [roll.chance(shops=n) for n in (0, 7)]
    assert mean_wait.at(**pool) == roll.wait().mean()


def test_a_formula_names_a_symbol_that_is_missing_unknown_or_out_of_range():
    wait = tft.formula("mean_wait")
    for values, message in [
        ({"p": 0.3, "c": 10}, "N has no value"),
        ({"p": 0.3, "c": 10, "N": 140, "z": 1}, 'no symbol "z"'),
        ({"p": 0.3, "c": 200, "N": 140}, "has no value at"),
        ({"p": 0, "c": 10, "N": 140}, "has no value at"),
    ]:
        with pytest.raises(InputError, match=message):
            wait.at(**values)
