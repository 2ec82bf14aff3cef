"""What boosted models and forests share: a batch of runs, each a list of trees."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from math import prod
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import checks
from .arrays import Floats, Ints, chunks, pick
from .grove import Run, outputs
from .tree import Tree

# Runs are evaluated on at most this many rows at a time.
ROWS = 4096

R = TypeVar("R", bound=Run)
Pieces = Callable[[Sequence[R], Floats], Iterable[Floats]]


class Ensemble(ABC, Generic[R]):
    """A batch of runs. Results have the batch's `shape` in front."""

    def __init__(self, runs: Sequence[R], shape: checks.Shape, features: int, trees: int) -> None:
        self.runs, self.shape, self.features, self._trees = runs, shape, features, trees

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: batch {self.shape}, {self._trees} trees, {self.features} features>"

    def __getitem__(self, index: Any) -> Self:
        """Part of the batch, indexed like an array of `shape`."""
        chosen = np.asarray(self._numbers()[index])
        part = copy(self)
        part.runs, part.shape = [self.runs[i] for i in chosen.flat], chosen.shape
        return part

    @abstractmethod
    def predict(self, X: ArrayLike, stage: int | None = None, /) -> Floats:
        """The prediction of the first `stage` trees, or of all: (..., n)."""

    def tree_outputs(self, X: ArrayLike) -> Floats:
        """Each tree's own output, before any learning rate: (..., trees, n)."""
        return self._stack(X, self._trees, lambda runs, X: outputs(runs, X, self._trees))

    def tree(self, index: int) -> Tree:
        """One tree of a single run, counted from 0."""
        if len(self.runs) != 1:
            raise ValueError(
                f"this is a batch of shape {self.shape}; choose a run first, as in model[0].tree(0)"
            )
        run = self.runs[0]
        return Tree(*run.grove.locate(checks.whole("index", index, 0, run.kept - 1), run.slot), self.features)

    def feature_importance(self, stage: int | None = None) -> Floats:
        """Each feature's share of the gain of all splits in the first `stage` trees: (..., features)."""
        trees = self._count("stage", stage, 0)

        def shares(run: R) -> Floats:
            nodes = run.grove.nodes
            splits = nodes.splits_under(run.grove.roots[: min(trees, run.kept), run.slot])
            gains = np.bincount(nodes.feature[splits], nodes.gain[splits], self.features)
            return np.asarray(gains / (gains.sum() or 1.0))

        return self._collect(shares)

    def partial_dependence(
        self, X: ArrayLike, feature: int, values: ArrayLike, stage: int | None = None
    ) -> Floats:
        """The mean prediction for X when `feature` is set to each of `values`: (..., len(values))."""
        X = checks.table(X, self.features)
        feature = checks.whole("feature", feature, 0, self.features - 1)
        values = checks.numbers("values", values)
        if values.ndim != 1 or values.size == 0:
            raise ValueError(f"values must be a list of numbers, not of shape {values.shape}")
        means = []
        for value in values:
            X[..., feature] = value
            means.append(self.predict(X, stage).mean(axis=-1))
        return np.stack(means, axis=-1)

    def _count(self, name: str, trees: int | None, least: int) -> int:
        return self._trees if trees is None else checks.whole(name, trees, least, self._trees)

    def _numbers(self) -> Ints:
        return np.arange(len(self.runs)).reshape(self.shape)

    def _collect(self, read: Callable[[R], ArrayLike]) -> NDArray[Any]:
        """`read(run)` for every run, as one array."""
        values = np.array([read(run) for run in self.runs])
        return values.reshape(self.shape + values.shape[1:])[()]

    def _blocks(self, shape: checks.Shape, n: int) -> Iterator[tuple[list[R], Ints, slice]]:
        """Cut a job into runs that can be evaluated together, their places in the flat batch, and rows."""
        runs = [self.runs[i] for i in np.broadcast_to(self._numbers(), shape).ravel().tolist()]
        families = defaultdict(list)
        for place, run in enumerate(runs):
            families[run.family].append(place)
        for places in families.values():
            for chunk in chunks(len(places), min(n, ROWS)):
                for first in range(0, n, ROWS):
                    yield (
                        [runs[i] for i in places[chunk]],
                        np.array(places[chunk]),
                        slice(first, first + ROWS),
                    )

    def _stack(self, X: ArrayLike, length: int, pieces: Pieces[R]) -> Floats:
        """Join what `pieces(runs, X)` yields, each (some of length, runs, n), into (..., length, n)."""
        X = checks.table(X, self.features)
        shape, n = checks.batch_shape(model=self.shape, X=X.shape[:-2]), X.shape[-2]
        result = np.empty((prod(shape), length, n))
        for runs, places, rows in self._blocks(shape, n):
            done = 0
            for piece in pieces(runs, pick(X[..., rows, :], 2, shape, places)):
                result[places, done : done + len(piece), rows] = piece.transpose(1, 0, 2)
                done += len(piece)
        return result.reshape(*shape, length, n)

    def _each_row(self, X: ArrayLike, result: Callable[[Sequence[R], Floats], Floats]) -> Floats:
        """Join `result(runs, X)`, shaped (runs, n), into (..., n)."""
        return self._stack(X, 1, lambda runs, X: [result(runs, X)[None]])[..., 0, :]

    def _average(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        length: int,
        pieces: Callable[[Sequence[R], Floats, Floats, Floats], Iterable[Floats]],
    ) -> Floats:
        """Add up what `pieces(runs, X, y, each row's share)` yields, each shaped (some of length, runs)."""
        X = checks.table(X, self.features)
        y, weight = checks.column("y", y, X), checks.weights(sample_weight, X)
        shape = checks.batch_shape(
            model=self.shape, X=X.shape[:-2], y=y.shape[:-1], sample_weight=weight.shape[:-1]
        )
        share = weight / weight.sum(axis=-1, keepdims=True)
        result = np.zeros((prod(shape), length))
        for runs, places, rows in self._blocks(shape, X.shape[-2]):
            ys, shares = (pick(column[..., rows], 1, shape, places) for column in (y, share))
            result[places] += np.concatenate(
                [*pieces(runs, pick(X[..., rows, :], 2, shape, places), ys, shares)]
            ).T
        return result.reshape(*shape, length)
