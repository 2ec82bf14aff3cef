"""Fits a booster for every combination of the explorer's settings."""

import numpy as np

import boosting
from boosting import datasets
from builder import Choice, Grid, Slider

TIE = 1e-8
"""Of stages whose errors are this close, the first is best. On a settled curve, rounding would decide."""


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
        self.best = (self.test <= self.lowest[..., None] + TIE).argmax(axis=-1)

    @property
    def opening_data(self) -> datasets.Data:
        """The points that the explorer opens on."""
        at = (self.target.opening, self.noise.opening, self.seed.opening)
        return datasets.Data(*(part[at] for part in self.data))
