"""The controls that the figures share, and a tree for each combination of them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boosting import datasets
from builder import Choice, Grid, Readout, Slider
from content._shared import plane, style

from .model import Growth

POINTS, TEST_POINTS, MOST_SPLITS = 120, 1000, 32
FEATURES = ("x₁", "x₂")

data = plane.data_choice()
noise = Slider("noise", [0.05, 0.15, 0.25], default=0.15)
min_leaf = Choice("min_leaf", [1, 5, 10, 20], label="Fewest points in a leaf")
splits = Slider("splits", range(MOST_SPLITS + 1), default=5, play=True)

grid = Grid(data, noise, min_leaf)
samples = datasets.classification(data.array[:, None], noise.array, seed=0, n=POINTS, n_test=TEST_POINTS)
runs: list[tuple[Growth, datasets.Data]] = []
for at in np.ndindex(len(data), len(noise)):
    sample = datasets.Data(*(part[at] for part in samples))
    runs += [(Growth(sample.X, sample.y, fewest, MOST_SPLITS), sample) for fewest in min_leaf.values]

points = plane.points_table(samples.X, samples.y, data, noise)


def each(read: Callable[[Growth, datasets.Data], ArrayLike]) -> NDArray[Any]:
    """Stack what `read` finds for each tree and its data, with the grid's axes in front."""
    found = np.array([read(*run) for run in runs])
    return found.reshape(grid.shape + found.shape[1:])


def of_nodes(name: str) -> NDArray[Any]:
    """One of Growth's arrays for every tree."""
    return each(lambda growth, _: getattr(growth, name))


def at_nodes(array: NDArray[Any], nodes: NDArray[Any]) -> NDArray[Any]:
    """Look up an array (*grid, node) at node numbers (*grid, ...)."""
    return np.take_along_axis(array, nodes.reshape(*grid.shape, -1), axis=-1).reshape(nodes.shape)


def question(feature: int, threshold: float) -> str:
    return f"{FEATURES[feature]} ≤ {threshold:z.2f}".replace("-", "−")


questions = np.vectorize(question)(of_nodes("feature"), of_nodes("threshold"))
dots, triangles, leaf, made = map(of_nodes, ("dots", "triangles", "leaf", "splits"))
fully_grown = made == made[..., -1:]
train = each(lambda growth, sample: growth.accuracy(sample.X, sample.y))
test = each(lambda growth, sample: growth.accuracy(sample.X_test, sample.y_test))

SCORES = [
    Readout(
        "status", grid.column(np.where(fully_grown, "fully grown", "growing"), splits), label="The tree is"
    ),
    Readout("leaves", grid.column(made + 1, splits)),
    *(
        Readout(name, grid.column(100 * share, splits, precision=0.1), label=label, unit="%", color=hue)
        for name, label, share, hue in (
            ("train-accuracy", "Training accuracy", train, style.TRAIN),
            ("test-accuracy", "Test accuracy", test, style.TEST),
        )
    ),
]
