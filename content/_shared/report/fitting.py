"""The boosters: every setting of the grid on every fold, then the best one on all training rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import boosting
from boosting.arrays import Floats, Ints

from . import progress
from .cells import TableError
from .columns import Data
from .splits import Split, sample

L2 = 1.0
_SEARCH_CELLS, _CURVE_ROWS, _STOPS, _FEW_CATEGORIES = 4_000_000, 2000, 40, 16


class Search:
    """`train` and `validation` are errors by (leaves, fold, rate, stop), and a stop is a stage on show."""

    def __init__(self, data: Data, split: Split, rates: Sequence[float], leaves: Sequence[int], stages: int):
        if not (
            len(rates) and len(leaves) and 0 < min(rates) <= max(rates) <= 1 < min(leaves) and stages > 0
        ):
            raise TableError(
                "Give the grid rates above 0 and up to 1, leaves of 2 or more, and 1 stage or more."
            )
        self.data, self.rates, self.sizes = data, sorted(set(rates)), sorted(set(leaves))
        self.stops = np.unique([0, *np.geomspace(1, stages, _STOPS).round().astype(int)])
        self.min_leaf = int(np.clip(len(split.train) // 30, 2, 20))
        self.most_rows = affordable(data, _SEARCH_CELLS)

        self.categorical = self._categories(*(sample(rows, self.most_rows) for rows in split.folds[-1]))

        def curves(job: tuple[int, tuple[Ints, Ints]]) -> Floats:
            size, (train, validation) = job[0], (sample(rows, self.most_rows) for rows in job[1])
            model = self._fit(train, self.rates, size, stages, self.categorical)
            parts = sample(train, _CURVE_ROWS), validation
            return np.array([model.staged_loss(data.X[rows], data.y[rows])[:, self.stops] for rows in parts])

        # The largest trees go first, so that no core is left with a long job at the end.
        jobs = [(size, fold) for size in self.sizes[::-1] for fold in split.folds]
        losses = np.array(progress.each("Trying the settings", curves, jobs))
        errors = as_error(data, losses.reshape(len(self.sizes), -1, *losses.shape[1:])[::-1])
        self.train, self.validation = errors[:, :, 0], errors[:, :, 1]
        mean = self.validation.mean(axis=1)[..., 1:]
        size, rate, stop = np.unravel_index(mean.argmin(), mean.shape)
        self.leaves, self.rate, self.stage = self.sizes[size], self.rates[rate], int(self.stops[stop + 1])
        best = self.rate, self.leaves, self.stage, self.categorical
        [self.model] = progress.each("Fitting the best", lambda rows: self._fit(rows, *best), [split.train])

    def _categories(self, train: Ints, validation: Ints) -> list[int]:
        """The features to split as categories. Many values invite overfitting, so a short trial decides
        whether those with many do better as numbers: their ranks, from commonest to rarest."""
        data = self.data
        ways = [list(data.labels), [f for f, labels in data.labels.items() if len(labels) <= _FEW_CATEGORIES]]

        def lowest(way: list[int]) -> float:
            model = self._fit(train, 0.2, 16, 50, way)
            return float(model.staged_loss(data.X[validation], data.y[validation]).min())

        return ways[0 if ways[0] == ways[1] else np.argmin(progress.each("Trying categories", lowest, ways))]

    def _fit(
        self, rows: Ints, rate: ArrayLike, leaves: int, stages: int, categorical: list[int]
    ) -> boosting.Model:
        classes = len(self.data.classes)
        return boosting.fit(
            *with_every_class(self.data, rows),
            rate,
            stages=stages,
            loss="softmax" if classes > 2 else "log" if classes else "squared",
            leaves=leaves,
            bins=int(np.clip(len(self.data.y) // 16, 32, 255)),  # More would only slow a small table down.
            newton=True,
            l2=L2,
            min_leaf=self.min_leaf,
            categorical=categorical or None,
        )

    def predict(self, X: Floats) -> Floats:
        """(rows, outputs): the number, or the probability of each class."""
        if not self.data.classes:
            return self.model.predict(X)[:, None]
        p = self.model.probability(X)
        return p if p.ndim == 2 else np.column_stack([1 - p, p])


def affordable(data: Data, cells: int) -> int:
    """How many rows make about that much work. Several classes take a tree each."""
    trees = len(data.classes) if len(data.classes) > 2 else 1
    return max(cells // (trees * max(len(data.names), 20)), cells // 1000)


def with_every_class(data: Data, rows: Ints) -> tuple[Floats, Floats]:
    """X and y. A class that a period or some groups lack gets one blank row, so that it stays possible."""
    absent = np.setdiff1d(np.arange(len(data.classes)), data.y[rows])
    if not len(absent):
        return data.X[rows], data.y[rows]
    blank = np.full((len(absent), len(data.names)), np.nan)
    return np.vstack([data.X[rows], blank]), np.append(data.y[rows], absent)


def row_losses(data: Data, rows: Ints, predicted: Floats) -> Floats:
    """Each row's squared error, or its log loss."""
    if not data.classes:
        return np.asarray((predicted[:, 0] - data.y[rows]) ** 2)
    return np.asarray(-np.log(np.maximum(predicted[np.arange(len(rows)), data.y[rows].astype(int)], 1e-15)))


def as_error(data: Data, mean_loss: Any) -> Floats:
    """What the page shows: the root of a mean squared error, or the log loss itself."""
    return np.asarray(mean_loss if data.classes else np.sqrt(mean_loss))


def measure(data: Data) -> str:
    return "log loss" if data.classes else "RMSE"
