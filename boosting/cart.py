"""A single regression tree, and the gains that it chooses among.

On labels 0 and 1 it is a classification tree: a value is the share of class 1, and a gain is half the fall in
rows × Gini impurity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, rounding_of
from .cuts import PackedCuts
from .grower import Grower
from .losses import row_quantile
from .splits import Splits, midpoint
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
    min_leaf = checks.whole("min_leaf", min_leaf, 1)
    origin = row_quantile(y[None], 0.5, weight)
    grower = Grower(X[None], depth, min_leaf, rounding_of(y[None], origin, weight))
    trees = grower.divide(*grower.roots(y - origin, weight)).trees()
    trees.value[:] += origin.item()
    return Tree(trees, 0, X.shape[1])


def split_gains(
    X: ArrayLike, y: ArrayLike, *, min_leaf: int = 1, sample_weight: ArrayLike | None = None
) -> list[Gains]:
    """For each feature, the squared error that each threshold would remove from a node with these rows."""
    X, y, weight = one_data_set(X, y, sample_weight)
    min_leaf = checks.whole("min_leaf", min_leaf, 1)
    origin = row_quantile(y, 0.5, weight[0]).item()
    lineup, root = Grower(X[None], 1, min_leaf, np.zeros(1)).roots(y[None] - origin, weight)
    cuts = PackedCuts(root.count, min(min_leaf, lineup.width // 2 + 1))  # that many are too many already
    splits, targets, x = Splits(lineup, root, cuts), lineup.targets, lineup.read(lineup.features.rising)
    assert splits.allowed is not None and splits.weight is not None
    found = []
    for line, allowed in enumerate(np.broadcast_to(splits.allowed, splits.score.shape)):
        cut = allowed.nonzero()[0]
        total, left = splits.total[line, cut], splits.weight[line, cut]
        found.append(
            Gains(
                threshold=midpoint(x[line, cut], x[line, cut + 1]),
                gain=targets.true_gain(splits.score[line, cut] * root.weight, root.run),
                left_count=cut + 1,
                left_value=origin + total / left * targets.unit,
                right_value=origin + (root.total - total) / (root.weight - left) * targets.unit,
            )
        )
    return found


def one_data_set(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Floats, Floats, Floats]:
    X = checks.table(X)
    y, weight = checks.column("y", y, X), checks.weights(sample_weight, X)
    for name, batch in (("X", X.shape[:-2]), ("y", y.shape[:-1]), ("sample_weight", weight.shape[:-1])):
        if batch:
            raise ValueError(f"{name} must be one data set, not a batch of shape {batch}")
    return X, y, weight[None]
