"""A fitted batch of boosting runs."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, accumulate, add_up
from .ensemble import Ensemble
from .grove import Run, outputs
from .leaves import Leaves
from .losses import Log, Loss, Squared, sigmoid


@dataclass(frozen=True)
class BoostedRun(Run):
    """F = origin + start + rate × (sum of the trees). The origin is added last, to spare the digits."""

    origin: float
    start: float
    rate: float
    loss: Loss

    @property
    def family(self) -> Hashable:
        return self.grove, id(self.loss)


def origins(runs: Sequence[BoostedRun]) -> Floats:
    return np.array([[run.origin] for run in runs])


def starts(runs: Sequence[BoostedRun]) -> Floats:
    return np.array([[run.start] for run in runs])


def rates(runs: Sequence[BoostedRun]) -> Floats:
    return np.array([[run.rate] for run in runs])


def replay(runs: Sequence[BoostedRun], X: Floats | None, stages: int) -> Iterator[Floats]:
    """F − origin from stage 0 on, a few stages at a time: (stages, runs, n). For X, see `outputs`."""
    F = starts(runs)[None]
    yield F
    for step in outputs(runs, X, stages, rates(runs)):
        F = accumulate(F[-1], step)
        yield F


def last_stage(runs: Sequence[BoostedRun], X: Floats, stages: int) -> Floats:
    """The end of `replay`: (runs, n)."""
    return reduce(add_up, outputs(runs, X, stages, rates(runs)), starts(runs))


def mean_losses(
    runs: Sequence[BoostedRun], X: Floats, y: Floats, share: Floats, stages: int
) -> Iterator[Floats]:
    """The loss from stage 0 on, each row counted by its share: (stages, runs)."""
    loss, staircase = runs[0].loss, runs[0].grove.staircase
    y = y - origins(runs)
    if staircase is None or type(loss) is not Squared:
        for F in replay(runs, X, stages):
            yield np.vecdot(loss.value(y, F), share) * loss.report_scale
        return
    # F is level on each step. There the squared error is y's spread around its mean, plus that mean's error.
    steps = staircase.heights.shape[-1]
    step = staircase.step_of([run.slot for run in runs], X) + np.arange(len(runs))[:, None] * steps
    on_step = Leaves(step, share, np.zeros(len(runs) * steps))
    mean, step_share = on_step.mean(y), on_step.sum(np.ones_like(y)).reshape(-1, steps)
    spread = np.vecdot((y - mean[step]) ** 2, share)
    for F in replay(runs, None, stages):
        error = F - mean.reshape(-1, steps)
        yield spread + np.vecdot(np.square(error, out=error), step_share)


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
        return self._collect(lambda run: run.kept)

    def predict(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """F at one stage, by default the last: (..., n). For the "log" loss, F is the log-odds."""
        F = self._each_row(X, partial(last_stage, stages=self._count("stage", stage, 0)))
        return F + origins(self.runs).reshape(*self.shape, 1)

    def staged_predict(self, X: ArrayLike) -> Floats:
        """F at every stage from 0: (..., stages + 1, n)."""
        F = self._stack(X, self.stages + 1, partial(replay, stages=self.stages))
        F += origins(self.runs).reshape(*self.shape, 1, 1)
        return F

    def staged_loss(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Floats:
        """The mean loss at every stage from 0: (..., stages + 1). For "squared" it is the MSE."""
        self.runs[0].loss.check("y", checks.numbers("y", y))
        return self._average(X, y, sample_weight, self.stages + 1, partial(mean_losses, stages=self.stages))

    def probability(self, X: ArrayLike, stage: int | None = None) -> Floats:
        """The probability of class 1 at one stage: (..., n)."""
        self._require_log()
        return sigmoid(self.predict(X, stage))

    def staged_probability(self, X: ArrayLike) -> Floats:
        """The probability of class 1 at every stage from 0: (..., stages + 1, n)."""
        self._require_log()
        return self._stack(X, self.stages + 1, lambda runs, X: map(sigmoid, replay(runs, X, self.stages)))

    def _require_log(self) -> None:
        if not isinstance(self.runs[0].loss, Log):
            raise ValueError('only a model fitted with loss="log" gives probabilities')
