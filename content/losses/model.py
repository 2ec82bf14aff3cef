"""The four losses, the controls that figures share, and a sine with one wrong point."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting import datasets
from boosting.arrays import Floats
from builder import Choice, Slider

DELTA, Q = 0.3, 0.9
LOSSES: dict[str, boosting.Loss] = {
    "squared": boosting.Squared(),
    "absolute": boosting.Absolute(),
    "huber": boosting.Huber(DELTA),
    "quantile": boosting.Quantile(Q),
}
RATE, DEPTH, NOISE, STAGES = 0.1, 2, 0.2, 100
HOME = (7 / 12, -0.5)
"""A place on the sine. The training point nearest to it becomes the outlier."""

loss = Choice("loss", {name: name.title() for name in LOSSES} | {"quantile": f"Quantile {Q}"})
rate = Slider("rate", np.arange(1, 11) / 10, default=0.3, label="Learning rate")
height = Slider("outlier", np.arange(HOME[1], 4.01, 0.25), default=3, label="Outlier’s height")


class Spoiled(NamedTuple):
    """Training data with one point moved."""

    X: Floats
    y: Floats
    outlier_x: Floats


def spoiled_sine(height: ArrayLike, seed: ArrayLike) -> Spoiled:
    """A noisy sine with one point's y set to `height`. Heights and seeds broadcast."""
    X, y, _, _ = datasets.regression("sine", NOISE, seed, n_test=1)
    distance = np.abs(X[..., 0] - HOME[0])
    moved = distance == distance.min(axis=-1, keepdims=True)
    return Spoiled(X, np.where(moved, np.asarray(height)[..., None], y), (X[..., 0] * moved).sum(axis=-1))


def fit_each_loss(X: Floats, y: Floats, stages: int, rate: ArrayLike = RATE) -> list[boosting.Model]:
    """One model for each of LOSSES."""
    return [boosting.fit(X, y, rate, DEPTH, stages, loss=loss) for loss in LOSSES.values()]


data = spoiled_sine(height.array, seed=0)
models = fit_each_loss(data.X, data.y, STAGES)
x = data.X[:, 0]
is_outlier = x == data.outlier_x
