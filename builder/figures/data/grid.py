"""Computing over every combination of some controls: in one batched call, or by sweeping a function."""

from collections.abc import Callable, Mapping
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from builder.errors import suggest
from builder.figures import limits
from builder.figures.arguments import checked
from builder.figures.data import frames
from builder.figures.data.cells import as_array, category_order
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control, Value
from builder.figures.data.tables import Table
from builder.figures.origin import caller


class Grid:
    """Every combination of some controls. Declare it before computing: one that is too large is refused."""

    @checked
    def __init__(self, *controls: Control) -> None:
        limits.check_product(controls, limits.GRID_RUNS, "runs")
        if len({control.name for control in controls}) < len(controls):
            raise caller().error("Two of these controls share a name. List each once, or rename one.")
        self.controls = controls
        self.shape = tuple(map(len, controls))

    def __len__(self) -> int:
        return prod(self.shape)

    @checked
    def __getitem__(self, control: Control) -> NDArray[Any]:
        """The control's value in each run, shaped like the grid."""
        return self.spread(control.array, control)

    @checked
    def spread(self, array: ArrayLike, *controls: Control) -> NDArray[Any]:
        """Repeat an array whose first axes are `controls` over the whole grid, without copying it."""
        array = as_array(array)
        rest = array.shape[len(controls) :]
        missing = (1,) * (len(self.controls) - len(controls))
        padded = array.reshape(*array.shape[: len(controls)], *missing, *rest)
        moved = np.moveaxis(padded, range(len(controls)), [self.controls.index(c) for c in controls])
        return np.broadcast_to(moved, (*self.shape, *rest))

    def column(self, array: ArrayLike, *axes: Control | str, precision: float | None = None) -> Column:
        """A column whose first axes are the grid's, followed by `axes`."""
        return Column(array, *self.controls, *axes, precision=precision)

    def at(self, **values: Value | slice) -> tuple[int | slice, ...]:
        """The index of the opening run, but for the values given. `slice(None)` keeps an axis whole."""
        names = [control.name for control in self.controls]
        for name in values.keys() - names:
            raise caller().error(f"This grid has no control {name!r}. {suggest(name, names, 'controls')}")
        chosen = [(control, values.get(control.name, control.default)) for control in self.controls]
        return tuple(value if isinstance(value, slice) else c.index(value) for c, value in chosen)


@checked
def sweep(function: Callable[..., Any], *controls: Control, precision: float | None = None) -> Table:
    """Call `function` with each combination of the controls, by name, and make a table of the results.

    It returns a data frame, or a dict of lists of one length (the rows) and single values (for readouts).
    """
    Grid(*controls)  # Refuses one that is too large.
    results: list[dict[str, NDArray[Any]]] = []
    lengths: list[int] = []
    for values in product(*(control.values for control in controls)):
        arguments = {control.name: value for control, value in zip(controls, values, strict=True)}
        try:
            returned = function(**arguments)
        except Exception as fault:
            fault.add_note(f"The sweep passes each control by its name, and had reached {arguments}.")
            raise
        returned = frames.series_of(returned) if frames.is_frame(returned) else returned
        result = {k: as_array(v).copy() for k, v in returned.items()} if isinstance(returned, Mapping) else {}
        shapes = {array.shape for array in result.values()} - {()}
        alike = not results or _dimensions(result) == _dimensions(results[0])
        if not result or not alike or len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
            raise caller().error(
                f"With {arguments}, the function did not return a table. Return a dict with the same keys "
                'every time, its lists all of one length: {"x": x, "y": y}.'
            )
        lengths.append(shapes.pop()[0] if shapes else 1)
        if lengths[-1] > limits.TABLE_ROWS:
            raise caller().error(
                f"With {arguments}, the function returns {lengths[-1]:,} rows; the limit is "
                f"{limits.TABLE_ROWS:,}. Return fewer."
            )
        if not results:
            orders = {field: category_order(values) for field, values in returned.items()}
            limits.check_product(controls, limits.COLUMN_VALUES, "values", lengths[0])
        results.append(result)

    rows = max(lengths)
    columns = {
        field: frames.narrowed(
            as_array([_padded(result[field], rows) for result in results]), controls, precision
        )
        for field in results[0]
    }
    for field, column in columns.items():
        column.order = orders[field]
    present = np.arange(rows) < np.array(lengths)[:, None]
    return Table(where=None if present.all() else frames.narrowed(present, controls), **columns)


def _dimensions(result: Mapping[str, NDArray[Any]]) -> dict[str, int]:
    return {field: array.ndim for field, array in result.items()}


def _padded(array: NDArray[Any], rows: int) -> NDArray[Any]:
    if not array.ndim or len(array) == rows:
        return array
    return np.resize(array, rows) if len(array) else np.full(rows, None)
