"""How trees are stored, and the walk from root to leaf."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints

# Down to this depth it is quicker to put every question to every row than to look up each row's next one.
BROAD_LEVELS = 4


@dataclass(frozen=True)
class Trees:
    """Trees that were grown together. The roots come first, then the two children of each split in turn."""

    roots: int
    depth: int
    # One entry a node.
    value: Floats
    count: NDArray[np.integer]
    weight: NDArray[np.number]
    # One entry a split.
    parent: NDArray[np.integer]
    feature: NDArray[np.integer]
    threshold: Floats
    gain: Floats

    def with_leaf_values(self, values: Floats) -> "Trees":
        """The same trees with new values in their leaves."""
        if values is self.value:
            return self
        value = values.copy()
        value[self.parent] = self.value[self.parent]
        return replace(self, value=value)


class Nodes:
    """Trees as one table with an entry for each node. A column is built when it is first read.

    A row goes to `left` if its feature is at most the threshold, and otherwise to `left + 1`. A leaf has an
    infinite threshold and is its own `left`, so a row that reaches it stays there.
    """

    def __init__(self, parts: Sequence[Trees]) -> None:
        self.parts = parts
        self.depth = max((part.depth for part in parts), default=0)
        self.begin = np.cumsum([0] + [len(part.value) for part in parts])

    @cached_property
    def roots(self) -> Ints:
        return np.concatenate([self.begin[:0], *(at + np.arange(part.roots) for at, part in self._placed())])

    @cached_property
    def value(self) -> Floats:
        return np.concatenate([part.value for part in self.parts])

    @cached_property
    def feature(self) -> Ints:
        return self._by_node(np.zeros(self.begin[-1], dtype=np.int64), [part.feature for part in self.parts])

    @cached_property
    def threshold(self) -> Floats:
        return self._by_node(np.full(self.begin[-1], np.inf), [part.threshold for part in self.parts])

    @cached_property
    def gain(self) -> Floats:
        return self._by_node(np.zeros(self.begin[-1]), [part.gain for part in self.parts])

    @cached_property
    def left(self) -> Ints:
        children = [np.arange(at + part.roots, at + len(part.value), 2) for at, part in self._placed()]
        return self._by_node(np.arange(self.begin[-1]), children)

    def outputs(self, roots: Ints, X: Floats) -> Floats:
        """What the trees at `roots` (trees, runs) say for X (runs, n, features): (trees, runs, n)."""
        runs, n, features = X.shape
        columns, first_column = X.transpose(0, 2, 1).reshape(-1, n), np.arange(runs) * features
        node, turns = roots[None], []
        for _ in range(min(self.depth, BROAD_LEVELS)):
            x = columns.take(first_column + self.feature.take(node), axis=0)
            with np.errstate():  # restores the buffer size; the default copies each threshold out n times
                np.setbufsize(256)
                turns.append(x > self.threshold.take(node)[..., None])
            left = self.left.take(node)
            node = np.concatenate([left, left + (left != node)])
        # From the bottom up, keep the one branch of each fork that the row takes.
        path = np.arange(len(node), dtype=np.uint8).reshape(-1, 1, 1, 1)
        for turn in reversed(turns):
            left_path, right_path = path[: len(turn)], path[len(turn) :]
            path = left_path + turn.view(np.uint8) * (right_path - left_path)
        place = np.broadcast_to(path[0], (*roots.shape, n)).astype(np.int64)
        place += np.arange(0, node.size, len(node)).reshape(*roots.shape, 1)
        node = node.transpose(1, 2, 0)
        if self.depth <= BROAD_LEVELS:
            return self.value.take(node).take(place)
        first_cell = np.tile(first_column[:, None] * n + np.arange(n), (len(roots), 1))
        leaf = self.descend(node.take(place.ravel()), columns.ravel(), first_cell.ravel(), n, BROAD_LEVELS)
        return self.value.take(leaf.reshape(place.shape))

    def descend(self, node: Ints, cells: Floats, first_cell: Ints, stride: int, depth: int = 0) -> Ints:
        """Walk rows from nodes of some depth to leaves. Feature f is at `cells[first_cell + f * stride]`."""
        leaf, moving = node.copy(), np.arange(len(node))
        for level in range(depth, self.depth):
            if level % 3 == 1 and level > 1:  # now and then, set aside the rows that have arrived
                leaf[moving] = node
                keep = (self.left.take(node) != node).nonzero()[0]
                node, moving, first_cell = node.take(keep), moving.take(keep), first_cell.take(keep)
            x = cells.take(first_cell + self.feature.take(node) * stride)
            node = self.left.take(node) + (x > self.threshold.take(node))
        leaf[moving] = node
        return leaf

    def splits_under(self, roots: Ints) -> Ints:
        """Every node of the given trees that is not a leaf."""
        found = [roots[:0]]
        while len(roots := roots[self.left[roots] != roots]):
            found.append(roots)
            roots = np.concatenate([self.left[roots], self.left[roots] + 1])
        return np.concatenate(found)

    def _placed(self) -> list[tuple[int, Trees]]:
        return list(zip(self.begin.tolist(), self.parts, strict=False))

    def _by_node(self, column: NDArray[Any], by_split: list[NDArray[Any]]) -> NDArray[Any]:
        for (at, part), values in zip(self._placed(), by_split, strict=True):
            column[at:][part.parent] = values
        return column
