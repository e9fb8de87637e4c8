"""Made-up cards and decks whose right answers are known because they were put there."""

from itertools import product

from exactodds.hearthstone import Card

THEMES = {"Imp": ("warlock", 1), "Giant": ("warlock", 6), "Frost": ("mage", 3)}


def minions():
    """Each costs half its stats, give or take one, and one more with Charge; bar two."""
    cards = [Card("Bargain", cost=1, attack=6, health=6), Card("Rip-off", cost=7, attack=1, health=1)]
    for attack, health, charge, slip in product(range(1, 6), range(1, 6), (0, 1), (-1, 0, 1)):
        cards.append(
            Card(
                f"M{attack}{health}{charge}{slip + 1}",
                cost=max((attack + health) // 2 + charge + slip, 1),
                attack=attack,
                health=health,
                text="Charge" * charge,
                rarity="rare" if charge else "common",
            )
        )
    return cards


def pool():
    """Twenty cards to a theme. Card 0 is Legendary and under-costed; cards from 10 up are neutral."""
    return [
        Card(
            f"{theme} {n}",
            cost=cost + n % 2,
            attack=cost + 3 * (n == 0),
            health=cost + 3 * (n == 0),
            classes=(hero,) if n < 10 else (),
            rarity="legendary" if n == 0 else "common",
            dbf_id=1000 * cost + n,
        )
        for theme, (hero, cost) in THEMES.items()
        for n in range(20)
    ]


def decks(each=8):
    """A theme's decks all play its cards 0 to 7, and a run of the others that shifts along."""
    return [
        {f"{theme} 0": 1}
        | {f"{theme} {n}": 2 for n in range(1, 8)}
        | {f"{theme} {8 + (shift + n) % 12}": 2 - (n == 7) for n in range(8)}
        for theme in THEMES
        for shift in range(each)
    ]


def card_table(cards):
    rows = [
        (c.name, c.cost, c.attack, c.health, c.text, "/".join(c.classes), c.rarity, c.dbf_id or "")
        for c in cards
    ]
    return as_text([("name", "cost", "attack", "health", "text", "class", "rarity", "dbfId"), *rows])


def deck_rows(listed):
    """A row for each deck, under the cards' names."""
    names = list(dict.fromkeys(name for deck in listed for name in deck))
    return [["deck", *names], *([f"d{n}", *(deck.get(c, 0) for c in names)] for n, deck in enumerate(listed))]


def as_text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
