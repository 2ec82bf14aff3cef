"""The starting points, and the NumPy behind the fixed pictures and the numbers in the prose."""

import numpy as np

from boosting import Log, datasets, sigmoid
from boosting.arrays import Floats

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


def log_loss(scores: Floats, labels: Floats) -> Floats:
    """The mean over the last axis."""
    return np.asarray(Log().value(labels, scores).mean(axis=-1))


def descend(preset: str, features: str, size: float, steps: int) -> tuple[Floats, Floats]:
    """The weights and the points' scores after each step, without a penalty."""
    x, y = PRESETS[preset].T
    curved = [x * x, x * y, y * y] if features == "quadratic" else []
    design = np.column_stack([np.ones(COUNT), x, y, *curved])
    path = [np.zeros(design.shape[1])]
    for _ in range(steps):
        path.append(path[-1] + size * (LABELS - sigmoid(design @ path[-1])) @ design / COUNT)
    return np.array(path), path @ design.T


def accuracy(scores: Floats) -> float:
    """The share of a preset's points that are on their own side of the boundary."""
    return float(np.mean((scores > 0) == LABELS))
