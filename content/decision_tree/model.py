"""The controls that the figures share, and a tree for each combination of them, replayed split by split."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import boosting
from boosting import datasets
from boosting.arrays import Bools, Floats, Ints
from builder import Choice, Grid, Slider
from content._shared import plane

POINTS, TEST_POINTS, MOST_SPLITS = 120, 1000, 32
FEATURES = ("x₁", "x₂")

data = plane.data_choice()
noise = Slider("noise", [0.05, 0.15, 0.25], default=0.15)
min_leaf = Choice("min_leaf", [1, 5, 10, 20], label="Fewest points in a leaf")
splits = Slider("splits", range(MOST_SPLITS + 1), default=5, play=True)
grid = Grid(data, noise, min_leaf)


def impurity(dots: ArrayLike, triangles: ArrayLike) -> Floats:
    """Points × Gini, which is 0 for an empty group. A split's gain is the fall in this."""
    return np.asarray(2 * np.multiply(dots, triangles) / np.maximum(np.add(dots, triangles), 1))


def counts(yes: Bools, y: Floats) -> Ints:
    """The dots and the triangles of a node, of its yes side and of its no side: (2, ..., 3)."""
    groups = np.stack([np.ones_like(yes), yes, ~yes], axis=-2)
    return np.array([(groups & (y == label)).sum(axis=-1) for label in (0, 1)])


def gain_of(counts: Ints) -> Floats:
    """It subtracts the impurities as the table shows them, so that the table adds up."""
    return np.asarray(impurity(*counts).round(2) @ [1, -1, -1]).round(2)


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
        self.label = np.where(self.triangles > self.dots, 1, 0)  # A tie goes to class 0.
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


samples = datasets.classification(data.array[:, None], noise.array, seed=0, n=POINTS, n_test=TEST_POINTS)
runs: list[tuple[Growth, datasets.Data]] = []
for at in np.ndindex(len(data), len(noise)):
    sample = datasets.Data(*(part[at] for part in samples))
    runs += [(Growth(sample.X, sample.y, fewest, MOST_SPLITS), sample) for fewest in min_leaf.values]


def each(read: Callable[[Growth, datasets.Data], ArrayLike]) -> NDArray[Any]:
    """Stack what `read` finds for each tree and its data, with the grid's axes in front."""
    found = np.array([read(*run) for run in runs])
    return found.reshape(grid.shape + found.shape[1:])


def of_nodes(name: str) -> NDArray[Any]:
    """One of Growth's arrays for every tree."""
    return each(lambda growth, _: getattr(growth, name))


def at_nodes(array: NDArray[Any], nodes: NDArray[Any]) -> NDArray[Any]:
    """Look up an array (*grid, node) at node numbers (*grid, ...)."""
    return np.take_along_axis(array, nodes.reshape(*grid.shape, -1), axis=-1).reshape(nodes.shape)


def question(feature: int, threshold: float) -> str:
    return f"{FEATURES[feature]} ≤ {threshold:z.2f}".replace("-", "−")


questions = np.vectorize(question)(of_nodes("feature"), of_nodes("threshold"))
made = grid.column(of_nodes("splits"), splits)
fully_grown = made.equals(made.at(splits=MOST_SPLITS))
train = grid.column(each(lambda growth, sample: growth.accuracy(sample.X, sample.y)), splits)
test = grid.column(each(lambda growth, sample: growth.accuracy(sample.X_test, sample.y_test)), splits)
points = plane.points_table(samples.X, samples.y, data, noise)
