"""What the figures need of a classification tree: its arithmetic, its accuracy and a layout to draw it in."""

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting.arrays import Bools, Floats, Ints


def impurity(dots: ArrayLike, triangles: ArrayLike) -> Floats:
    """Points × Gini, which is 0 for an empty group. A split's gain is the fall in this."""
    return np.asarray(2 * np.multiply(dots, triangles) / np.maximum(np.add(dots, triangles), 1))


class Growth:
    """A tree as arrays, replayed for 0 to `most` splits. Nodes past the tree's last are never `grown`."""

    def __init__(self, X: Floats, y: Floats, min_leaf: int, most: int) -> None:
        self.min_leaf = min_leaf
        self.tree = tree = boosting.fit_tree(X, y, min_leaf=min_leaf)
        self.index = np.arange(2 * most + 1)
        nodes = [tree.nodes[index if index < len(tree.nodes) else 0] for index in self.index]
        self.parent = np.array([node.parent or 0 for node in nodes])
        self.depth = np.array([node.depth for node in nodes])
        self.triangles = np.array([round(node.value * node.count) for node in nodes])
        self.dots = np.array([node.count for node in nodes]) - self.triangles
        self.lower = np.array([node.lower for node in nodes])
        self.upper = np.array([node.upper for node in nodes])
        self.feature = np.array([node.feature or 0 for node in nodes])
        self.threshold = np.array([np.nan if node.is_leaf else node.threshold for node in nodes])
        self.left = np.array([node.left or len(nodes) for node in nodes])

        self.splits = np.minimum(np.arange(most + 1), len(tree.splits))
        last = 2 * self.splits[:, None]
        self.grown: Bools = self.index <= last
        self.leaf: Bools = self.grown & (self.left > last)

        self.order: list[int] = []
        """The nodes depth first, so that each is followed by all that lie under it."""
        self.rank, self.rank_after = np.zeros((2, len(nodes)), dtype=np.int64)
        self._visit(0)

    def _visit(self, index: int) -> None:
        self.rank[index] = len(self.order)
        self.order.append(index)
        if (left := self.left[index]) < len(self.index):
            self._visit(left)
            self._visit(left + 1)
        self.rank_after[index] = len(self.order)

    @property
    def label(self) -> Ints:
        """Each node's majority class; a tie goes to class 0."""
        return np.where(self.triangles > self.dots, 1, 0)

    def holds(self, X: Floats) -> Bools:
        """Which points lie in each node's region: (node, point)."""
        x1, x2 = X.T
        (left, bottom), (right, top) = self.lower.T[..., None], self.upper.T[..., None]
        return np.asarray((left < x1) & (x1 <= right) & (bottom < x2) & (x2 <= top))

    def accuracy(self, X: Floats, y: Floats) -> Floats:
        """The share classified correctly after each number of splits."""
        correct = np.count_nonzero(self.holds(X) & (y == self.label[:, None]), axis=1)
        return np.asarray(self.leaf @ correct / len(y))

    def homes(self, X: Floats) -> Ints:
        """Each point's leaf: (splits, point)."""
        return np.asarray((self.leaf * self.index) @ self.holds(X))

    def places(self) -> Floats:
        """From 0 to 1 across a diagram, (splits, node): leaves evenly spaced, parents midway above."""
        place = np.zeros(self.leaf.shape)
        place[:, self.order] = (self.leaf[:, self.order].cumsum(axis=1) - 0.5) / (self.splits[:, None] + 1)
        for index in reversed(self.order):
            if (left := self.left[index]) < len(self.index):
                divided = self.grown[:, left]
                place[divided, index] = place[divided, left : left + 2].mean(axis=1)
        return place * self.grown
