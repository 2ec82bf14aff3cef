"""The playground's controls and starting points, and the NumPy behind the fixed pictures."""

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats
from builder import Choice, Slider

DOMAINS = {"x": [-2, 4], "y": [-2, 6], "slope": [-3, 3], "intercept": [-3, 5]}
CLOSE = 0.01
"""Descent has arrived once its error is this near the least."""

data = Choice("data", {"rising": "Rising", "outlier": "Outlier", "lever": "Lone point", "curve": "Curve"})
step = Slider("step", range(61), default=4, play=True)
size = Slider("size", np.arange(1, 51) / 100, default=0.21, label="Step size")
slope = Slider("slope", np.arange(-30, 31) / 10, default=-2.5, label="Start slope")
intercept = Slider("intercept", np.arange(-15, 26) / 5, default=3.8, label="Start intercept")
CONTROLS = [data, step, size, slope, intercept]


def _presets() -> dict[str, Floats]:
    draw = np.random.default_rng(3)
    x = np.linspace(-1.2, 3.6, 14) + draw.uniform(-0.12, 0.12, 14)
    noise = draw.normal(0, 0.45, 14).clip(-0.9, 0.9)
    rising = 0.8 * x + 1 + noise
    shapes = {
        "rising": (x, rising),
        "outlier": (x, np.append(rising[:-1], -1.5)),
        "lever": (np.append(x[:-1] / 4 - 1.45, 3.5), np.append(1.5 + noise[:-1], 5)),
        "curve": (x, 0.8 * (x - x.mean()) ** 2 + noise / 3),
    }
    return {name: np.column_stack(shape).round(2) for name, shape in shapes.items()}


PRESETS = _presets()
SAMPLE, START = PRESETS[str(data.default)], np.array([slope.default, intercept.default])
"""The opening points, and the slope and intercept from which descent starts."""


def design(points: Floats) -> Floats:
    """The matrix that turns a line, (slope, intercept), into predictions."""
    return np.vander(points[:, 0], 2)


def best_line(points: Floats) -> Floats:
    return np.linalg.lstsq(design(points), points[:, 1])[0].astype(float)


def error(points: Floats, lines: ArrayLike) -> Floats:
    """The mean squared error of each line."""
    return np.asarray(np.mean((np.asarray(lines) @ design(points).T - points[:, 1]) ** 2, axis=-1))


def r_squared(points: Floats) -> float:
    return float(1 - error(points, best_line(points)) / points[:, 1].var())


def size_limit(points: Floats) -> float:
    """Descent settles with any smaller step size."""
    return float(len(points) / np.linalg.norm(design(points), 2) ** 2)


def descend(points: Floats, start: ArrayLike, size: ArrayLike, steps: int) -> Floats:
    """The line after each step, for each step size: (*size, steps + 1, 2)."""
    X, size = design(points), np.asarray(size)[..., None]
    path = [np.asarray(start) + 0.0 * size]
    for _ in range(steps):
        path.append(path[-1] - size * 2 * (path[-1] @ X.T - points[:, 1]) @ X / len(X))
    return np.stack(path, axis=-2)
