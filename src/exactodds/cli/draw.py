"""`exactodds draw`: its commands, each imported only when it runs."""

from cyclopts import App

app = App(name="draw", help="Card draws in any game: odds by turn, mulligans and mana curves.")

_COMMANDS = {
    "odds": ("draw_odds", "The chance of your goal by each turn."),
    "copies": ("draw_odds", "How many copies of a card or group you see."),
    "mulligan": ("draw_mulligan", "What to keep from each opening hand."),
    "needed": ("draw_sizing", "How many draw cards a goal needs."),
    "afford": ("draw_sizing", "How many core cards a deck can count on."),
    "curve": ("draw_curve", "The chance of a play on each turn, and the mana spent."),
    "tempo": ("draw_curve", "The fewest cheap cards for a tempo, or the sweep of all curves."),
}
for _place, (_name, (_module, _help)) in enumerate(_COMMANDS.items()):
    app.command(f"exactodds.cli.{_module}:{_name}", name=_name, help=_help, sort_key=_place)
