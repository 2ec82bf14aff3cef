"""The experiments of the chapter on losses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting import datasets
from boosting.arrays import Floats

DELTA, Q = 0.3, 0.9
LOSSES: dict[str, boosting.Loss] = {
    "squared": boosting.Squared(),
    "absolute": boosting.Absolute(),
    "huber": boosting.Huber(DELTA),
    "quantile": boosting.Quantile(Q),
}
RATE, DEPTH, NOISE = 0.1, 2, 0.2
HOME = (7 / 12, -0.5)
"""A place on the sine. The training point nearest to it becomes the outlier."""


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


def pull(models: list[boosting.Model], data: Spoiled) -> Floats:
    """The prediction at the outlier, less that for the first height: (loss, height, ..., stage)."""
    at_outlier = np.stack([each.staged_predict(data.outlier_x[..., None, None])[..., 0] for each in models])
    return np.asarray(at_outlier - at_outlier[:, :1])


def descend(loss: boosting.Loss, y: Floats, rate: Floats, stages: int) -> Floats:
    """Plain gradient descent on the predictions, from zero: (rate, stage, point)."""
    path = [np.zeros((len(rate), len(y)))]
    for _ in range(stages):
        path.append(path[-1] + rate[:, None] * loss.negative_gradient(y, path[-1]))
    return np.stack(path, axis=1)


def contours(loss: boosting.Loss, y: Floats, through: Floats, corners: int = 48) -> Floats:
    """Closed curves of equal loss for two predictions, one through each given pair: (curve, corner, 2)."""
    angle = np.linspace(0, 2 * np.pi, corners + 1)
    ray = np.stack([np.cos(angle), np.sin(angle)], axis=-1)
    level = loss.value(y, through).sum(axis=-1)[:, None]
    # The loss only rises along a ray from the targets, so halving finds where it crosses a level.
    radius = np.zeros((len(through), corners + 1))
    for stride in 2.0 ** np.arange(6, -16, -1):
        radius += stride * (loss.value(y, y + (radius + stride)[..., None] * ray).sum(axis=-1) <= level)
    return np.asarray(y + radius[..., None] * ray)


def widening_sine(seed: int, n: int) -> tuple[Floats, Floats]:
    """X and y for a sine whose noise grows from left to right."""
    random = np.random.default_rng(seed)
    x = random.random(n)
    return x[:, None], datasets.sine(x) + (0.1 + 0.6 * x) * random.standard_normal(n)


def fit_band(X: Floats, y: Floats, share: float, stages: int, min_leaf: int) -> list[boosting.Model]:
    """Models for the lower and upper edges of a band that should hold this share of the points."""
    edges = (boosting.Quantile((1 - share) / 2), boosting.Quantile((1 + share) / 2))
    return [boosting.fit(X, y, RATE, DEPTH, stages, loss=edge, min_leaf=min_leaf) for edge in edges]


def inside(band: list[boosting.Model], X: Floats, y: Floats) -> np.typing.NDArray[np.bool_]:
    """Whether each point is in the band: (..., stage, point)."""
    low, high = (edge.staged_predict(X) for edge in band)
    return (low <= y[..., None, :]) & (y[..., None, :] <= high)
