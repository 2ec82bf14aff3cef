"""A figure's data: columns are arrays with named axes, and a table joins columns into rows."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import count
from math import prod
from numbers import Real
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from builder.figures import limits
from builder.figures.arguments import checked
from builder.figures.controls import Control
from builder.figures.origin import caller
from builder.prose.hints import suggest

State = Mapping[str, int]
"""Each control's position, by name."""
Row = dict[str, Any]

# Small enough that differences along several axes, doubled for their sign, still fit 32 bits.
_LARGEST_CODE = 2**26
_PIECE = 2**16


class Column:
    """An array with a name for each axis. A control selects along its axis; the others become rows.

    With `precision`, numbers are rounded to multiples of it, which makes them far smaller to load.
    """

    @checked
    def __init__(self, values: ArrayLike, *axes: Control | str, precision: float | None = None) -> None:
        self.origin = caller()
        array = _as_array(values)
        self.axes = tuple(axis if isinstance(axis, str) else axis.name for axis in axes)
        self.controls = [axis for axis in axes if isinstance(axis, Control)]
        self._check(array, axes)
        self.labels: list[Any] | None = None
        self.gap: int | None = None
        self.scale = 1.0
        self.decimals: int | None = None
        if array.dtype.kind == "M":
            array = np.where(np.isnat(array), np.array(None), np.datetime_as_string(array, unit="auto"))
        if array.dtype == object:
            array = self._without_objects(array)
        if array.dtype.kind in "bUO":
            self.codes = self._label(array)
        elif array.dtype.kind in "iuf":
            self.codes = self._quantise(array, precision)
        else:
            raise self.origin.error(f"A column holds numbers, text or booleans. Convert the {array.dtype}.")

    def _check(self, array: NDArray[Any], axes: tuple[Control | str, ...]) -> None:
        if array.ndim != len(axes) or len(set(self.axes)) < len(axes):
            raise self.origin.error(
                f"This array has shape {array.shape}, but its axes are named {self.axes}. "
                "Give each axis one control or one name of its own."
            )
        for axis, size in zip(axes, array.shape, strict=True):
            if isinstance(axis, Control) and len(axis) != size:
                raise self.origin.error(
                    f"The control {axis.name!r} has {len(axis)} values, but its axis in this array of shape "
                    f"{array.shape} has {size}. List the axes in the array's order."
                )
        each = array.size // prod(map(len, self.controls))
        limits.check_product(self.controls, limits.COLUMN_VALUES, "values", each)

    def _without_objects(self, array: NDArray[Any]) -> NDArray[Any]:
        """Lists with None in them arrive as objects; the numeric ones get NaN for None."""
        kinds = set(map(type, array.flat)) - {type(None)}
        for kind in kinds:
            if issubclass(kind, Iterable | Control) and not issubclass(kind, str):
                raise self.origin.error(
                    f"A column cannot hold a {kind.__name__}. Give it a list or an array of numbers or text."
                )
        numeric = all(issubclass(kind, Real | Decimal) for kind in kinds)
        return array.astype(float) if numeric else array

    def _label(self, array: NDArray[Any]) -> NDArray[Any]:
        if array.dtype == bool:
            self.labels = [False, True]
            return array.astype(np.int8)
        missing = np.equal(array, np.array(None)) | (array != array) if array.dtype == object else False
        labels, codes = np.unique(array.astype(str), return_inverse=True)
        self.labels = [*labels.tolist(), None]
        return np.where(missing, len(labels), codes.reshape(array.shape)).astype(np.int32)

    def _quantise(self, array: NDArray[Any], precision: float | None) -> NDArray[Any]:
        """Whole multiples of the precision, in few bytes; or floats, for numbers that those cannot hold."""
        finite = np.isfinite(array)
        known = array if finite.all() else array[finite]
        if precision is None:
            self.decimals = 0 if np.array_equal(known, np.rint(known)) else None
        elif 0 < precision < np.inf:
            self.scale = float(f"{1 / precision:.12g}")
            self.decimals = max(0, -int(Decimal(f"{precision:.12g}").normalize().as_tuple().exponent))
        else:
            raise self.origin.error("`precision` is the rounding step, such as 0.001. Make it positive.")
        if self.decimals is None:
            return np.where(finite, array.astype(float), np.nan)
        low, high = (np.rint(float(end) * self.scale) for end in (known.min(initial=0), known.max(initial=0)))
        if precision and precision in (2, 3, 4) and max(-low, high) < 100 and np.any(known % 1):
            raise self.origin.error(
                f"`precision={precision}` rounds to multiples of {precision}, which would wipe out these "
                f"numbers. For {precision} decimals, write `precision={10.0**-precision:.{int(precision)}f}`."
            )
        if max(-low, high) > _LARGEST_CODE:
            return np.where(finite, np.rint(array.astype(float) * self.scale), np.nan)
        if known is not array:
            self.gap = int(low) - 1
        codes = np.empty(array.shape, np.min_scalar_type(-int(max(-low, high)) - 2))
        source, target = array.reshape(-1), codes.reshape(-1)
        # In pieces, as a float copy of a whole grid would be the build's peak of memory.
        for start in range(0, array.size, _PIECE):
            piece = np.rint(np.multiply(source[start : start + _PIECE], self.scale, dtype=float))
            target[start : start + _PIECE] = (
                piece if self.gap is None else np.where(np.isfinite(piece), piece, self.gap)
            )
        return codes

    @property
    def sizes(self) -> dict[str, int]:
        """The length of each named axis."""
        return dict(zip(self.axes, self.codes.shape, strict=False))

    def cells(self, state: State, rows: Mapping[str, int]) -> list[Any]:
        """This column's value in each row, where `rows` gives the row axes and their lengths."""
        position = dict(zip(rows, np.indices(tuple(rows.values())), strict=True)) | dict(state)
        codes = self.codes[tuple(position[axis] for axis in self.axes)]
        cell_shape = self.codes.shape[len(self.axes) :]
        return self._decode(
            np.broadcast_to(codes, (*rows.values(), *cell_shape)).reshape(prod(rows.values()), *cell_shape)
        )

    def distinct(self) -> list[Any]:
        """Every value that this column takes."""
        return self._decode(np.unique(self.codes))

    def extremes(self) -> list[dict[str, int]]:
        """The positions of the least and the greatest number, or of the longest text."""
        sizes = self.codes
        if self.labels is not None:
            sizes = np.array([len(str(label)) for label in self.labels])[sizes]
        elif self.gap is not None or sizes.dtype.kind == "f":
            sizes = np.where((sizes == self.gap) | (sizes != sizes), 0, sizes)
        ends = (sizes.argmin(), sizes.argmax()) if sizes.size else ()
        return [
            dict(zip(self.axes, map(int, np.unravel_index(end, sizes.shape)), strict=False)) for end in ends
        ]

    def _decode(self, codes: NDArray[Any]) -> list[Any]:
        if self.labels is not None:
            return [self.labels[code] for code in codes]
        values = [None if code == self.gap or code != code else code / self.scale for code in codes.tolist()]
        return [int(value) if value is not None and value.is_integer() else value for value in values]

    def text(self, cell: Any) -> str:
        """A cell as a readout or a sheet shows it."""
        if self.labels is None and self.decimals is None:
            raise self.origin.error(
                "This column is shown as text, so say how to round it: "
                "give its `Column` or `sweep` a `precision=0.01` or the like."
            )
        if cell is None:
            return "–"
        if isinstance(cell, bool):
            return "yes" if cell else "no"
        return cell if isinstance(cell, str) else f"{cell:.{self.decimals}f}"


def _as_array(values: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise caller().error("These lists differ in length. Pad them with NaN, or use `sweep`.") from None


def as_column(value: Column | ArrayLike) -> Column:
    """A plain list is a column along the axis "row", and a single value is the same in every row."""
    if isinstance(value, Column):
        return value
    array = _as_array(value)
    if array.ndim > 1:
        raise caller().error("Name the axes of this array: `Column(array, some_control, 'point')`.")
    return Column(array, *["row"] * array.ndim)


class Table:
    """Columns, joined on the names of their axes. Rows where the column `where` is false are left out."""

    by_handle: "dict[str, Table]" = {}  # noqa: RUF012
    _handles = count()

    @checked
    def __init__(self, *, where: Column | ArrayLike | None = None, **columns: Column | ArrayLike) -> None:
        self.origin = caller()
        self.columns = {field: as_column(column) for field, column in columns.items()}
        self.where = None if where is None else as_column(where)
        self.sizes: dict[str, int] = {}
        for field, column in [*self.columns.items(), *([("where", self.where)] if self.where else [])]:
            for axis, size in column.sizes.items():
                if self.sizes.setdefault(axis, size) != size:
                    raise self.origin.error(
                        f"The axis {axis!r} has length {size} in {field!r} but {self.sizes[axis]} in an "
                        "earlier column. Make the lengths agree, or use two tables."
                    )
        self._handle = f"table-{next(self._handles)}"

    def __getitem__(self, field: str) -> Column:
        self.require(field)
        return self.columns[field]

    def require(self, *fields: str) -> None:
        """Refuse a field that this table lacks."""
        for field in fields:
            if field not in self.columns:
                remedy = suggest(field, self.columns, "columns")
                raise caller().error(f"The table has no column {field!r}. {remedy}")

    def chart(self) -> alt.Chart:
        """An Altair chart of the rows that the controls select."""
        self.by_handle[self._handle] = self
        return alt.Chart(alt.NamedData(self._handle))

    def name_among(self, names: "dict[Table, str]") -> str:
        """This table's name in a figure. One that the page did not name is numbered, and added to `names`."""
        return names.setdefault(self, f"table{len(names) + 1}")

    def row_axes(self, state: State) -> dict[str, int]:
        """The axes that no control selects, with their lengths."""
        axes = {axis: size for axis, size in self.sizes.items() if axis not in state}
        if prod(axes.values()) > limits.TABLE_ROWS:
            raise self.origin.error(
                f"The axes {', '.join(axes)} make {prod(axes.values()):,} rows at once; the limit is "
                f"{limits.TABLE_ROWS:,}. Draw fewer marks, or use a Raster."
            )
        return axes

    def rows(self, state: State) -> list[Row]:
        """The rows that a state selects."""
        axes = self.row_axes(state)
        cells = zip(*(column.cells(state, axes) for column in self.columns.values()), strict=True)
        rows = [dict(zip(self.columns, row, strict=True)) for row in cells]
        if self.where is None:
            return rows
        return [row for row, keep in zip(rows, self.where.cells(state, axes), strict=True) if keep]
