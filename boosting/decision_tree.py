"""One tree: to grow, to read as a list of nodes, and to replay split by split.

On labels 0 and 1 it is a classification tree: a value is the share of class 1, and a gain is half the fall in
rows × Gini impurity.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import EPSILON, Floats, Ints
from .losses import row_quantile
from .tables import Schema, schema_of
from .trees.binning import midpoint, prepare
from .trees.grower import Grower
from .trees.prediction import BLOCK, EACH, add_trees
from .trees.splitting import Rules, gain
from .trees.storage import Nodes, tree_size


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
    missing_left: bool | None = None
    categories: tuple[Any, ...] | None = None
    """Those that go left, in a split that has no threshold."""

    @property
    def is_leaf(self) -> bool:
        return self.left is None


class Tree:
    """Nodes are numbered best gain first: `splits[k]` makes the nodes 2k + 1 and 2k + 2."""

    def __init__(self, nodes: Nodes, root: int, schema: Schema, origin: float = 0.0) -> None:
        self.features, self._schema = len(schema.names), schema
        self._stored = Nodes(*(part[root : root + tree_size(nodes.table[root:])].copy() for part in nodes))
        table = self._stored.table
        self.nodes: list[Node] = []
        self.splits: list[Node] = []
        waiting: list[tuple[float, int, int]] = []
        values, scale = table["value"] + origin, table["gain"][0] or 1.0

        def add(at: int, parent: Node | None, lower: tuple[float, ...], upper: tuple[float, ...]) -> None:
            index, stored = len(self.nodes), table[at]
            above, depth = (parent.index, parent.depth + 1) if parent else (None, 0)
            value, count, weight = float(values[at]), int(stored["count"]), float(stored["weight"])
            self.nodes.append(Node(index, above, depth, value, count, weight, lower, upper))
            stored["value"] = index  # So this copy of the tree predicts each row's node.
            if stored["left"]:  # Of gains that differ only by rounding, the older node's goes first.
                heapq.heappush(waiting, (-float(f"{stored['gain'] / scale:.10g}"), index, at))

        add(0, None, (-np.inf,) * self.features, (np.inf,) * self.features)
        while waiting:
            _, index, at = heapq.heappop(waiting)
            node = self.nodes[index] = self._with_split(self.nodes[index], at, len(self.nodes))
            self.splits.append(node)
            below, above = [*node.upper], [*node.lower]
            if node.threshold is not None and node.feature is not None:
                below[node.feature] = above[node.feature] = min(node.threshold, node.upper[node.feature])
            add(table[at]["left"], node, node.lower, tuple(below))
            add(table[at]["left"] + 1, node, tuple(above), node.upper)

    def _with_split(self, node: Node, at: int, left: int) -> Node:
        stored = self._stored.table[at]
        feature, missing_left = int(stored["feature"]), bool(stored["missing_left"])
        node = replace(
            node,
            feature=feature,
            gain=float(stored["gain"]),
            left=left,
            right=left + 1,
            missing_left=missing_left,
        )
        if not stored["is_categorical"]:
            return replace(node, threshold=float(stored["threshold"]))
        names = self._schema.categories[feature]
        bits = np.unpackbits(self._stored.categories[at], count=len(names), bitorder="little")
        return replace(node, categories=tuple(names[bits != missing_left].tolist()))

    def leaves(self, splits: int | None = None) -> list[Node]:
        """The nodes that are undivided after the first `splits` splits, or after all."""
        last = self._last_node(splits)
        return [node for node in self.nodes[: last + 1] if node.left is None or node.left > last]

    def apply(self, X: ArrayLike, splits: int | None = None) -> Ints:
        """The index of the node where each row ends up after the first `splits` splits: (..., n)."""
        rows, first = self._schema.read(X), np.zeros(1, np.int64)
        leaf = np.empty((1, 1, rows.size // self.features))
        work = np.empty((3, BLOCK), np.uint32), np.empty((BLOCK, 2), np.int64)
        add_trees(
            self._stored,
            first[None],
            np.ones(1),
            rows.reshape(1, -1, self.features),
            first,
            EACH,
            leaf,
            first,
            *work,
        )
        stands_in = np.arange(len(self.nodes))
        for node in self.nodes[self._last_node(splits) + 1 :]:
            stands_in[node.index] = stands_in[node.parent]
        return stands_in[leaf.astype(np.int64).reshape(rows.shape[:-1])]

    def predict(self, X: ArrayLike, splits: int | None = None) -> Floats:
        """The tree's output after the first `splits` splits, or after all: (..., n)."""
        return np.array([node.value for node in self.nodes])[self.apply(X, splits)]

    def describe(self, names: Sequence[str] | None = None) -> str:
        """An indented outline, with the given names for the features."""
        if names is None:
            names = [str(name) if self._schema.is_named else f"x{name}" for name in self._schema.names]
        if len(names) != self.features:
            raise ValueError(f"names must have one entry for each of the {self.features} features")
        lines, waiting = [], [(self.nodes[0], "all")]
        while waiting:
            node, condition = waiting.pop()
            line = f"{'  ' * node.depth}{condition}: {node.count} row{'s' * (node.count != 1)}"
            if node.left is None or node.feature is None:
                lines.append(f"{line}, value {node.value:.6g}")
                continue
            lines.append(f"{line}, gain {node.gain:.6g}")
            signs, limit = (
                (("in", "not in"), str(list(node.categories)))
                if node.categories is not None
                else (("<=", ">"), f"{node.threshold:.6g}")
            )
            waiting += [
                (self.nodes[node.left + side], f"{names[node.feature]} {signs[side]} {limit}")
                for side in (1, 0)
            ]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.describe()

    def _last_node(self, splits: int | None) -> int:
        return 2 * (len(self.splits) if splits is None else checks.whole("splits", splits, 0))


def fit_tree(
    X: ArrayLike,
    y: ArrayLike,
    depth: int | None = None,
    *,
    min_leaf: int = 1,
    sample_weight: ArrayLike | None = None,
) -> Tree:
    """Grow one tree on X (n, features) and y (n,). Without `depth` it grows until its leaves are pure."""
    schema, rows, targets, weight, origin = _one_data_set(X, y, sample_weight)
    data, first = prepare(rows[None], weight > 0, schema.category_counts, None), np.zeros(1, np.int64)
    rounding, features = rounding_of(targets, targets, origin, weight), np.arange(rows.shape[1])
    grower = Grower(
        data, first, tree_rules(depth, min_leaf), rounding, 0 * features, repeat(features[None]), 1
    )
    grower.grow(targets, None, weight)
    return Tree(grower.nodes, 0, schema, origin.item())


class Gains(NamedTuple):
    """Every allowed threshold of one feature, in rising order."""

    threshold: Floats
    gain: Floats
    left_count: Ints
    left_value: Floats
    right_value: Floats


def split_gains(
    X: ArrayLike, y: ArrayLike, *, min_leaf: int = 1, sample_weight: ArrayLike | None = None
) -> list[Gains]:
    """For each feature, the squared error that each threshold would remove from a node with these rows."""
    schema, rows, targets, weight, origin = _one_data_set(X, y, sample_weight)
    if schema.categories or np.isnan(rows).any():
        raise ValueError("X must hold numbers without gaps for split_gains, which lists thresholds")
    min_leaf, present, found = checks.whole("min_leaf", min_leaf, 1), weight[0] > 0, []
    for x in rows[present].T:
        order = x.argsort()
        G, H = ((column[0, present][order]).cumsum() for column in (targets * weight, weight))
        cut = np.flatnonzero(np.diff(x[order]))
        cut = cut[(cut + 1 >= min_leaf) & (len(x) - cut > min_leaf)]
        values = (origin.item() + side for side in (G[cut] / H[cut], (G[-1] - G[cut]) / (H[-1] - H[cut])))
        gains = gain.py_func(G[cut], H[cut], G[-1], H[-1], 0.0)  # type: ignore[attr-defined]
        found.append(Gains(midpoint(x[order[cut]], x[order[cut + 1]]), gains, cut + 1, *values))
    return found


def tree_rules(
    depth: int | None,
    min_leaf: int,
    leaves: int | None = None,
    l2: float = 0,
    min_gain: float = 0,
    min_curvature: float = 0,
) -> Rules:
    return Rules(
        depth=0 if depth is None else min(checks.whole("depth", depth, 1), 2**31),
        leaves=0 if leaves is None else min(checks.whole("leaves", leaves, 2), 2**31),
        min_leaf=min(checks.whole("min_leaf", min_leaf, 1), 2**31),
        features_per_split=0,
        l2=checks.penalty("l2", l2),
        min_gain=checks.penalty("min_gain", min_gain),
        min_curvature=checks.penalty("min_curvature", min_curvature),
    )


def rounding_of(gradient: Floats, y: Floats, origin: Floats, weight: Floats | None) -> Floats:
    """For each run, how far apart rounding alone can put two residuals of y, which is measured from `origin`.

    That is a few units in the true y's last digit, kept between two shares of its spread: above what many
    stages of arithmetic add, and far below signal. An outlier whose first gradient is clipped widens nothing.
    """
    largest = np.abs(gradient).max(axis=1, where=True if weight is None else weight > 0, initial=0)
    spread = np.maximum(largest, row_quantile(np.abs(y), 0.5, weight)[:, 0])
    return np.clip(4 * EPSILON * np.abs(origin[:, 0]), 64 * EPSILON * spread, 1e-9 * spread)


def _one_data_set(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Schema, Floats, Floats, Floats, Floats]:
    """The schema and the rows; then, each as one line, y less its median, the weights, and that median."""
    rows = (schema := schema_of(X)).read(X)
    targets, weight = checks.column("y", y, rows), checks.weights(sample_weight, rows)
    for name, batch in (
        ("X", rows.shape[:-2]),
        ("y", targets.shape[:-1]),
        ("sample_weight", weight.shape[:-1]),
    ):
        if batch:
            raise ValueError(f"{name} must be one data set, not a batch of shape {batch}")
    origin = row_quantile(targets[None], 0.5, weight[None])
    return schema, rows, targets - origin, weight[None].copy(), origin
