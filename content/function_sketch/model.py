"""The grid, the controls, and sketches to start from."""

import numpy as np

from boosting.arrays import Floats
from builder import Choice, Slider

from .families import PRICE

VIEW = {"x": [-6, 6], "y": [-4, 4]}
X = np.linspace(-5, 5, 161)
PERCENTS = {percent: f"{percent}%" for percent in range(0, 62, 2)}
price = Slider("price", PERCENTS, default=round(100 * PRICE), label="Price of a parameter")


def shaky(curve: Floats, seed: int, size: float = 0.05) -> Floats:
    """The curve with a slow drift added, as a hand would draw it."""
    rng = np.random.default_rng(seed)
    waves = np.sin(np.outer(X, np.geomspace(0.8, 9, 8)) + rng.uniform(0, 2 * np.pi, 8))
    return np.asarray(curve + size * waves.sum(axis=1) / 2).round(2)


EXAMPLES = {
    "Spring": shaky(1.3 * np.exp(-0.2 * X) * np.sin(2.5 * X), seed=7, size=0.08),
    "Slope": shaky(0.5 * X + 0.5, seed=2, size=0.09),
    "Hill": shaky(5 * np.exp(-0.3 * (X - 1) ** 2) - 2, seed=3),
    "Chain": shaky(1.2 * np.cosh(0.42 * X) - 3.5, seed=4),
    "Zigzag": shaky(1.4 * np.arcsin(np.sin(1.5 * X)), seed=5),
}
PLACES = 5
example = Choice("example", list(EXAMPLES), label="Start from")
overlay = Choice("overlay", range(1, PLACES + 1), label="Overlay match")
