"""What boosted models and forests share: a batch of runs, each a sum of trees."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from math import prod
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints
from .batches import on_cores
from .decision_tree import Tree
from .tables import Schema
from .trees.prediction import BLOCK, EACH, add_trees
from .trees.storage import Nodes


class Sums(NamedTuple):
    """Each line is `start + rate × (the trees at roots)`. A run has one; for softmax, one a class."""

    nodes: Nodes
    roots: Ints  # (lines, trees); −1 after early stopping
    start: Floats
    rate: Floats

    def evaluate(
        self, lines: Ints, X: Floats, data_set: Ints, trees: int, mode: int, out: Floats, places: Ints
    ) -> None:
        """See `add_trees`. Each line reads one of X's data sets, and writes to one of `out`'s places."""
        rate = np.ones(len(lines)) if mode == EACH else self.rate[lines]
        out[places, :1] = self.start[lines, None, None]
        work, stack = np.empty((3, BLOCK), np.uint32), np.empty((BLOCK, 2), np.int64)
        add_trees(
            self.nodes, self.roots[lines, :trees].copy(), rate, X, data_set, mode, out, places, work, stack
        )


class Ensemble(ABC):
    """A batch of runs. Results have the batch's `shape` in front.

    The runs are numbered through `parts`, and `runs` holds those numbers in the batch's shape.
    """

    def __init__(
        self, parts: Sequence[Sums], shape: checks.Shape, schema: Schema, trees: int, lines: int = 1
    ) -> None:
        self.runs = np.arange(prod(shape)).reshape(shape)
        self._parts, self._schema, self._trees, self._lines = parts, schema, trees, lines
        self._firsts = np.cumsum([0, *(len(part.roots) // lines for part in parts)])
        self.features, self.names = len(schema.names), schema.names

    @property
    def shape(self) -> checks.Shape:
        return self.runs.shape

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: batch {self.shape}, {self._trees} trees, {self.features} features>"

    def __getitem__(self, index: Any) -> Self:
        """Part of the batch, indexed like an array of `shape`."""
        part = copy(self)
        part.runs = np.asarray(self.runs[index])
        return part

    @abstractmethod
    def _predict(self, X: Floats, trees: int | None) -> Floats: ...

    def tree_outputs(self, X: ArrayLike) -> Floats:
        """Each tree's own output, before any learning rate: (..., trees, n)."""
        return self._evaluate(self._schema.read(X), self._trees, EACH, self._trees)

    def tree(self, index: int, line: int = 0) -> Tree:
        """One tree of a single run, counted from 0. For softmax, `line` is the class's number."""
        if self.runs.size != 1:
            raise ValueError(
                f"this is a batch of shape {self.shape}; choose a run first, as in model[0].tree(0)"
            )
        part, lines = self._locate(self.runs.item())
        roots = part.roots[lines[checks.whole("line", line, 0, self._lines - 1)]]
        return Tree(
            part.nodes, roots[checks.whole("index", index, 0, int((roots >= 0).sum()) - 1)], self._schema
        )

    def feature_importance(self, stage: int | None = None) -> Floats:
        """Each feature's share of the gain of all splits in the first `stage` trees: (..., features)."""
        trees = self._count("stage", stage, 0)

        def shares(run: int) -> Floats:
            part, lines = self._locate(run)
            table, roots, gains = part.nodes.table, part.roots[lines, :trees], np.zeros(self.features)
            nodes = roots = roots[roots >= 0]
            while len(nodes):
                gains += np.bincount(table["feature"][nodes], table["gain"][nodes], self.features)
                left = table["left"][nodes]
                roots = np.repeat(roots[left > 0], 2)
                nodes = roots + (left[left > 0, None] + [0, 1]).ravel()
            return gains / (gains.sum() or 1.0)

        return np.asarray(self._collect(shares))

    def partial_dependence(
        self, X: ArrayLike, feature: int | str, values: ArrayLike, stage: int | None = None
    ) -> Floats:
        """The mean prediction for X when `feature` is set to each of `values`: (..., len(values))."""
        rows, f = self._schema.read(X).copy(), self._schema.place("feature", feature)
        codes = self._schema.encode(f, values, "values")
        if codes.ndim != 1 or codes.size == 0:
            raise ValueError(f"values must be a list of numbers, not of shape {codes.shape}")
        means, axis = [], -1 if self._lines == 1 else -2
        for code in codes:
            rows[..., f] = code
            means.append(self._predict(rows, stage).mean(axis=axis))
        return np.stack(means, axis=axis)

    def _count(self, name: str, trees: int | None, least: int) -> int:
        return self._trees if trees is None else checks.whole(name, trees, least, self._trees)

    def _locate(self, run: int) -> tuple[Sums, Ints]:
        part = int(self._firsts.searchsorted(run, side="right")) - 1
        return self._parts[part], (run - self._firsts[part]) * self._lines + np.arange(self._lines)

    def _collect(self, read: Callable[[int], ArrayLike]) -> Any:
        """`read(run)` for every run, as one array."""
        values = np.array([read(int(run)) for run in self.runs.flat])
        return values.reshape(self.shape + values.shape[1:])[()]

    def _by_part(self, shape: checks.Shape, work: Callable[[Sums, Ints, Ints], object]) -> None:
        """Call `work` with each part, its runs' lines, and their flat places in a batch of this shape."""
        runs = np.broadcast_to(self.runs, shape).ravel()
        parts = self._firsts.searchsorted(runs, side="right") - 1

        def one(part: int) -> None:
            places = np.flatnonzero(parts == part)
            work(self._parts[part], self._each_line(runs[places] - self._firsts[part]), places)

        on_cores(one, np.unique(parts).tolist())

    def _each_line(self, runs: Ints) -> Ints:
        return (runs[:, None] * self._lines + np.arange(self._lines)).ravel()

    def _evaluate(self, X: Floats, trees: int, mode: int, length: int) -> Floats:
        """(..., length, n), and for softmax a last axis of classes."""
        shape, n = checks.batch_shape(model=self.shape, X=X.shape[:-2]), X.shape[-2]
        sets, data_set = X.reshape(-1, *X.shape[-2:]), checks.places(X.shape[:-2], shape)
        out = np.empty((prod(shape) * self._lines, length, n))

        def work(part: Sums, lines: Ints, places: Ints) -> None:
            part.evaluate(
                lines, sets, data_set[places].repeat(self._lines), trees, mode, out, self._each_line(places)
            )

        self._by_part(shape, work)
        by_line = np.moveaxis(out.reshape(*shape, self._lines, length, n), -3, -1)
        return by_line[..., 0] if self._lines == 1 else by_line
