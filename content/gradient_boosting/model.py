"""Fits a booster for every combination of the explorer's settings."""

from collections.abc import Callable, Mapping

import numpy as np

import boosting
from boosting import datasets
from builder import Choice, Column, Grid, Slider

PRECISION = 0.0001
NUDGE = 1e-7
"""On the clean step, errors settle on exact halves such as 0.01445. This rounds them up in any library."""


def shown(errors: Column) -> Column:
    """Errors as the readouts give them."""
    return (errors + NUDGE).rounded(PRECISION)


def best_stage(errors: Column) -> Column:
    """The first stage that shows the lowest error. Further digits of a settled curve vary by library."""
    return shown(errors).reduce(np.argmin, "stage")


class Runs:
    """Errors are columns over the grid. The arrays of `data` start with the axes target, noise and seed."""

    def __init__(
        self, target: Choice, rate: Choice, depth: Choice, noise: Choice, seed: Choice, stage: Slider,
        curves: Mapping[str, Callable[..., np.ndarray]],
    ) -> None:  # fmt: skip
        self.target, self.rate, self.depth, self.noise, self.seed = target, rate, depth, noise, seed
        self.stage, self.last = stage, stage.values[-1]
        self.grid = Grid(target, rate, depth, noise, seed)
        self.curves, names = curves, target.array[:, None, None]
        # Claims about particular runs speak of these alone, so that an added target cannot break them.
        self.built_in = np.isin(self.grid[target], list(datasets.CURVES))
        self.data = datasets.regression(names, noise.array[:, None], seed.array, curves=curves)
        X, y, X_test, y_test = (part[:, None] for part in self.data)

        # A staircase is flat around each training point, so its heights there describe it whole.
        # The last point comes twice, to close the line.
        self.steps = np.append(np.arange(y.shape[-1]), y.shape[-1] - 1)
        train, test = np.empty((2, *self.grid.shape, len(stage)))
        self.ensemble, self.next_tree = np.empty((2, *train.shape, len(self.steps)), np.float32)
        for position, levels in enumerate(depth.values):
            # One tree more than the last stage, which has a next tree to show too.
            model = boosting.fit(X, y, rate.array[:, None, None], levels, stages=len(stage))
            train[:, :, position] = model.staged_loss(X, y)[..., :-1]
            test[:, :, position] = model.staged_loss(X_test, y_test)[..., :-1]
            self.ensemble[:, :, position] = model.staged_predict(X[..., self.steps, :])[..., :-1, :]
            self.next_tree[:, :, position] = model.tree_outputs(X[..., self.steps, :])

        self.train, self.test = self.grid.column(train, stage), self.grid.column(test, stage)
        self.lowest, self.best = self.test.reduce(np.min, stage), best_stage(self.test)
