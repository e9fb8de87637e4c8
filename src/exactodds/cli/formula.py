"""What `--formula` prints."""

from typing import Annotated, Any

from cyclopts import Parameter

from exactodds.cli.output import Answer, Output
from exactodds.core.formula import Formula
from exactodds.formats.table import Table

FormulaFlag = Annotated[
    bool, Parameter(help="Show the closed form for one card or champion, with LaTeX.", show_default=False)
]


def formula_answer(formula: Formula, values: dict[str, Any], notes: list[str], output: Output) -> Answer:
    """The expression, its LaTeX, its symbols with their `values`, and its value if all of them have one."""
    values = {name: values[name] for name in formula.symbols if name in values}
    record: dict[str, Any] = {
        "expression": str(formula.expression),
        "latex": formula.latex,
        "symbols": values,
    }
    lines = [f"{formula.about}:", record["expression"], f"LaTeX: {record['latex']}"]
    if len(values) == len(formula.symbols):
        record["value"] = formula.at(**values)
        lines.append(f"With these numbers: {output.show(record['value'])}")
    rows = [(name, values.get(name), meaning) for name, meaning in formula.symbols.items()]
    table = Table(["symbol", "value", "meaning"], rows)
    return Answer(
        "\n".join(lines), [table], notes, record, question={"ask": "formula", "about": formula.about}
    )
