"""`exactodds draw needed` and `exactodds draw afford`."""

from typing import Annotated, Any

from cyclopts import Parameter

from exactodds import Probability
from exactodds.cli import draw_flags as flags
from exactodds.cli.draw_words import aim, assumptions, chance_table, shortages
from exactodds.cli.output import PLAIN, Answer, Limit, Output, PlotFile, emit
from exactodds.core.display import counted
from exactodds.core.errors import InputError, quoted
from exactodds.core.inputs import probability
from exactodds.core.limits import LIMIT
from exactodds.draws.setup import Setup
from exactodds.draws.sizing import core_card_odds, draw_card_odds, with_pieces

Turn = Annotated[int, Parameter(help="The turn on which the goal should be met.")]


def needed(
    deck: flags.DeckText = None,
    /,
    *,
    goal: flags.GoalText = None,
    turn: Turn,
    add: Annotated[str, Parameter(help="The draw card to add: its mana cost and the cards it draws.")] = (
        "cost=3,draws=2"
    ),
    confidence: flags.Confidence = "50%",
    cards: flags.DeckFlags = flags.NO_EXTRAS,
    table: flags.GameFlags = flags.FIRST,
    policy: flags.MulliganFlags = flags.USUAL,
    life_tap: flags.LifeTap = False,
    plot: PlotFile = None,
    limit: Limit = LIMIT,
    output: Output = PLAIN,
) -> None:
    """How many draw cards a goal needs. Each takes the place of a card that does not matter."""
    play, card = table.keywords(), flags.pairs(add.lower().split(","), "--add", "cost=3,draws=2")
    if card.keys() != {"cost", "draws"}:
        raise InputError(
            f"--add {quoted(add)} must give a cost and draws. Write it like --add cost=3,draws=2."
        )
    loaded = cards.load(deck, play["game"])
    setup = Setup(loaded, cards.goal(goal, loaded), mulligan=policy.policy(loaded), life_tap=life_tap, **play)
    least = Probability(probability(confidence, "confidence"))
    chances = dict(enumerate(draw_card_odds(setup, turn, card["cost"], card["draws"], least, limit)))
    count = len(chances) - 1 if chances[len(chances) - 1] >= least else None
    amount = "No number of draw cards gives" if count is None else f"Add {counted(count, 'draw card')} for"
    sentence = f"{amount} {output.show(least)} {aim(setup, turn)}"
    notes = [
        *shortages(setup),
        *assumptions(setup),
        f"Each added card costs {card['cost']} and draws {card['draws']}",
    ]
    asked = {"turn": turn, "confidence": least.exact, **{key: int(n) for key, n in card.items()}}
    question = setup.question("draw_cards_needed", **asked)
    emit(_answer(sentence, "draw cards", chances, count, notes, question, output), output, plot)


def afford(
    deck: flags.DeckText = None,
    /,
    *,
    turn: Turn,
    copies: Annotated[int, Parameter(help="Copies of each core card.")] = 2,
    confidence: flags.Confidence = "50%",
    mulligan: Annotated[str | None, Parameter(help="needed (the default), best, none or lookahead.")] = None,
    cards: flags.DeckFlags = flags.NO_EXTRAS,
    table: flags.GameFlags = flags.FIRST,
    life_tap: flags.LifeTap = False,
    plot: PlotFile = None,
    limit: Limit = LIMIT,
    output: Output = PLAIN,
) -> None:
    """How many core cards a deck can count on. A deck gives only its size, draw cards and Quests."""
    play = {**table.keywords(), "mulligan": mulligan, "life_tap": life_tap}
    loaded, least = cards.load(deck, play["game"]), Probability(probability(confidence, "confidence"))
    if cards.group or (cards.card and set(loaded.cards) - {*loaded.draws, *loaded.quests}):
        raise InputError(
            "afford makes up its own core cards, so --card is only for draw cards and Quests, and --group "
            "has no use. Give --copies for the copies of each."
        )
    setup = Setup(*with_pieces(loaded, 1, copies), **play)
    chances = dict(enumerate(core_card_odds(loaded, turn, copies, least, limit=limit, **play), start=1))
    count = sum(chance >= least for chance in chances.values())
    sentence = (
        f"You can afford {counted(count, 'core card')} (x{copies}) "
        f"for {output.show(least)} to have one of each by turn {turn}"
    )
    question = setup.question("core_cards_affordable", turn=turn, copies=copies, confidence=least.exact)
    question["deck"] = loaded._data()
    del question["goal"]
    emit(_answer(sentence, "core cards", chances, count, assumptions(setup), question, output), output, plot)


def _answer(
    sentence: str,
    name: str,
    chances: dict[int, Probability],
    count: int | None,
    notes: list[str],
    question: dict[str, Any],
    output: Output,
) -> Answer:
    def draw() -> Any:
        from exactodds.plots.draws import chance_by_turn

        return chance_by_turn({"": chances}, sentence, ". ".join(notes), across=name)

    result = {name.replace(" ", "_"): count, "chances": list(chances.items())}
    table = chance_table(name, {"chance": chances}, output)
    return Answer(sentence, [table], notes, result, question=question, figure=draw)
