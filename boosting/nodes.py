"""How trees are stored, and the walk from root to leaf."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, gather, ranges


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
        self._root_counts = np.array([part.roots for part in parts], dtype=np.int64)

    @cached_property
    def roots(self) -> Ints:
        return ranges(self.begin[:-1], self._root_counts)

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
        is_child = np.ones(self.begin[-1], dtype=np.bool_)
        is_child[self.roots] = False
        return self._by_node(np.arange(self.begin[-1]), [is_child.nonzero()[0][::2]])

    def leaves(self, roots: Ints, X: Floats) -> Ints:
        """Where X's rows end up, as one list. Each root in turn takes an equal share of them."""
        first_cell = np.arange(0, X.size, X.shape[-1])
        return self.descend(roots.repeat(len(first_cell) // len(roots)), X.ravel(), first_cell, 1)

    def descend(self, node: Ints, cells: Floats, first_cell: Ints, stride: int, depth: int = 0) -> Ints:
        """Walk rows from nodes of some depth to leaves. Feature f is at `cells[first_cell + f * stride]`."""
        leaf, moving = node.copy(), np.arange(len(node))
        for level in range(depth, self.depth):
            if level % 3 == 1 and level > 1:  # now and then, set aside the rows that have arrived
                leaf[moving] = node
                keep = (gather(self.left, node) != node).nonzero()[0]
                node, moving, first_cell = (gather(each, keep) for each in (node, moving, first_cell))
            cell = gather(self.feature, node)
            cell *= stride
            cell += first_cell
            goes_right = gather(cells, cell) > gather(self.threshold, node)
            node = gather(self.left, node)
            node += goes_right
        leaf[moving] = node
        return leaf

    def splits_under(self, roots: Ints) -> Ints:
        """Every node of the given trees that is not a leaf."""
        found = [roots[:0]]
        while len(roots := roots[self.left[roots] != roots]):
            found.append(roots)
            roots = np.concatenate([self.left[roots], self.left[roots] + 1])
        return np.concatenate(found)

    @cached_property
    def _parent(self) -> Ints:
        splits = (np.diff(self.begin) - self._root_counts) // 2
        parent: Ints = self.begin[:-1].repeat(splits) + np.concatenate([part.parent for part in self.parts])
        return parent

    def _by_node(self, column: NDArray[Any], by_split: list[NDArray[Any]]) -> NDArray[Any]:
        if self.parts:
            column[self._parent] = np.concatenate(by_split)
        return column
