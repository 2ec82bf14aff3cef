"""Histograms: for each bin of each feature, the G, H and number of a node's rows in it."""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from .compiling import compiled
from .storage import Array

intrinsic: Any = extending.intrinsic


def empty_histograms(count: int, bins: int) -> Array:
    """A bin is four numbers, the last unused. They are aligned, so that no bin straddles two cache lines."""
    raw = np.empty(4 * count * bins + 4)
    skip = -raw.ctypes.data % 32 // 8
    return raw[skip : skip + 4 * count * bins].reshape(count, bins, 4)


@compiled
def fill_histogram(histogram: Array, rows: Array, bins: Array, offsets: Array, pairs: Array) -> None:
    for b in range(offsets[-1]):
        histogram[b, 0] = histogram[b, 1] = histogram[b, 2] = histogram[b, 3] = 0
    for i in range(len(rows)):
        # A node's rows lie far apart in memory, so those to come are sent for early.
        row, soon = rows[i], rows[np.uint64(min(i + 16, len(rows) - 1))]
        prefetch(pairs, soon)
        prefetch(bins, soon)
        g, h = pairs[row, 0], pairs[row, 1]
        for f in range(bins.shape[1]):
            add_to_bin(histogram, offsets[f] + bins[row, f], g, h)


@compiled
def subtract_histogram(parent: Array, child: Array, offsets: Array) -> None:
    """Turn a parent's histogram into its other child's."""
    for b in range(offsets[-1]):
        for part in range(4):
            parent[b, part] -= child[b, part]


@intrinsic  # type: ignore[untyped-decorator]
def add_to_bin(_: Any, histogram: Any, b: Any, g: Any, h: Any) -> Any:
    """`histogram[b] += (g, h, 1, 0)` as one instruction. Numba would make it three, in the hottest loop."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, four = (
            context.make_array(histogram)(context, builder, arguments[0]),
            ir.VectorType(ir.DoubleType(), 4),
        )
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, arguments[1], builder.extract_value(array.shape, 0))  # type: ignore[no-untyped-call]
        place = builder.gep(builder.bitcast(array.data, four.as_pointer()), [arguments[1]])
        row = four([0.0, 0.0, 1.0, 0.0])
        for lane, number in enumerate(arguments[2:]):
            row = builder.insert_element(row, number, ir.IntType(32)(lane))
        builder.store(builder.fadd(builder.load(place, align=8), row), place, align=8)

    return types.void(histogram, types.int64, types.float64, types.float64), write


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, table: Any, row: Any) -> Any:
    """Start loading `table[row]` into the processor's cache."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, pointer = context.make_array(table)(context, builder, arguments[0]), ir.IntType(8).as_pointer()
        offset = builder.mul(arguments[1], builder.extract_value(array.strides, 0))
        kind = ir.FunctionType(ir.VoidType(), [pointer, *[ir.IntType(32)] * 3])
        hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(
            hint,
            [builder.gep(builder.bitcast(array.data, pointer), [offset]), *map(ir.IntType(32), (0, 3, 1))],
        )

    return types.void(table, types.int64), write
