"""The explorer's controls, and a boosting run for each combination of them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting import datasets
from boosting.arrays import Floats
from builder import Choice, Grid, Slider
from content._shared import plane

NOISE, SEED, POINTS, TEST_POINTS, MIN_LEAF, LAST = 0.13, 0, 160, 1000, 6, 60

data = plane.data_choice(default="spiral")
depth = Choice("depth", [1, 2, 4], default=4)
rate = Choice("rate", [0.1, 0.3, 0.5], default=0.3, label="Learning rate")
subsample = Choice("subsample", {0.5: "50%", 1: "100%"}, default=1)
stage = Slider("stage", range(LAST + 1), default=12, play=True)
grid = Grid(data, depth, rate, subsample)


def draw(name: ArrayLike) -> datasets.Data:
    return datasets.classification(name, NOISE, SEED, POINTS, TEST_POINTS)


def sigmoid(F: ArrayLike) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, np.negative(F))))


sample, batch = draw(data.array), draw(data.array[:, None, None])
fit = partial(boosting.fit, batch.X, batch.y, stages=LAST, loss="log", min_leaf=MIN_LEAF)
models = {each: fit(rate.array[:, None], each, subsample=subsample.array) for each in depth.values}


def by_run(measure: Callable[[boosting.Model], Floats]) -> Floats:
    """A measurement of every run, with the grid's axes in front."""
    return np.stack([measure(each) for each in models.values()], axis=1)


def one_run(name: str, depth: int) -> boosting.Model:
    """A run at the opening learning rate and subsample."""
    return models[depth][data.index(name), rate.opening, subsample.opening]


at_points = by_run(lambda run: run.staged_probability(batch.X))
probability = plane.true_to_points(
    by_run(lambda run: run.staged_probability(plane.pixels()).astype(np.float32)), sample.X, at_points
)
residual = batch.y[:, None, ..., None, :] - at_points
train_loss = grid.column(by_run(lambda run: run.staged_loss(batch.X, batch.y)), stage)
test_loss = grid.column(by_run(lambda run: run.staged_loss(batch.X_test, batch.y_test)), stage)
right = by_run(lambda run: ((run.staged_predict(batch.X_test) > 0) == batch.y_test[..., None, :]).mean(-1))
accuracy = grid.column(100 * right, stage, precision=0.1)
