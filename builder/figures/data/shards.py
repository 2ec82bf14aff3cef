"""A figure's columns, cut into shards along the controls so that a reader loads only what is near."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from builder.cache.digests import digest
from builder.figures.data import codec
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control
from builder.figures.data.raster import Raster
from builder.figures.data.tables import Table
from builder.figures.reuse import reused

_SHARD_VALUES = 160_000
_SHARD_BYTES = 16_000
_SAMPLES = 4


def script(payload: str) -> bytes:
    """A data file. Scripts load from file://, where fetch does not."""
    return f"document.currentScript.payload={payload};".encode()


@dataclass
class _Array:
    """The numbers behind one or more columns."""

    codes: NDArray[Any]
    content: tuple[Any, ...]
    """Their shape, type and digest."""
    cut_by: dict[str, int]
    """The axis of each control that selects from it wherever it is used."""
    on_demand: bool
    differences: Sequence[int] = ()
    place: tuple[int, int] = (0, 0)

    @property
    def order(self) -> list[int]:
        """Its axes as stored: those of the controls first."""
        return [*self.cut_by.values(), *(a for a in range(self.codes.ndim) if a not in self.cut_by.values())]

    def shard(self, corner: Sequence[int], size: Sequence[int]) -> NDArray[Any]:
        window = tuple(slice(start, start + length) for start, length in zip(corner, size, strict=True))
        return np.asarray(self.codes.transpose(self.order)[window])


class Store:
    """Holds each array once, and describes to the runtime how to find a table's rows in the shards."""

    def __init__(
        self, controls: Sequence[Control], drawn: Sequence[Table], on_demand: Sequence[Table]
    ) -> None:
        # A playing control moves fastest, so it is the last to be cut.
        self._controls = {c.name: c for c in sorted(controls, key=lambda control: control.play)}
        self._arrays: dict[Column, _Array] = {}
        self.files: dict[str, bytes] = {}
        by_content: dict[tuple[Any, ...], _Array] = {}
        for table in [*drawn, *on_demand]:
            for column in filter(None, [*table.columns.values(), table.where]):
                if column in self._arrays:
                    continue
                codes = column.codes
                cut_by = {name: column.axes.index(name) for name in self._controls if name in column.axes}
                key = (codes.shape, codes.dtype, digest(np.ascontiguousarray(codes).data))
                array = by_content.setdefault(key, _Array(codes, key, cut_by, table not in drawn))
                array.cut_by = {name: axis for name, axis in array.cut_by.items() if cut_by.get(name) == axis}
                self._arrays[column] = array
        groups: dict[tuple[Any, ...], list[_Array]] = {}
        for array in by_content.values():
            groups.setdefault((array.on_demand, *array.cut_by), []).append(array)
        self.groups = []
        for number, arrays in enumerate(groups.values()):
            for position, array in enumerate(arrays):
                array.place = (number, position)
            inputs = [(array.content, array.cut_by, array.on_demand) for array in arrays]
            group, files = reused(inputs, partial(self._cut, arrays))
            self.groups.append(group)
            self.files |= files

    def _cut(self, arrays: list[_Array]) -> tuple[dict[str, Any], dict[str, bytes]]:
        """Shard arrays that the same controls select from. Gives their description and their files."""
        names = list(arrays[0].cut_by)
        lengths = [len(self._controls[name]) for name in names]
        values_per_state = max(1, sum(array.codes.size for array in arrays) // prod(lengths))
        size = _shard_size(lengths, _SHARD_VALUES // values_per_state)
        corners = _corners(lengths, size)
        # A prime stride keeps the samples from all sharing one value of a control.
        sampled = sorted({corners[index * 7919 % len(corners)] for index in range(_SAMPLES)})
        shard_bytes = 0.0
        for array in arrays:
            array.differences, packed = codec.choose_differences([array.shard(c, size) for c in sampled])
            shard_bytes += packed
        if shard_bytes > _SHARD_BYTES:
            size = _shard_size(lengths, int(prod(size) * _SHARD_BYTES / shard_bytes))
        shards = [
            codec.pack((array.shard(corner, size), array.differences) for array in arrays)
            for corner in _corners(lengths, size)
        ]
        group = {
            "controls": names,
            "lengths": lengths,
            "size": size,
            "arrays": [
                {
                    "rest": [a.codes.shape[axis] for axis in a.order[len(names) :]],
                    "differences": a.differences,
                }
                for a in arrays
            ],
        }
        if len(shards) == 1 and not arrays[0].on_demand:
            return group | {"inline": shards[0]}, {}
        folder = f"data/{digest(' '.join(shards).encode())[:12]}"
        files = {f"{folder}/{index}.js": script(f'"{shard}"') for index, shard in enumerate(shards)}
        return group | {"folder": folder}, files

    def describe(self, table: Table) -> dict[str, Any]:
        """A table as the runtime reads it."""
        rows = table.row_axes(dict.fromkeys(self._controls, 0))

        def reference(column: Column) -> dict[str, Any]:
            array = self._arrays[column]
            named = [column.axes[axis] for axis in array.order if axis < len(column.axes)]
            return {
                "group": array.place[0],
                "array": array.place[1],
                "axes": [list(rows).index(axis) if axis in rows else axis for axis in named],
                "scale": column.scale,
                "decimals": column.shown_decimals,
                "gap": column.gap,
                "labels": column.labels,
                "palette": column.palette.ravel().tolist() if isinstance(column, Raster) else None,
            }

        return {
            "shape": list(rows.values()),
            "columns": {field: reference(column) for field, column in table.columns.items()},
            "where": table.where and reference(table.where),
        }


def _shard_size(lengths: Sequence[int], states: int) -> list[int]:
    """How many values of each control one shard holds, given room for so many states."""
    size: list[int] = []
    for length in reversed(lengths):
        pieces = -(-length // max(1, states))
        size.insert(0, -(-length // pieces))
        states //= length
    return size


def _corners(lengths: Sequence[int], size: Sequence[int]) -> list[tuple[int, ...]]:
    return list(product(*(range(0, length, step) for length, step in zip(lengths, size, strict=True))))
