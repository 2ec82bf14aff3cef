"""The boosting runs that the figures share, and the two relatives of the method."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting import datasets
from boosting.arrays import Floats
from boosting.leaves import Leaves
from boosting.losses import sigmoid

NOISE, SEED, POINTS, TEST_POINTS = 0.13, 0, 160, 1000
MIN_LEAF = 6


def sample(name: ArrayLike) -> datasets.Data:
    return datasets.classification(name, NOISE, SEED, POINTS, TEST_POINTS)


def fit(
    data: datasets.Data, rate: ArrayLike, depth: int, stages: int, subsample: ArrayLike = 1
) -> boosting.Model:
    return boosting.fit(data.X, data.y, rate, depth, stages, "log", min_leaf=MIN_LEAF, subsample=subsample)


def staged_accuracy(model: boosting.Model, X: Floats, y: Floats) -> Floats:
    """The percentage of points on the right side of F = 0, at every stage."""
    return np.asarray(100 * ((model.staged_predict(X) > 0) == y[..., None, :]).mean(axis=-1))


@dataclass(frozen=True)
class Damped(boosting.Log):
    """Log loss with XGBoost's leaf value, in which λ is added to the curvature."""

    penalty: float

    def leaf_values(self, y: Floats, F: Floats, leaves: Leaves) -> Floats:
        bend = np.broadcast_to(curvature(F), y.shape)
        return leaves.sum(self.negative_gradient(y, F)) / (leaves.sum(bend) + self.penalty)


def curvature(F: Floats) -> Floats:
    """The second derivative of the log loss: p (1 − p)."""
    return sigmoid(F) * sigmoid(-F)


def log_pull(margin: Floats) -> Floats:
    """The size of the log loss's gradient, relative to that of a point on the boundary."""
    return 2 * sigmoid(-margin)


def adaboost_pull(margin: Floats) -> Floats:
    """AdaBoost's weight, relative to that of a point on the boundary. The margin is in log-odds."""
    return np.exp(-margin / 2)
