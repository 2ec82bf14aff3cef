"""One tree, as a list of nodes to read, print and replay split by split."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints
from .nodes import Nodes, Trees


@dataclass(frozen=True)
class Node:
    """A node holds the rows with `lower < x <= upper` in every feature. Leaves have None for their split."""

    index: int
    parent: int | None
    depth: int
    value: float
    count: int
    weight: float
    lower: tuple[float, ...]
    upper: tuple[float, ...]
    feature: int | None = None
    threshold: float | None = None
    gain: float = 0.0
    left: int | None = None
    right: int | None = None

    @property
    def is_leaf(self) -> bool:
        return self.left is None


class Tree:
    """Nodes are numbered best gain first: `splits[k]` makes the nodes 2k + 1 and 2k + 2."""

    def __init__(self, trees: Trees, root: int, features: int) -> None:
        self.features = features
        self._trees = trees
        self._table = table = Nodes([trees])
        self._source, divided = best_first(table, root)
        self.nodes = [self._leaf(0, None, (-np.inf,) * features, (np.inf,) * features)]
        for index in divided:
            node, at, left = self.nodes[index], self._source[index], len(self.nodes)
            feature, threshold = int(table.feature[at]), float(table.threshold[at])
            self.nodes[index] = replace(
                node,
                feature=feature,
                threshold=threshold,
                gain=float(table.gain[at]),
                left=left,
                right=left + 1,
            )
            below = (*node.upper[:feature], threshold, *node.upper[feature + 1 :])
            above = (*node.lower[:feature], threshold, *node.lower[feature + 1 :])
            self.nodes.append(self._leaf(left, node, node.lower, below))
            self.nodes.append(self._leaf(left + 1, node, above, node.upper))
        self.splits = [self.nodes[index] for index in divided]

    def leaves(self, splits: int | None = None) -> list[Node]:
        """The nodes that are undivided after the first `splits` splits, or after all."""
        last = self._last_node(splits)
        return [node for node in self.nodes[: last + 1] if node.left is None or node.left > last]

    def apply(self, X: ArrayLike, splits: int | None = None) -> Ints:
        """The index of the node where each row ends up after the first `splits` splits: (..., n)."""
        X, last = checks.table(X, self.features), self._last_node(splits)
        reached = self._table.leaves(self._source[:1], X)
        stands_in = np.arange(len(self.nodes))
        for node in self.nodes[last + 1 :]:
            stands_in[node.index] = stands_in[node.parent]
        by_source = self._source.argsort()
        return stands_in[by_source[self._source.searchsorted(reached, sorter=by_source)]].reshape(
            X.shape[:-1]
        )

    def predict(self, X: ArrayLike, splits: int | None = None) -> Floats:
        """The tree's output after the first `splits` splits, or after all: (..., n)."""
        return self._table.value[self._source[self.apply(X, splits)]]

    def describe(self, names: Sequence[str] | None = None) -> str:
        """An indented outline, with the given names for the features."""
        names = [f"x{i}" for i in range(self.features)] if names is None else names
        if len(names) != self.features:
            raise ValueError(f"names must have one entry for each of the {self.features} features")
        lines, waiting = [], [(self.nodes[0], "all")]
        while waiting:
            node, condition = waiting.pop()
            line = f"{'  ' * node.depth}{condition}: {node.count} row{'s' * (node.count != 1)}"
            if node.left is None or node.feature is None:
                lines.append(f"{line}, value {node.value:.6g}")
            else:
                lines.append(f"{line}, gain {node.gain:.6g}")
                waiting.append((self.nodes[node.left + 1], f"{names[node.feature]} > {node.threshold:.6g}"))
                waiting.append((self.nodes[node.left], f"{names[node.feature]} <= {node.threshold:.6g}"))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.describe()

    def _last_node(self, splits: int | None) -> int:
        return 2 * (len(self.splits) if splits is None else checks.whole("splits", splits, 0))

    def _leaf(
        self, index: int, parent: Node | None, lower: tuple[float, ...], upper: tuple[float, ...]
    ) -> Node:
        trees, at = self._trees, self._source[index]
        return Node(
            index=index,
            parent=parent.index if parent else None,
            depth=parent.depth + 1 if parent else 0,
            value=float(trees.value[at]),
            count=int(trees.count[at]),
            weight=float(trees.weight[at]),
            lower=lower,
            upper=upper,
        )


def best_first(table: Nodes, root: int) -> tuple[Ints, list[int]]:
    """Each node's place in the table, and the order of the splits. Ties go to the older node."""
    source: list[int] = []
    divided: list[int] = []
    waiting: list[tuple[float, int]] = []
    scale = table.gain[root] or 1.0

    def add(at: int) -> None:
        if table.left[at] != at:
            heapq.heappush(waiting, (-float(f"{table.gain[at] / scale:.10g}"), len(source)))
        source.append(at)

    add(root)
    while waiting:
        _, index = heapq.heappop(waiting)
        divided.append(index)
        add(table.left[source[index]])
        add(table.left[source[index]] + 1)
    return np.array(source), divided
