"""Data frames, of any library that narwhals knows, as columns."""

from collections.abc import Collection, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from builder.errors import suggest
from builder.figures import limits
from builder.figures.data.cells import as_array, category_order
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control
from builder.figures.origin import caller


def is_frame(value: Any) -> bool:
    return nw.dependencies.is_into_dataframe(value)


def series_of(frame: Any, fields: Collection[str] | None = None) -> dict[str, Any]:
    """Each column in its own library's type, by name. A pandas index counts if it has a name."""
    if not is_frame(frame):
        raise caller().error("A Table takes a data frame, or columns by name: `Table(x=[1, 2], y=[3, 4])`.")
    if any(getattr(getattr(frame, "index", None), "names", [])):
        frame = frame.reset_index()
    try:
        table = nw.from_native(frame, eager_only=True)
    except nw.exceptions.DuplicateError:
        raise caller().error("Two of this data frame's columns share a name. Rename one.") from None
    return {
        str(name): table.get_column(name).to_native()
        for name in table.columns
        if fields is None or str(name) in fields
    }


def is_flat(frame: Any) -> bool:
    """Whether each cell of a frame is a single value."""
    cells = nw.from_native(frame, eager_only=True).head(20).to_dict(as_series=False).values()
    is_nested = any(isinstance(cell, list | tuple | dict | np.ndarray) for column in cells for cell in column)
    return not is_nested and not hasattr(frame, "__geo_interface__")


def columns_of(frame: Any, controls: Sequence[Control]) -> tuple[dict[str, Column], Column | None]:
    """A tidy frame's columns over the controls and "row"; and, if states differ in length, the real rows."""
    series = series_of(frame)
    count = len(frame)
    state = np.zeros(count, int)
    for control in controls:
        if control.name not in series:
            remedy = suggest(control.name, series, "columns")
            raise caller().error(f"The data frame has no column for the control {control.name!r}. {remedy}")
        values, which = np.unique(as_array(series[control.name]), return_inverse=True)
        positions = np.array([control.position(value) for value in values.tolist()], int)[which]
        # A row whose value the control lacks belongs to no state.
        state = np.where((state < 0) | (positions < 0), -1, state * len(control) + positions)
    shape = tuple(map(len, controls))
    order = np.argsort(state, kind="stable")[np.count_nonzero(state < 0) :]
    lengths = np.bincount(state[order], minlength=int(np.prod(shape)))
    if count and not len(order):
        raise caller().error("No row of the data frame has the controls' values. Take them from its columns.")
    limits.check_product(controls, limits.COLUMN_VALUES, "values", int(lengths.max()))
    present = np.arange(lengths.max()) < lengths[:, None]
    source = np.full(present.shape, order[0] if count else 0)
    source[present] = order
    columns = {}
    for field, cells in series.items():
        columns[field] = narrowed(as_array(cells)[source], controls)
        columns[field].order = category_order(cells)
    return columns, None if present.all() else narrowed(present, controls)


def narrowed(runs: Any, controls: Sequence[Control], precision: float | None = None) -> Column:
    """Each combination's value or rows, as a column over only the controls that change it."""
    array = runs.reshape((*map(len, controls), *runs.shape[1:]))
    kept: list[Control] = []
    for control in controls:
        if (array == array.take([0], axis=len(kept))).all():
            array = np.asarray(array.take(0, axis=len(kept)))
        else:
            kept.append(control)
    return Column(
        array, *kept, *["row"] * (runs.ndim - 1), precision=precision if array.dtype.kind == "f" else None
    )
