"""`exactodds hs archetypes`."""

from typing import Annotated, Any, Literal

from cyclopts import Parameter

from exactodds.cli.draw_flags import GameFlags
from exactodds.cli.hs_study import FITTED, Study
from exactodds.cli.output import PLAIN, Answer, Output, PlotFile, emit
from exactodds.core.display import counted
from exactodds.core.errors import InputError
from exactodds.core.inputs import whole
from exactodds.formats.table import Table
from exactodds.hearthstone import Archetypes

_USUAL = Study()
_MOST_SHOWN = 15


def archetypes(
    decks: Annotated[str, Parameter(allow_leading_hyphen=True)],
    *,
    turn: int = 10,
    pieces: int = 4,
    going: Literal["first", "second", "either"] = "first",
    show: Literal["cards", "decks", "duplicates", "components", "elbow", "correlations"] | None = None,
    partners: str | None = None,
    figure: Literal["clusters", "elbow", "dendrogram", "heatmap", "costs"] | None = None,
    study: Study = _USUAL,
    plot: PlotFile = None,
    output: Output = PLAIN,
) -> None:
    """Find the clusters of cards in many decks, and the core of each.

    Parameters
    ----------
    decks
        A card-by-deck table, a file of deck codes and exports, a folder, or - for standard input.
    turn
        The turn by which to assemble a core.
    pieces
        How many of the core's cards to assemble.
    going
        Either is a coin toss.
    show
        Show this table instead of the cores.
    partners
        Show the cards that are most played with this one.
    figure
        The picture that --plot draws; by default the clusters.
    """
    turn, pieces = whole(turn, "turn"), whole(pieces, "pieces", least=1)
    if show and partners:
        raise InputError("--show and --partners are separate questions. Ask one at a time.")
    if figure and not plot:
        raise InputError(f"--figure needs a file to draw to. Add --plot {figure}.png.")
    first = GameFlags(going=going).keywords()["first"]
    found = study.run(decks)
    used = found._scores.shape[1]
    sentence = (
        f"{counted(len(found.clusters), 'cluster')} of {len(found._cards):,} cards "
        f"in {len(found.decks):,} decks, "
        f"on {counted(used, 'component')} with {sum(found.shares[:used]):.1%} of the variance "
        f"(within sum of squares {output.show(round(found.within, 9))})."
    )
    notes = [FITTED]
    if not found.decks._pool:
        notes.append(
            "No card was looked up: for costs and unknown cards, give --cards or install the cards extra."
        )
    if partners is not None:
        rows = list(found.correlations(partners).items())[:_MOST_SHOWN]
        title = f"Played with {found._cards[partners].name}"
        tables = [Table(["card", "correlation"], rows, title=title)]
    elif show is not None:
        tables = [_TABLES[show](found)]
    else:
        tables = _cores(found, turn, pieces, first=first)
        notes.append(
            "Each chance is exact: one copy of each card named, keeping those in the mulligan and going "
            f"{going.replace('either', 'first or second')}."
        )
    details = {
        "fitted": True,
        "within": found.within,
        "shares": found.shares[:used],
        "clusters": [
            {"cards": cluster.cards, "decks": cluster.decks, "core": list(found.core(number))}
            for number, cluster in found.clusters.items()
        ],
        "duplicates": found.decks.duplicates,
        "unknown": found.decks.unknown,
        "warnings": found.warnings,
    }

    def draw() -> Any:
        from exactodds.plots.archetypes import FIGURES

        return FIGURES[figure or "clusters"](found)

    question = study.question(decks) | {"turn": turn, "pieces": pieces, "first": first}
    emit(Answer(sentence, tables, notes, details=details, question=question, figure=draw), output, plot)


def _cores(found: Archetypes, turn: int, pieces: int, *, first: bool | None) -> list[Table]:
    summary, tables = [], []
    for number, cluster in found.clusters.items():
        core = found.core(number)
        chance = found.chance(number, turn=turn, pieces=pieces, first=first) if core else None
        best = "; ".join(list(core)[:pieces]) or "(no card is in half of its decks)" * bool(cluster.decks)
        summary.append((number, len(cluster.cards), len(cluster.decks), cluster.average_cost, chance, best))
        if core:
            rows = [(name, card.share, card.copies) for name, card in core.items()]
            tables.append(Table(["card", "of its decks", "copies"], rows, title=f"Core of cluster {number}"))
    columns = ["cluster", "cards", "decks", "average cost", f"by turn {turn}", "top of the core"]
    return [Table(columns, summary), *tables]


def _cards(found: Archetypes) -> Table:
    scores = found.scores
    rows = [
        (name, number, *scores[name]) for number, cluster in found.clusters.items() for name in cluster.cards
    ]
    return Table(["card", "cluster", *(f"PC{n + 1}" for n in range(found._scores.shape[1]))], rows)


def _decks(found: Archetypes) -> Table:
    costs = found.decks.average_costs
    decks = zip(found.decks.names, found._deck_labels.tolist(), strict=True)
    return Table(
        ["deck", "cluster", "average cost"], [(name, label, costs.get(name)) for name, label in decks]
    )


def _duplicates(found: Archetypes) -> Table:
    rows = [(name, first) for first, *repeats in found.decks.duplicates for name in repeats]
    return Table(["deck", "same as"], rows)


def _components(found: Archetypes) -> Table:
    rows = [(n, share, sum(found.shares[:n])) for n, share in enumerate(found.shares, 1)]
    return Table(["component", "share", "cumulative"], rows)


def _correlations(found: Archetypes) -> Table:
    rows = zip(found._cards, found._correlations.tolist(), strict=True)
    return Table(["card", *found._cards], [(name, *row) for name, row in rows])


def _elbow(found: Archetypes) -> Table:
    return Table(["clusters", "within sum of squares"], [(k, round(s, 9)) for k, s in found.elbow.items()])


_TABLES = {
    "cards": _cards,
    "decks": _decks,
    "duplicates": _duplicates,
    "components": _components,
    "elbow": _elbow,
    "correlations": _correlations,
}
