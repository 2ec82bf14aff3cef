"""A single regression tree, and the gains that it chooses among.

On labels 0 and 1 it is a classification tree: a value is the share of class 1, and a gain is half the fall in
rows × Gini impurity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, rounding_of
from .grower import Grower
from .losses import row_quantile
from .nodes import Trees
from .splits import Cuts, midpoint
from .tree import Tree


class Gains(NamedTuple):
    """Every allowed threshold of one feature, in rising order."""

    threshold: Floats
    gain: Floats
    left_count: Ints
    left_value: Floats
    right_value: Floats


def fit_tree(
    X: ArrayLike,
    y: ArrayLike,
    depth: int | None = None,
    *,
    min_leaf: int = 1,
    sample_weight: ArrayLike | None = None,
) -> Tree:
    """Grow one tree on X (n, features) and y (n,). Without `depth` it grows until its leaves are pure."""
    X, y, weight = one_data_set(X, y, sample_weight)
    depth = len(X) if depth is None else checks.whole("depth", depth, 1)
    return Tree(grow_trees(X, y, weight, depth, checks.whole("min_leaf", min_leaf, 1)), 0, X.shape[1])


def split_gains(
    X: ArrayLike, y: ArrayLike, *, min_leaf: int = 1, sample_weight: ArrayLike | None = None
) -> list[Gains]:
    """For each feature, the squared error that each threshold would remove from a node with these rows."""
    X, y, weight = one_data_set(X, y, sample_weight)
    min_leaf = checks.whole("min_leaf", min_leaf, 1)
    origin = row_quantile(y, 0.5, weight[0]).item()
    lineup, root = Grower(X[None], 1, min_leaf, np.zeros(1)).roots(y[None] - origin, weight)
    root = root.with_at_least(2 * min_leaf)
    cuts = Cuts(root.first, root.count, min_leaf)
    scores, every_allowed = lineup.scores(root, cuts)
    found = []
    for index, score in enumerate(scores):
        allowed = slice(None) if every_allowed is None else every_allowed[index]
        cut = cuts.column[allowed]
        total, left = lineup.sums(index, root.first, cut)
        found.append(
            Gains(
                threshold=midpoint(*lineup.neighbours(index, cut)),
                gain=lineup.targets.true_gain(score[allowed] * root.weight, root.run),
                left_count=cut,
                left_value=origin + total / left * lineup.targets.unit,
                right_value=origin + (root.total - total) / (root.weight - left) * lineup.targets.unit,
            )
        )
    return found


def grow_trees(
    X: Floats,
    y: Floats,
    weights: Floats,
    depth: int,
    min_leaf: int,
    draw: tuple[int, np.random.Generator] | None = None,
) -> Trees:
    """One tree on the same data for each line of `weights`, shaped (trees, n)."""
    origin = row_quantile(y, 0.5, weights.max(axis=0))
    ys = np.broadcast_to(y, weights.shape)
    rounding = rounding_of(ys, origin[None], weights)
    grower = Grower(X[None], depth, min_leaf, rounding, draw)
    trees, _ = grower.divide(ys - origin, weights)
    trees.value[:] += origin
    return trees


def one_data_set(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Floats, Floats, Floats]:
    X = checks.table(X)
    y, weight = checks.column("y", y, X), checks.weights(sample_weight, X)
    for name, batch in (("X", X.shape[:-2]), ("y", y.shape[:-1]), ("sample_weight", weight.shape[:-1])):
        if batch:
            raise ValueError(f"{name} must be one data set, not a batch of shape {batch}")
    return X, y, weight[None]
