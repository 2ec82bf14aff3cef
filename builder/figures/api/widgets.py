"""Readouts and buttons."""

from collections.abc import Mapping

from builder.figures.arguments import checked
from builder.figures.data.columns import Column, as_column
from builder.figures.data.controls import Control, Value
from builder.figures.data.tables import Table
from builder.figures.origin import caller


class Readout:
    """One value beside the charts. With `sentence`, it is text that takes a line of its own."""

    @checked
    def __init__(
        self,
        name: str,
        value: Column | Value,
        *,
        label: str | None = None,
        precision: float | None = None,
        unit: str = "",
        color: str | None = None,
        sentence: bool = False,
    ) -> None:
        self.name = name
        self.value = as_column(value).rounded(precision) if precision else as_column(value)
        self.label = name.replace("-", " ").replace("_", " ").capitalize() if label is None else label
        self.unit = unit
        self.color = color
        self.sentence = sentence


class Button:
    """Sets controls, each to a value, to a column's current value, or to another control's.

    With `opens`, the name of another figure on the page, it sets that figure's controls and goes there.
    """

    @checked
    def __init__(
        self, label: str, sets: Mapping[Control, Column | Control | Value], *, opens: str | None = None
    ) -> None:
        self.origin = caller()
        self.label = label
        self.opens = opens
        self.sets: dict[Control, Column] = {}
        for control, value in sets.items():
            column = Column(value.values, value) if isinstance(value, Control) else as_column(value)
            for cell in column.distinct():
                control.index(cell)
            self.sets[control] = column


class Download:
    """A button that saves a table's current rows as CSV. The data loads only when it is pressed."""

    @checked
    def __init__(self, label: str, table: Table, *, filename: str = "data.csv") -> None:
        self.label = label
        self.table = table
        self.filename = filename
