"""Early stopping."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Bools, Floats, Ints
from .ensemble import Sums
from .losses import Loss
from .trees.prediction import EACH
from .trees.storage import Nodes


class Stop(NamedTuple):
    """Where early stopping ends on each curve."""

    best: Ints  # the stage to keep
    last: Ints  # the last stage that had to be fitted
    stopped: Bools  # False where the curve ended before patience did


def early_stop(curves: ArrayLike, patience: ArrayLike) -> Stop:
    """Follow validation curves (..., stages + 1) until `patience` stages in a row bring no new minimum."""
    loss, wait = checks.numbers("curves", curves), checks.wholes("patience", patience, 1)
    if loss.ndim == 0 or loss.size == 0:
        raise ValueError(f"curves must have shape (..., stages + 1), not {loss.shape}")
    checks.batch_shape(curves=loss.shape[:-1], patience=wait.shape)
    stage = np.arange(loss.shape[-1])
    is_record = np.ones(loss.shape, dtype=bool)
    is_record[..., 1:] = loss[..., 1:] < np.minimum.accumulate(loss, axis=-1)[..., :-1]
    best_so_far = np.maximum.accumulate(stage * is_record, axis=-1)
    tired = stage - best_so_far >= wait[..., None]
    stopped = tired.any(axis=-1)
    last = np.where(stopped, tired.argmax(axis=-1), stage[-1])
    return Stop(np.where(stopped, last - wait, best_so_far[..., -1])[()], last[()], np.asarray(stopped)[()])


class Watcher:
    """Follows the validation loss of a batch of runs, from the predictions `F`, as their trees arrive."""

    def __init__(
        self, X: Floats, y: Floats, F: Floats, rate: Floats, losses: list[Loss], patience: int
    ) -> None:
        self._X, self._y, self._F, self._rate = X, y, F + np.zeros_like(y), rate
        self._losses, self._patience, self._stage = losses, patience, 0
        self._lowest = self._score()
        self.best = np.zeros(len(X), np.int64)

    def _score(self) -> Floats:
        ys, Fs = (lines.reshape(len(self._X), -1, lines.shape[-1]) for lines in (self._y, self._F))
        return np.array([loss.value(y, F).mean() for loss, y, F in zip(self._losses, ys, Fs, strict=True)])

    def has_seen_enough(self, nodes: Nodes, roots: Ints) -> bool:
        """Add a stage's trees, and say whether every run is out of patience."""
        lines, outputs = np.arange(len(roots)), np.empty_like(self._F)[:, None]
        sums = Sums(nodes, roots[:, None], self._rate, self._rate)
        sums.evaluate(lines, self._X, lines // (len(lines) // len(self._X)), 1, EACH, outputs, lines)
        self._F += self._rate[:, None] * outputs[:, 0]
        is_record = ((score := self._score()) < self._lowest) & (self._stage - self.best < self._patience)
        self._stage += 1
        self._lowest[is_record], self.best[is_record] = score[is_record], self._stage
        return bool((self._stage - self.best >= self._patience).all())
