"""Fits a booster for every combination of the explorer's settings."""

import numpy as np

import boosting
from boosting import datasets
from boosting.arrays import Floats, Ints
from builder import Choice, Grid, Slider
from content._shared import charts

PRECISION = 0.0001
NUDGE = 1e-7
"""On the clean step, errors settle on exact halves such as 0.01445. This rounds them up in any library."""


def shown(errors: Floats) -> Floats:
    """Errors as the readouts give them."""
    return charts.shown(errors + NUDGE, PRECISION)


def best_stage(errors: Floats) -> Ints:
    """The first stage that shows the lowest error. Further digits of a settled curve vary by library."""
    return np.asarray(shown(errors).argmin(axis=-1))


class Runs:
    """Arrays whose first axes are target, rate, depth, noise and seed. The data lacks rate and depth."""

    def __init__(
        self, target: Choice, rate: Choice, depth: Choice, noise: Choice, seed: Choice, stage: Slider
    ) -> None:
        self.target, self.rate, self.depth, self.noise, self.seed = target, rate, depth, noise, seed
        self.stage = stage
        self.grid = Grid(target, rate, depth, noise, seed)
        self.data = datasets.regression(target.array[:, None, None], noise.array[:, None], seed.array)
        X, y, X_test, y_test = (part[:, None] for part in self.data)

        # A staircase is flat around each training point, so its heights there describe it whole.
        # The last point comes twice, to close the line.
        self.steps = np.append(np.arange(y.shape[-1]), y.shape[-1] - 1)
        curves = (*self.grid.shape, len(stage))
        self.train, self.test = np.empty(curves), np.empty(curves)
        self.ensemble = np.empty((*curves, len(self.steps)), np.float32)
        self.next_tree = np.empty_like(self.ensemble)
        for position, levels in enumerate(depth.values):
            # One tree more than the last stage, which has a next tree to show too.
            model = boosting.fit(X, y, rate.array[:, None, None], levels, stages=len(stage))
            self.train[:, :, position] = model.staged_loss(X, y)[..., :-1]
            self.test[:, :, position] = model.staged_loss(X_test, y_test)[..., :-1]
            self.ensemble[:, :, position] = model.staged_predict(X[..., self.steps, :])[..., :-1, :]
            self.next_tree[:, :, position] = model.tree_outputs(X[..., self.steps, :])

        self.lowest = self.test.min(axis=-1)
        self.best = best_stage(self.test)

    @property
    def opening_data(self) -> datasets.Data:
        """The points that the explorer opens on."""
        at = (self.target.opening, self.noise.opening, self.seed.opening)
        return datasets.Data(*(part[at] for part in self.data))
