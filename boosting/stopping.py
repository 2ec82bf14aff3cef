"""Early stopping."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Bools, Floats, Ints
from .losses import Loss
from .nodes import Nodes, Trees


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
        self.X, self.y, self.F, self.rate, self.losses, self.patience = X, y, F, rate, losses, patience
        self.curves = [self.score()]

    def score(self) -> list[float]:
        return [loss.value(y, F).mean() for loss, y, F in zip(self.losses, self.y, self.F, strict=True)]

    def has_seen_enough(self, trees: Trees) -> bool:
        """Add a stage, and say whether every run is known to be out of patience."""
        nodes = Nodes([trees])
        leaf = nodes.leaves(nodes.roots, self.X)
        self.F = self.F + self.rate * trees.value.take(leaf).reshape(self.X.shape[:2])
        self.curves.append(self.score())
        return len(self.curves) % self.patience == 0 and bool(self.stop().stopped.all())

    def stop(self) -> Stop:
        return early_stop(np.transpose(self.curves), self.patience)
