"""`exactodds`: finds the command, and turns every refusal into one line."""

import io
import os
import re
import sys
from collections.abc import Sequence
from itertools import pairwise

from cyclopts import App, CycloptsError, Parameter

from exactodds import __version__
from exactodds.cli.output import say
from exactodds.cli.progress import showing_progress
from exactodds.core.errors import InputError, TooLargeError
from exactodds.core.inputs import whole

BAD_INPUT = 2
INTERRUPTED = 130

_GROUPS = {
    "tft": "Teamfight Tactics: shop odds, roll-downs, gold and plans.",
    "draw": "Card draws in any game: odds by turn, mulligans and mana curves.",
    "hs": "Hearthstone: deck codes, card values, archetypes and a deck builder.",
    "b2": "Bloons TD Battles 2: run, compare and optimise economy plans.",
    "verify": "Judge a simulator's output against an exact result.",
    "suite": "Write a kit of test cases for a simulator, or judge its answers.",
    "table": "Reference tables: ready-made, or any question swept over its parameters.",
    "book": "Write the tables of all three games as an offline site.",
}

app = App(
    name="exactodds",
    help="Exact odds for Teamfight Tactics, card draws and Bloons TD Battles 2.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_int_as_exit_code_else_zero",
    suppress_keyboard_interrupt=False,
)
# Only the group that is run gets imported.
for _place, (_name, _help) in enumerate(_GROUPS.items()):
    app.command(f"exactodds.cli.{_name}:app", name=_name, help=_help, sort_key=_place)


def _refuse_rounding(arguments: Sequence[str]) -> None:
    """Cyclopts would take `--need 1.5` as 2."""
    words = [word for argument in arguments for word in re.split(r"(?<=[a-z])=", argument, maxsplit=1)]
    for flag, value in pairwise(words):
        if flag.startswith("--") and re.fullmatch(
            r"[-+]?(\d*\.\d+(e[-+]?\d+)?|\d+e-\d+)", value, re.IGNORECASE
        ):
            command = app.parse_commands(arguments)[1][-1]
            for known in command.assemble_argument_collection() if command.default_command else ():
                if flag in known.names and known.hint in (int, int | None, list[int], list[int] | None):
                    whole(value, flag.removeprefix("--"), least=None)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and give its exit code. A command that returns an int sets the code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # The matrices here are small: further BLAS threads only spin, and on a busy machine cost many times over.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = 0
    try:
        _refuse_rounding(sys.argv[1:] if arguments is None else arguments)
        with showing_progress():
            code = app(arguments, print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except (InputError, TooLargeError, CycloptsError) as error:
        say(f"exactodds: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        say("exactodds: stopped.")
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return code
