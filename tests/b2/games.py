"""Short ways to write a test game."""

from exactodds import b2


def at(round, plus=0):
    return b2.Moment(round=round, plus=plus)


def step(do, *, when=None, buffer=0, **keys):
    return b2.Step([b2.Action(do, **keys)], not_before=when, buffer=buffer)


def game(first, last, *, cash=0, eco=0, debt=0, farms=(), sends=(), buys=(), **options):
    """From round `first` to round `last`, without stalling. The farms were bought in round 0."""
    towers = [b2.Tower("farm", tiers=tiers, bought=at(0)) for tiers in farms]
    return b2.Scenario(
        rounds=b2.Rounds(stall_factor=0),
        start=b2.Start(at=at(first), cash=cash, eco=eco, debt=debt, towers=towers),
        eco_plan=sends,
        buy_plan=buys,
        end=at(last),
        options=b2.Options(**options),
    )


def play(*rounds, **parts):
    return b2.simulate(game(*rounds, **parts))
