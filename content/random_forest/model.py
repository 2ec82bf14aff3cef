"""The forests that the figures share: one for each data set, depth and number of features per split."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import boosting
from boosting import datasets
from builder import Choice, Grid
from content._shared import plane

NOISE, POINTS, TEST_POINTS, TREES = 0.16, 160, 1000, 100

data = plane.data_choice(default="moons")
depth = Choice("depth", {1: "1", 3: "3", "full": "No limit"}, default="full")
features = Choice("features", [1, 2], label="Features per split")
grid = Grid(data, depth, features)


def draw(name: ArrayLike, seed: ArrayLike = 0) -> datasets.Data:
    return datasets.classification(name, NOISE, seed, POINTS, TEST_POINTS)


def grow(sample: datasets.Data, depth: int | str, features: int) -> boosting.Forest:
    limit = depth if isinstance(depth, int) else None
    return boosting.fit_forest(sample.X, sample.y, TREES, limit, features_per_split=features, seed=2)


def votes(forest: boosting.Forest, X: ArrayLike) -> NDArray[np.bool_]:
    """Whether each tree votes for class 1: (..., tree, point)."""
    return forest.tree_outputs(X) > 0.5


def disagreement(ballots: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The share of points on which two different trees differ, averaged over all pairs of trees."""
    trees, ayes = ballots.shape[-2], ballots.sum(axis=-2)
    return np.asarray((2 * ayes * (trees - ayes) / (trees * (trees - 1))).mean(axis=-1))


sample = draw(data.array)
forests = [[grow(sample, limit, count) for count in features.values] for limit in depth.values]


def by_forest(measure: Callable[[boosting.Forest], NDArray[Any]]) -> NDArray[Any]:
    """A measurement of every forest, with the grid's axes in front."""
    return np.moveaxis(np.array([[measure(forest) for forest in row] for row in forests]), 2, 0)


pixel_votes = by_forest(lambda forest: votes(forest, plane.pixels()))
pixel_share = (
    pixel_votes.cumsum(axis=-2, dtype=np.float32) / np.arange(1, TREES + 1, dtype=np.float32)[:, None]
)
tree_error = 100 * by_forest(lambda forest: (votes(forest, sample.X_test) != sample.y_test[:, None]).mean(-1))
test_error = 100 * by_forest(lambda forest: forest.staged_error(sample.X_test, sample.y_test, vote=True))
oob_error = 100 * by_forest(lambda forest: forest.oob_error(vote=True))
points = plane.points_table(sample.X, sample.y, data)
