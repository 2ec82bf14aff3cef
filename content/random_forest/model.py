"""The forests that the figures share: one for each data set, depth and number of features per split."""

from collections.abc import Callable, Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray

import boosting
from boosting import datasets
from boosting.arrays import Floats
from builder import Choice, Grid
from content._shared import plane

NOISE, POINTS, TEST_POINTS, TREES = 0.16, 160, 1000, 100
SEED = 20
"""Of the forests' draws. With it the first tree is a typical one, which a claim checks."""

data = plane.data_choice(default="moons")
depth = Choice("depth", {1: "1", 3: "3", "full": "No limit"}, default="full")
features = Choice("features", [1, 2], label="Features per split")
grid = Grid(data, depth, features)


def draw(name: ArrayLike, seed: ArrayLike = 0) -> datasets.Data:
    return datasets.classification(name, NOISE, seed, POINTS, TEST_POINTS)


def grow(sample: datasets.Data, depth: int | str, features: int) -> boosting.Forest:
    limit = depth if isinstance(depth, int) else None
    return boosting.fit_forest(sample.X, sample.y, TREES, limit, features_per_split=features, seed=SEED)


def votes(forest: boosting.Forest, X: ArrayLike) -> NDArray[np.bool_]:
    """Whether each tree votes for class 1: (..., tree, point)."""
    return forest.tree_outputs(X) > 0.5


def disagreement(ballots: NDArray[np.bool_]) -> Floats:
    """The share of points on which two different trees differ, averaged over all pairs of trees."""
    trees, ayes = ballots.shape[-2], ballots.sum(axis=-2)
    return np.asarray((2 * ayes * (trees - ayes) / (trees * (trees - 1))).mean(axis=-1))


def leaf_boxes(forests: Sequence[boosting.Forest]) -> Floats:
    """Each leaf's left, bottom, right, top and vote: (data, forest, tree, leaf, 5), padded with NaN."""
    shape = (len(data), len(forests), TREES)
    leaves = {at: forests[at[1]][at[0]].tree(at[2]).leaves() for at in np.ndindex(shape)}
    boxes = np.full((*shape, max(map(len, leaves.values())), 5), np.nan)
    for at, nodes in leaves.items():
        boxes[at][: len(nodes)] = [(*node.lower, *node.upper, node.value > 0.5) for node in nodes]
    return boxes.clip(*datasets.SQUARE)


def trees_axis(last: int) -> alt.X:
    """A square-root axis, as the first trees matter most."""
    ticks = [tick for tick in (1, 5, 20, 50, 100, 150) if tick <= last]
    return (
        alt.X("count:Q", title="trees")
        .scale(type="sqrt", domain=[1, last], zero=False, nice=False)
        .axis(values=ticks)
    )


def error_axis() -> alt.Y:
    """Shallow trees can be wrong half the time, so they get a taller axis."""
    worst = np.max([tree_error, test_error, oob_error], axis=(0, 1, 3, 4))
    deep, shallow = (5 * int(np.ceil(error / 5)) for error in (worst[depth.index("full")], worst.max()))
    ceiling = alt.ExprRef(f"depth == 'full' ? {deep} : {shallow}")
    return alt.Y("error:Q", title="misclassified (%)").scale(domain=[0, ceiling], nice=False)


sample = draw(data.array)
forests = [[grow(sample, limit, count) for count in features.values] for limit in depth.values]


def by_forest(measure: Callable[[boosting.Forest], NDArray[Any]]) -> NDArray[Any]:
    """A measurement of every forest, with the grid's axes in front."""
    return np.moveaxis(np.array([[measure(forest) for forest in row] for row in forests]), 2, 0)


pixel_share = plane.true_to_points(
    by_forest(lambda forest: forest.staged_predict(plane.pixels(), vote=True).astype(np.float32)),
    sample.X,
    by_forest(lambda forest: forest.staged_predict(sample.X, vote=True)),
)
tree_error = 100 * by_forest(lambda forest: (votes(forest, sample.X_test) != sample.y_test[:, None]).mean(-1))
test_error = 100 * by_forest(lambda forest: forest.staged_error(sample.X_test, sample.y_test, vote=True))
oob_error = 100 * by_forest(lambda forest: forest.oob_error(vote=True))
points = plane.points_table(sample.X, sample.y, data)
