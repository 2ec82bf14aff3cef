"""Input that is the reader's own, and the script that turns it into tables."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from builder.figures.arguments import checked
from builder.figures.controls import Control
from builder.figures.origin import caller
from builder.figures.tables import Table


class Editor:
    """Lets the reader change a table's `x` and `y` rows on a panel. The table gives the starting rows.

    In mode "points" a press adds or drags a point, in "paint" a drag leaves a trail of points, and in
    "stroke" a drag draws a line. `brushes` maps values of the field `label` to names.
    """

    @checked
    def __init__(
        self,
        table: Table,
        *,
        mode: Literal["points", "paint", "stroke"] = "points",
        brushes: Mapping[int | str, str] | None = None,
        limit: int = 300,
        resets: Sequence[Control] = (),
    ) -> None:
        table.require("x", "y", *["label"] * bool(brushes))
        self.table = table
        self.mode = mode
        self.brushes = dict(brushes or {})
        self.limit = limit
        self.resets = resets


class TextBox:
    """Lets the reader change the `text` of a table with one row. The table gives the starting text."""

    @checked
    def __init__(self, name: str, table: Table, *, label: str, limit: int = 5000) -> None:
        table.require("text")
        self.name = name
        self.table = table
        self.label = label
        self.limit = limit


class Script:
    """An ES module beside the page whose `update` receives `tables` and `data`, and replaces tables."""

    @checked
    def __init__(self, file: str, tables: Mapping[str, Table], *, data: Any = None) -> None:
        self.origin = caller()
        self.file = self.origin.file.parent / file
        if not self.file.is_file():
            raise self.origin.error(f"There is no script {file!r} beside this file. Correct the name.")
        self.tables = dict(tables)
        self.data = data
