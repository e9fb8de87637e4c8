"""The exact results of the Hearthstone package: a record's luck, a core's chance and deck arithmetic."""

from collections import Counter
from fractions import Fraction

from exactodds import hearthstone
from validation.case import Compared, Mutant, Sampled

COSTS = {f"card {n}": n % 7 for n in range(20)}
POOL = [
    hearthstone.Card(name, cost=cost, rarity="rare" if cost % 2 else "common") for name, cost in COSTS.items()
]


def fifteen_games(rng, *, passes=lambda wins: wins >= 10, rate=0.55):
    return passes(sum(rng.random() < rate for _ in range(15)))


def archetypes():
    """Every deck of the first cluster plays two copies of a and b, and one of c."""
    decks = [{"a": 2, "b": 2, "c": 1, f"filler {n}": 25} for n in range(3)] + [{"x": 15, "y": 15}] * 2
    members = [["a", "b", "c", "filler 0", "filler 1", "filler 2"], ["x", "y"]]
    return hearthstone.find_archetypes(hearthstone.read_decks(decks, cards=[]), clusters=members)


def assemble(rng, *, copies_of_c=1, mulligan=True):
    """Going second, keep one of each piece, replace the rest, and draw ten turns."""
    pile = ["a", "a", "b", "b"] + ["c"] * copies_of_c + [None] * (26 - copies_of_c)
    rng.shuffle(pile)
    hand, replaced = [], []
    for card in [pile.pop() for _ in range(4)]:
        (replaced if mulligan and (card is None or card in hand) else hand).append(card)
    hand += [pile.pop() for _ in replaced]
    pile += replaced
    rng.shuffle(pile)
    return {"a", "b", "c"} <= {*hand, *pile[:10]}


def some_cards(rng):
    """One name for each copy."""
    return [name for name in rng.sample(sorted(COSTS), rng.randint(1, 15)) for _ in range(rng.randint(1, 2))]


def arithmetic(names):
    deck = hearthstone.read_deck("\n".join(f"1x ({COSTS[name]}) {name}" for name in names))
    return deck.size, deck.curve, hearthstone.read_decks([deck], cards=POOL).average_costs["1"]


def counted(names):
    costs = [COSTS[name] for name in names]
    return len(costs), Counter(costs), Fraction(sum(costs), len(costs))


def means_by_rarity(names):
    cards = [card for card in POOL if card.name in names]
    return {rarity: cost for rarity, _, cost, *_ in hearthstone.summarise_cards(cards, by="rarity").rows}


def counted_by_rarity(names):
    costs = {"common": [], "rare": []}
    for name in names:
        costs["rare" if COSTS[name] % 2 else "common"].append(COSTS[name])
    return {rarity: Fraction(sum(each), len(each)) for rarity, each in costs.items() if each}


CASES = [
    Sampled(
        name="luck of 10 wins in 15",
        covers=["hearthstone.check_record"],
        exact=lambda: hearthstone.check_record(wins=10, games=15, against="55%").luck,
        sample=fifteen_games,
        mutants=[
            Mutant(
                "the record itself is not counted", lambda rng: fifteen_games(rng, passes=lambda n: n > 10)
            ),
            Mutant("a fair coin is assumed", lambda rng: fifteen_games(rng, rate=0.5)),
        ],
    ),
    Sampled(
        name="assembling a core",
        covers=["hearthstone.Archetypes.chance"],
        exact=lambda: archetypes().chance(1, turn=10, pieces=3, first=False),
        sample=assemble,
        mutants=[
            Mutant("every core card is a two-of", lambda rng: assemble(rng, copies_of_c=2)),
            Mutant("no mulligan", lambda rng: assemble(rng, mulligan=False)),
        ],
    ),
    Compared(
        name="size, curve and average cost",
        covers=[
            "hearthstone.DeckList.size",
            "hearthstone.DeckList.curve",
            "hearthstone.DeckCollection.average_costs",
        ],
        question=some_cards,
        exact=arithmetic,
        naive=counted,
        mutants=[Mutant("copies are ignored", lambda names: counted(set(names)))],
    ),
    Compared(
        name="mean cost by rarity",
        covers=["hearthstone.summarise_cards"],
        question=some_cards,
        exact=means_by_rarity,
        naive=lambda names: counted_by_rarity(set(names)),
        mutants=[Mutant("a card counts once for each copy", counted_by_rarity)],
    ),
]

NOT_SOLVERS = [
    f"hearthstone.{name}"
    for name in (
        "Card",
        "CardPool",
        "DeckCollection",
        "DeckList",
        "Record",
        "read_cards",
        "read_deck",
        "read_decks",
    )
]
FITTED = [
    f"hearthstone.{name}"
    for name in (
        "Archetypes",
        "CardValue",
        "CostModel",
        "build_deck",
        "compare_models",
        "find_archetypes",
        "fit_costs",
    )
]
