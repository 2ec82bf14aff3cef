"""A fitted batch of boosting runs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, chunks
from .ensemble import Ensemble, Run
from .losses import Log, Loss, Squared, sigmoid


@dataclass(frozen=True)
class BoostedRun(Run):
    """F = origin + start + rate × (sum of the trees). The origin is added last, to spare the digits."""

    origin: float
    start: float
    rate: float
    loss: Loss

    def staged(self, outputs: Floats) -> Floats:
        """F − origin at every stage, from the trees' outputs."""
        F = np.empty((len(outputs) + 1, outputs.shape[1]))
        F[0] = self.start
        np.multiply(self.rate, outputs, out=F[1:])
        return F.cumsum(axis=0, out=F)

    def curve(self, X: Floats, y: Floats, weight: Floats, stages: int) -> Floats:
        """The mean loss at every stage."""
        y, weight = y - self.origin, weight / weight.sum()
        total = np.zeros(stages + 1)
        stand_ins, cell = self.cells(X)
        if cell is not None and isinstance(self.loss, Squared):
            # A cell's squared error is its spread around its own mean, plus the error of that mean.
            share = np.bincount(cell, weight, len(stand_ins))
            mean = np.bincount(cell, weight * y, len(stand_ins)) / np.where(share > 0, share, 1)
            total += (weight * self.loss.value(y, mean[cell])).sum()
            X, y, weight, cell = stand_ins, mean, share.astype(np.float64), None
        table = None if cell is None else self.evaluate(stand_ins, stages, self.staged)
        for rows in chunks(len(X), stages):
            if table is None or cell is None:
                F = self.staged(self.outputs(X[rows], stages))
            else:
                F = table.take(cell[rows], axis=1)
            total += np.einsum("si,i->s", self.loss.value(y[rows], F), weight[rows])
        return total * self.loss.report_scale


class Model(Ensemble[BoostedRun]):
    """What `fit` returns. Stage m is the start plus the first m trees.

    X is (n, features) for data that all runs share, or has leading axes that broadcast with `shape`.
    """

    def __init__(self, runs: Sequence[BoostedRun], shape: checks.Shape, features: int, stages: int) -> None:
        super().__init__(runs, shape, features, stages)
        self.stages = stages

    @property
    def start(self) -> Floats:
        """F₀ of each run."""
        return self._collect(lambda run: run.origin + run.start)

    @property
    def stages_kept(self) -> Ints:
        """How many trees each run has; fewer than `stages` after early stopping."""
        return self._collect(lambda run: len(run.roots))

    def predict(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """F at one stage, by default the last: (..., n). For the "log" loss, F is the log-odds."""
        trees = self._count("stage", stage, 0)
        return self._each(lambda run, X: run.evaluate(X, trees, lambda h: run.staged(h)[-1] + run.origin), X)

    def staged_predict(self, X: ArrayLike) -> Floats:
        """F at every stage from 0: (..., stages + 1, n)."""
        return self._each(
            lambda run, X: run.evaluate(X, self.stages, lambda h: run.staged(h) + run.origin), X
        )

    def staged_loss(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Floats:
        """The mean loss at every stage from 0: (..., stages + 1). For "squared" it is the MSE."""
        X = checks.table(X, self.features)
        self.runs[0].loss.check("y", checks.column("y", y, X))
        weight = checks.weights(sample_weight, X)
        return self._each(lambda run, X, y, w: run.curve(X, y, w, self.stages), X, y=y, sample_weight=weight)

    def probability(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """The probability of class 1 at one stage: (..., n)."""
        self._require_log()
        return sigmoid(self.predict(X, stage))

    def staged_probability(self, X: ArrayLike) -> Floats:
        """The probability of class 1 at every stage from 0: (..., stages + 1, n)."""
        self._require_log()
        return self._each(lambda run, X: run.evaluate(X, self.stages, lambda h: sigmoid(run.staged(h))), X)

    def _require_log(self) -> None:
        if not isinstance(self.runs[0].loss, Log):
            raise ValueError('only a model fitted with loss="log" gives probabilities')
