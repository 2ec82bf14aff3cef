"""Input that is the reader's own."""

from collections.abc import Mapping, Sequence
from typing import Literal

from builder.figures.arguments import checked
from builder.figures.data.controls import Control
from builder.figures.data.tables import Table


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
