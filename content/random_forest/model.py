"""The forests that the figures share: one for each data set, depth and number of features per split."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import boosting
from boosting import datasets
from builder import Choice, Grid, Slider
from content._shared import plane

NOISE, POINTS, TEST_POINTS, TREES = 0.16, 160, 1000, 100
SEED = 13
"""Of the forests' draws. With it the first tree is a typical one, which a claim checks."""

data = plane.data_choice(default="moons")
depth = Choice("depth", {1: "1", 3: "3", "full": "No limit"}, default="full")
features = Choice("features", [1, 2], label="Features per split")
trees = Slider("trees", range(1, TREES + 1), default=25, play=True)
grid = Grid(data, depth, features)


def draw(name: ArrayLike, seed: ArrayLike = 0) -> datasets.Data:
    return datasets.classification(name, NOISE, seed, POINTS, TEST_POINTS)


def grow(sample: datasets.Data, depth: int | str, features: int) -> boosting.Forest:
    limit = depth if isinstance(depth, int) else None
    return boosting.fit_forest(sample.X, sample.y, TREES, limit, features_per_split=features, seed=SEED)


def votes(forest: boosting.Forest, X: ArrayLike) -> NDArray[np.bool_]:
    """Whether each tree votes for class 1: (..., tree, point)."""
    return forest.tree_outputs(X) > 0.5


sample = draw(data.array)
forests = {limit: {count: grow(sample, limit, count) for count in features.values} for limit in depth.values}


def by_forest(measure: Callable[[boosting.Forest], NDArray[Any]]) -> NDArray[Any]:
    """A measurement of every forest, with the grid's axes in front."""
    return np.moveaxis(np.array([[*map(measure, row.values())] for row in forests.values()]), 2, 0)


pixel_share = plane.true_to_points(
    by_forest(lambda forest: forest.staged_predict(plane.pixels(), vote=True).astype(np.float32)),
    sample.X,
    by_forest(lambda forest: forest.staged_predict(sample.X, vote=True)),
)
alone = by_forest(lambda forest: (votes(forest, sample.X_test) != sample.y_test[:, None]).mean(axis=-1))
together = by_forest(lambda forest: forest.staged_error(sample.X_test, sample.y_test, vote=True))
tree_error, test_error = grid.column(100 * alone, "row"), grid.column(100 * together, trees)
oob_error = grid.column(100 * by_forest(lambda forest: forest.oob_error(vote=True)), trees, precision=0.1)
points = plane.points_table(sample.X, sample.y, data)
