"""Send many rows down many trees.

Near the roots there are few nodes, so every row is asked every question, and the answers are kept as bits.
Further down, each row is asked only its own.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, Number, chunks, gather
from .nodes import Nodes

Bytes = NDArray[np.uint8]


def tree_outputs(nodes: Nodes, roots: Ints, X: Floats, scale: Floats) -> Iterator[Floats]:
    """What the trees at `roots` (trees, runs) say for X (runs, n, features), times `scale` (runs, 1).

    Yields new arrays shaped (trees, runs, n), a few trees at a time.
    """
    runs, n, features = X.shape
    columns = np.ascontiguousarray(X.transpose(0, 2, 1)).reshape(-1, n)
    first_column = np.arange(runs) * features
    top = min(max(nodes.depth, 1), max(n.bit_length() - 5, 3), 6)  # more rows pay for more questions
    # A question takes a bit for each row and a few hundred for itself, so many trees fit in the cache.
    for many in chunks(len(roots), runs * 2**top * (n + 500) // 640):
        ends, path = top_paths(nodes, roots[many], top, columns, first_column)
        if nodes.depth <= top:
            values = nodes.value.take(ends) * scale
            yield from (look_up(values[some], path[some]) for some in chunks(len(path), runs * n))
            continue
        for some in chunks(len(path), runs * n):
            node = look_up(ends[some], path[some])
            first_cell = np.tile(first_column[:, None] * n + np.arange(n), (len(node), 1))
            leaf = nodes.descend(node.ravel(), columns.ravel(), first_cell.ravel(), n, top)
            yield gather(nodes.value, leaf.reshape(node.shape)) * scale


def top_paths(nodes: Nodes, roots: Ints, top: int, columns: Floats, first_column: Ints) -> tuple[Ints, Bytes]:
    """The nodes `top` levels down (trees, runs, 2 ** top), and which of them each row reaches.

    A path's number has a bit for each turn, the first turn lowest. A leaf stands in for its own children.
    """
    levels, n = [roots[None]], columns.shape[1]
    for _ in range(top):
        left = nodes.left.take(levels[-1])
        levels.append(np.concatenate([left, left + (left != levels[-1])]))
    asked = np.concatenate(levels[:-1])
    column, threshold = first_column + nodes.feature.take(asked), nodes.threshold.take(asked)
    bits = answers(columns, column.ravel(), threshold.ravel()).reshape(*asked.shape, -1)

    turns: list[Bytes] = []  # the latest first
    for depth in range(top):
        turn = bits[2**depth - 1 : 2 ** (depth + 1) - 1]
        for earlier in turns:  # of each two branches, keep the one that the row took
            on_left, on_right = turn[: len(turn) // 2], turn[len(turn) // 2 :]
            turn = on_left ^ ((on_left ^ on_right) & earlier)
        turns.insert(0, turn)
    path = np.unpackbits(turns[0][0], axis=-1, count=n)
    for turn in turns[1:]:
        path += path
        path += np.unpackbits(turn[0], axis=-1, count=n)
    return np.ascontiguousarray(levels[-1].transpose(1, 2, 0)), path


def answers(columns: Floats, column: Ints, threshold: Floats) -> Bytes:
    """`columns[column] > threshold`, with a line for each question and eight rows to a byte."""
    n = columns.shape[1]
    if len(column) * n < 8000 * len(columns):  # too little work to go a column at a time
        some_at_once = chunks(len(column), n)
        return np.concatenate([above(columns[column[some]], threshold[some]) for some in some_at_once])
    # Trees often ask the same question, and one answer serves them all.
    order = np.lexsort((threshold, column))
    column, threshold = column.take(order), threshold.take(order)
    is_new = np.ones(len(order), dtype=np.bool_)
    is_new[1:] = (column[1:] != column[:-1]) | (threshold[1:] != threshold[:-1])
    question = np.empty_like(order)
    question[order] = is_new.cumsum() - 1
    edges, threshold = column[is_new].searchsorted(np.arange(len(columns) + 1)).tolist(), threshold[is_new]
    bits = [
        above(x, threshold[first:stop]) for x, (first, stop) in zip(columns, pairwise(edges), strict=True)
    ]
    return np.concatenate(bits).take(question, axis=0)


def above(x: Floats, threshold: Floats) -> Bytes:
    with np.errstate():  # restores the buffer size; the default copies each threshold out n times
        np.setbufsize(256)
        return np.packbits(x > threshold[:, None], axis=1)


def look_up(by_path: NDArray[Number], path: Bytes) -> NDArray[Number]:
    """`np.take_along_axis` on the last axis, but quicker."""
    start = np.arange(0, by_path.size, by_path.shape[-1], dtype=np.min_scalar_type(by_path.size))
    entry = start.repeat(path.shape[-1]).reshape(path.shape)
    entry += path
    return gather(by_path, entry)
