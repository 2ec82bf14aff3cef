"""The starting points, and the NumPy that draws the pictures in which nothing is the reader's own."""

import numpy as np

from boosting import Log, datasets, sigmoid
from boosting.arrays import Floats

TERMS = {"linear": ["", "x₁", "x₂"], "quadratic": ["", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²"]}
_RECIPES = {
    "overlap": ("blobs", 0.3),
    "apart": ("blobs", 0.0),
    "moons": ("moons", 0.1),
    "circles": ("circles", 0.07),
    "xor": ("xor", 0.04),
}
COUNT = 100
LABELS = np.resize([0.0, 1.0], COUNT)
PRESETS = {
    name: datasets.classification(pattern, noise, seed=1, n=COUNT, n_test=1).X.round(2)
    for name, (pattern, noise) in _RECIPES.items()
}


def features(X: Floats, kind: str) -> Floats:
    x, y = X.T
    return np.column_stack([np.ones(len(X)), x, y, x * x, x * y, y * y][: len(TERMS[kind])])


def log_loss(scores: Floats, labels: Floats) -> Floats:
    """The mean over the last axis."""
    return np.asarray(Log().value(labels, scores).mean(axis=-1))


def descend(design: Floats, size: float, steps: int) -> Floats:
    """The weights after each step on a preset, without a penalty: (steps + 1, terms)."""
    path = [np.zeros(design.shape[1])]
    for _ in range(steps):
        path.append(path[-1] + size * (LABELS - sigmoid(design @ path[-1])) @ design / COUNT)
    return np.array(path)


def accuracy(scores: Floats) -> float:
    """The share of a preset's points that are on their own side of the boundary."""
    return float(np.mean((scores > 0) == LABELS))
