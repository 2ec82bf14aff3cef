"""What boosted models and forests share: a batch of runs, each a list of trees."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, chunks
from .nodes import Nodes
from .tree import Tree


@dataclass(frozen=True)
class Run:
    """One run's trees. If it has a single feature, `cuts` may list every threshold that they can have."""

    nodes: Nodes
    roots: Ints
    cuts: Floats | None

    def outputs(self, X: Floats, trees: int) -> Floats:
        """What the first trees say for each row: (trees, n). Trees that were never grown say 0."""
        roots = self.roots[:trees, None]
        values = self.nodes.value[self.nodes.descend(roots, X, np.arange(len(X)))]
        return values if len(roots) == trees else np.pad(values, ((0, trees - len(roots)), (0, 0)))

    def cells(self, X: Floats) -> tuple[Floats, Ints | None]:
        """Stand-ins for X, and each row's stand-in: between two cuts, all rows get the same answers."""
        if self.cuts is None or len(X) <= len(self.cuts) + 1:
            return X, None
        return np.append(self.cuts, np.inf)[:, None], self.cuts.searchsorted(X[:, 0])

    def evaluate(self, X: Floats, trees: int, combine: Callable[[Floats], Floats]) -> Floats:
        """`combine(outputs)`, worked out for a few rows at a time."""
        X, cell = self.cells(X)
        parts = [combine(self.outputs(X[rows], trees)) for rows in chunks(len(X), trees)]
        result = np.concatenate(parts, axis=-1)
        return result if cell is None else result.take(cell, axis=-1)


R = TypeVar("R", bound=Run)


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
        return self._each(lambda run, X: run.evaluate(X, self._trees, lambda outputs: outputs), X)

    def tree(self, index: int) -> Tree:
        """One tree of a single run, counted from 0."""
        if len(self.runs) != 1:
            raise ValueError(
                f"this is a batch of shape {self.shape}; choose a run first, as in model[0].tree(0)"
            )
        run = self.runs[0]
        return Tree(run.nodes, run.roots[checks.whole("index", index, 0, len(run.roots) - 1)], self.features)

    def feature_importance(self, stage: int | None = None) -> Floats:
        """Each feature's share of the gain of all splits in the first `stage` trees: (..., features)."""
        trees = self._count("stage", stage, 0)

        def shares(run: R) -> Floats:
            splits = run.nodes.splits_under(run.roots[:trees])
            gains = np.bincount(run.nodes.feature[splits], run.nodes.gain[splits], self.features)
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

    def _collect(self, read: Callable[[R], Any]) -> Any:
        """`read(run)` for every run, as one array."""
        values = np.array([read(run) for run in self.runs])
        return values.reshape(self.shape + values.shape[1:])[()]

    def _each(self, compute: Callable[..., Floats], X: ArrayLike, **columns: ArrayLike) -> Floats:
        """`compute(run, X, *columns)` for every run, with data that the runs share or have one each of."""
        X = checks.table(X, self.features)
        given = {name: checks.column(name, values, X) for name, values in columns.items()}
        shape = checks.batch_shape(
            model=self.shape, X=X.shape[:-2], **{name: values.shape[:-1] for name, values in given.items()}
        )
        numbers = np.broadcast_to(self._numbers(), shape)
        data = [np.broadcast_to(X, shape + X.shape[-2:])]
        data += [np.broadcast_to(values, shape + values.shape[-1:]) for values in given.values()]
        results = None
        for at in np.ndindex(shape):
            result = compute(self.runs[numbers[at]], *[array[at] for array in data])
            if results is None:
                results = np.empty(shape + result.shape)
            results[at] = result
        return np.asarray(results)
