import pytest

from exactodds import draws


@pytest.mark.parametrize("mulligan", ["none", "needed"])
@pytest.mark.parametrize("need", [1, 2, 5])
def test_numbers_in_a_formula_give_the_solvers_fraction(mulligan, need):
    form = draws.formula(need=need, mulligan=mulligan)
    for size, copies, first, turn in [
        (30, 5, True, 0),
        (30, 8, False, 6),
        (40, 6, True, 9),
        (12, 11, False, 2),
    ]:
        deck = draws.Deck({"card": copies}, size=size)
        solved = draws.chance(deck, {"card": need}, turn=turn, first=first, mulligan=mulligan)
        assert form.at(N=size, K=copies, h=3 if first else 4, d=turn) == solved
