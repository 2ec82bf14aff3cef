"""A fitted batch of boosting runs."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import checks
from .arrays import Floats, Ints
from .ensemble import Ensemble, Sums
from .explain import shap_values
from .losses import Log, Loss, Softmax, sigmoid
from .tables import Schema, class_numbers
from .trees.prediction import LAST, STAGED
from .trees.staircase import staircase_errors

_NUMBERS_AT_ONCE = 500_000


class Fitted(NamedTuple):
    """A chunk of runs. F is `origin` plus the sum; the origin is added last, to spare the digits."""

    sums: Sums
    origin: Floats
    losses: list[Loss]
    """Each run's, with nothing left to adapt."""


class Model(Ensemble):
    """What `fit` returns. Stage m is the start plus the first m trees.

    X is (n, features) for data that all runs share, or has leading axes that broadcast with `shape`.
    `steps` is each run's one feature, sorted; it has a NaN unless the run is a staircase on those rows.
    """

    def __init__(
        self,
        parts: Sequence[Fitted],
        shape: checks.Shape,
        schema: Schema,
        stages: int,
        classes: NDArray[Any] | None,
        steps: Floats | None,
    ) -> None:
        self._losses = [loss for part in parts for loss in part.losses]
        lines = self._losses[0].classes if isinstance(self._losses[0], Softmax) else 1
        super().__init__([part.sums for part in parts], shape, schema, stages, lines)
        self._origin = np.concatenate([part.origin for part in parts])[::lines]
        self.stages, self.classes, self._steps = stages, classes, steps

    @property
    def start(self) -> Floats:
        """F₀ of each run."""
        return np.asarray(self._predict(np.zeros((1, self.features)), 0).take(0, axis=len(self.shape)))[()]

    @property
    def stages_kept(self) -> Ints:
        """How many trees each run has; fewer than `stages` after early stopping."""
        kept = np.concatenate([(part.roots[:: self._lines] >= 0).sum(axis=1) for part in self._parts])
        return np.asarray(kept[self.runs])[()]

    def predict(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """F at one stage, by default the last: (..., n). For the "log" loss, F is the log-odds."""
        return self._predict(self._schema.read(X), stage)

    def staged_predict(self, X: ArrayLike) -> Floats:
        """F at every stage from 0: (..., stages + 1, n)."""
        return self._with_origin(self._evaluate(self._schema.read(X), self.stages, STAGED, self.stages + 1))

    def probability(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """The probability of class 1 at one stage: (..., n). For softmax, (..., n, classes)."""
        return self._as_probability(self.predict(X, stage))

    def staged_probability(self, X: ArrayLike) -> Floats:
        """`probability` at every stage from 0: (..., stages + 1, n)."""
        return self._as_probability(self.staged_predict(X))

    def contributions(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """Each feature's SHAP value, and last the base value, which add up to F: (..., n, features + 1).

        For softmax, (..., n, classes, features + 1).
        """
        rows, trees = self._schema.read(X), self._count("stage", stage, 0)
        shape = checks.batch_shape(model=self.shape, X=rows.shape[:-2])
        out = np.empty((prod(shape) * self._lines, rows.shape[-2], self.features + 1))

        def work(part: Sums, lines: Ints, places: Ints) -> None:
            for line, place in zip(lines, self._each_line(places), strict=True):
                own = checks.pick(rows, 2, shape, np.array([place // self._lines]))[0]
                out[place] = part.rate[line] * shap_values(part.nodes, part.roots[line, :trees], own)
                out[place, :, -1] += part.start[line]

        self._by_part(shape, work)
        by_line = np.moveaxis(out.reshape(*shape, self._lines, *out.shape[1:]), -3, -2)
        by_line[..., -1] += self._origin[self.runs][..., None, None]
        return by_line[..., 0, :] if self._lines == 1 else by_line

    def staged_loss(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Floats:
        """The mean loss at every stage from 0: (..., stages + 1). For "squared" it is the MSE."""
        rows = self._schema.read(X)
        targets = read_targets("y", y, rows, self._losses[0], self.classes)
        weight = checks.weights(sample_weight, rows)
        shape = checks.batch_shape(
            model=self.shape, X=rows.shape[:-2], y=targets.shape[:-1], sample_weight=weight.shape[:-1]
        )
        share, every_run = (
            weight / weight.sum(axis=-1, keepdims=True),
            np.broadcast_to(self.runs, shape).ravel(),
        )
        curves = np.zeros((prod(shape), self.stages + 1))

        def work(part: Sums, lines: Ints, places: Ints) -> None:
            runs, Xs = every_run[places], checks.pick(rows, 2, shape, places)
            ys, shares = (checks.pick(column, 1, shape, places) for column in (targets, share))
            ys = ys - self._origin[runs, None]
            quick = np.zeros(len(runs), bool)
            if self._steps is not None:
                quick = ~np.isnan(self._steps[runs, -1] + Xs.sum(axis=(1, 2)))
                own, data = lines[quick], (self._steps[runs], Xs[..., 0], ys, shares)
                curves[places[quick]] = staircase_errors(part, own, *(each[quick] for each in data))
            for i in np.flatnonzero(~quick):
                own = lines.reshape(len(runs), -1)[i]
                curves[places[i]] = self._curve(part, own, self._losses[runs[i]], Xs[i], ys[i], shares[i])

        self._by_part(shape, work)
        return curves.reshape(*shape, -1)

    def _curve(self, part: Sums, lines: Ints, loss: Loss, X: Floats, y: Floats, share: Floats) -> Floats:
        curve, each = np.zeros(self.stages + 1), np.arange(len(lines))
        block = max(64, _NUMBERS_AT_ONCE // (len(lines) * len(curve)))
        for rows in (slice(first, first + block) for first in range(0, len(X), block)):
            F = np.empty((len(lines), len(curve), len(X[rows])))
            part.evaluate(lines, X[None, rows], 0 * each, self.stages, STAGED, F, each)
            values = loss.value(as_lines(y[None, rows], loss), F.transpose(1, 0, 2))
            curve += (values * share[rows]).sum(axis=2).sum(axis=1)
        return curve * loss.report_scale

    def _predict(self, X: Floats, trees: int | None) -> Floats:
        F = self._with_origin(self._evaluate(X, self._count("stage", trees, 0), LAST, 1))
        return F[..., 0, :] if self._lines == 1 else F[..., 0, :, :]

    def _with_origin(self, F: Floats) -> Floats:
        if self._lines == 1:
            F += self._origin[self.runs][..., None, None]
        return F

    def _as_probability(self, F: Floats) -> Floats:
        loss = self._losses[0]
        if not isinstance(loss, Log):
            raise ValueError('only a model fitted with loss="log" or "softmax" gives probabilities')
        return np.exp(loss.log_probability(F[..., None]))[..., 0] if isinstance(loss, Softmax) else sigmoid(F)


def read_targets(name: str, y: Any, X: Floats, loss: Loss, classes: NDArray[Any] | None) -> Floats:
    """y as numbers that the loss can take; labels become their class's number."""
    targets = checks.column(name, y if classes is None else class_numbers(name, y, classes), X)
    if classes is None:
        loss.check(name, targets)
    return targets


def as_lines(y: Floats, loss: Loss) -> Floats:
    """Runs' targets (runs, n) as the loss takes them: for softmax, a line of 0 and 1 for each class."""
    if not isinstance(loss, Softmax):
        return y
    return np.reshape(y[:, None] == np.arange(loss.classes)[:, None], (-1, y.shape[-1])).astype(np.float64)
