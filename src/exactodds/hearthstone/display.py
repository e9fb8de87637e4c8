"""How results show themselves: one line as a `repr`, and tables when printed or in a notebook."""

from collections.abc import Sequence

from exactodds.formats.table import Table

FITTED = "Fitted statistics, not exact results."


class Shown:
    """A result that is shown as its `_tables`, each cut short if it is long."""

    def _tables(self) -> Sequence[Table]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n\n".join(map(repr, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self._tables())
