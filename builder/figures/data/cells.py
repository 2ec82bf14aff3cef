"""Lists, masked arrays and data frames' columns as plain arrays, with nothing misread on the way."""

from datetime import date, datetime
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from builder.figures.origin import caller

LARGEST_WHOLE = 2**53
"""A browser holds whole numbers exactly up to this."""


def as_array(values: Any) -> NDArray[Any]:
    """Numbers with NaN for gaps, booleans or text; or objects, where the last two have None for gaps."""
    array = _unchanged(values)
    if array.dtype.kind == "M":
        array = np.where(np.isnat(array), np.array(None), np.datetime_as_string(array, unit="auto"))
    if array.dtype.kind not in "OT":
        return array
    cells = [_cell(cell) for cell in array.flat]
    known = [cell for cell in cells if cell is not None]
    kinds = set(map(type, known))
    if kinds <= {int, float, bool} and kinds != {bool}:
        has_gaps = len(known) < len(cells)
        refuse_inexact(max((abs(cell) for cell in known if type(cell) is int), default=0))
        return np.array(cells, float if has_gaps or kinds != {int} else int).reshape(array.shape)
    if kinds != {bool}:
        cells = [cell if cell is None else str(cell) for cell in cells]
    return np.array(cells, None if len(known) == len(cells) else object).reshape(array.shape)


def category_order(values: Any) -> list[Any] | None:
    """The categories of an ordered pandas categorical or a polars enum."""
    dtype = getattr(values, "dtype", None)
    if not getattr(dtype, "ordered", type(dtype).__name__ == "Enum"):
        return None
    return list(as_array(list(dtype.categories)).tolist())  # type: ignore[union-attr]


def refuse_inexact(whole: int) -> None:
    if abs(whole) > LARGEST_WHOLE:
        raise caller().error(
            f"A browser cannot hold {whole} exactly; the limit is 2**53. "
            "Convert an identifier to text with str(), or a quantity with float()."
        )


def _unchanged(values: Any) -> NDArray[Any]:
    """As objects wherever NumPy would make a mask, a gap or a time zone into something else."""
    if isinstance(values, np.ma.MaskedArray):
        data = np.asarray(values)
        return np.where(
            np.ma.getmaskarray(values), np.nan if data.dtype.kind == "f" else np.array(None), _objects(data)
        )
    if not isinstance(getattr(values, "dtype", None), np.dtype):
        values = next(
            (getattr(values, way)() for way in ("to_list", "tolist", "to_pylist") if hasattr(values, way)),
            values,
        )
    if isinstance(values, list | tuple) and any(
        hasattr(item, "__len__") and not isinstance(item, str | dict | set) for item in values[:1]
    ):
        values = [_unchanged(item) for item in values]
        if len({item.dtype.kind for item in values}) > 1:
            values = [item.astype(object) for item in values]
    elif isinstance(values, list | tuple) and len(set(map(type, values))) > 1:
        return np.fromiter(values, object)
    try:
        return np.asarray(values)
    except ValueError:
        raise caller().error("These lists differ in length. Pad them with NaN, or use `sweep`.") from None


def _objects(array: NDArray[Any]) -> NDArray[Any]:
    return array if array.dtype.kind == "f" else as_array(array).astype(object)


def _cell(cell: Any) -> Any:
    if isinstance(cell, np.datetime64):
        cell = cell.astype("datetime64[us]")
    if isinstance(cell, np.generic | np.ndarray) and cell.ndim == 0:
        cell = cell.tolist()
    if cell is None or isinstance(cell, str | bool):
        return cell
    if type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(cell, Real | Decimal):
        return int(cell) if isinstance(cell, Integral) else None if cell != cell else float(cell)
    if isinstance(cell, date):
        # The clock on the wall, so that every reader sees the time as it was written.
        return cell.replace(tzinfo=None).isoformat() if isinstance(cell, datetime) else cell.isoformat()
    if hasattr(cell, "__iter__") or type(cell).__module__.startswith("builder."):
        raise caller().error(
            f"A column cannot hold a {type(cell).__name__}. Give it a list or an array of numbers or text."
        )
    return str(cell)
