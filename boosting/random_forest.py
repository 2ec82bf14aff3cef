"""Random forests: independent deep trees on bootstrap samples, averaged."""

from collections.abc import Sequence
from itertools import repeat
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints
from .batches import on_cores, until_interrupted
from .decision_tree import rounding_of, tree_rules
from .ensemble import Ensemble, Sums
from .losses import row_quantile
from .tables import Schema, schema_of
from .trees.binning import prepare
from .trees.grower import Grower
from .trees.growing import mix
from .trees.prediction import EACH, LAST, STAGED

_ROWS_AT_ONCE = 4096


class Grown(NamedTuple):
    """A forest, with its training data and how often each tree drew each row."""

    sums: Sums
    X: Floats
    y: Floats
    bootstrap: Ints


class Forest(Ensemble):
    """What `fit_forest` returns. Entry k along a `trees` axis describes the first k + 1 trees.

    With `vote=True` each tree says 1 if its output is above ½ and 0 otherwise, before the trees are averaged.
    """

    def __init__(self, grown: Sequence[Grown], shape: checks.Shape, schema: Schema, trees: int) -> None:
        super().__init__([each.sums for each in grown], shape, schema, trees)
        self.trees, self._grown = trees, grown

    @property
    def bootstrap(self) -> Ints:
        """How often each tree drew each training row: (..., trees, n)."""
        return np.asarray(self._collect(lambda run: self._grown[run].bootstrap))

    def predict(self, X: ArrayLike, trees: int | None = None, *, vote: bool = False) -> Floats:
        """The mean of the first `trees` trees, or of all: (..., n)."""
        return self._voters(vote)._predict(self._schema.read(X), trees)

    def staged_predict(self, X: ArrayLike, *, vote: bool = False) -> Floats:
        """The mean of the first 1, 2, … trees: (..., trees, n)."""
        return self._voters(vote)._means(self._schema.read(X))

    def staged_error(self, X: ArrayLike, y: ArrayLike, *, vote: bool = False) -> Floats:
        """The MSE by number of trees or, with `vote`, the share misclassified: (..., trees)."""
        rows, forest = self._schema.read(X), self._voters(vote)
        targets = checks.column("y", y, rows)[..., None, :]
        checks.batch_shape(model=self.shape, X=rows.shape[:-2], y=targets.shape[:-2])
        blocks = (slice(first, first + _ROWS_AT_ONCE) for first in range(0, rows.shape[-2], _ROWS_AT_ONCE))
        totals = [
            errors(targets[..., b], forest._means(rows[..., b, :].copy()), vote).sum(axis=-1) for b in blocks
        ]
        return np.asarray(np.sum(totals, axis=0) / rows.shape[-2])

    def oob_error(self, *, vote: bool = False) -> Floats:
        """`staged_error` on the training rows, each judged only by trees that did not draw it: (..., trees).

        Rows that every tree so far has drawn are left out; while that is all of them, the error is NaN.
        """

        def curve(run: int) -> Floats:
            _, X, y, bootstrap = grown = self._grown[run]
            said = Forest([grown], (), self._schema, self.trees)._evaluate(X, self.trees, EACH, self.trees)
            judges = (bootstrap == 0).cumsum(axis=0)
            mean = (ballots(said, vote) * (bootstrap == 0)).cumsum(axis=0) / np.maximum(judges, 1)
            total, judged = (errors(y, mean, vote) * (judges > 0)).sum(axis=1), (judges > 0).sum(axis=1)
            return np.asarray(total / np.where(judged > 0, judged, np.nan))

        return np.asarray(self._collect(curve))

    def _predict(self, X: Floats, trees: int | None) -> Floats:
        count = self._count("trees", trees, 1)
        return self._evaluate(X, count, LAST, 1)[..., 0, :] / count

    def _means(self, X: Floats) -> Floats:
        means = self._evaluate(X, self.trees, STAGED, self.trees + 1)[..., 1:, :]
        means /= np.arange(1, self.trees + 1)[:, None]
        return means

    def _voters(self, vote: bool) -> "Forest":
        """This forest, or else a copy whose leaves hold their votes."""
        forest = self[...]
        forest._parts = parts = list(self._parts)
        for run in np.unique(self.runs) if vote else ():
            table = parts[run].nodes.table.copy()
            table["value"] = ballots(table["value"], vote)
            parts[run] = parts[run]._replace(nodes=parts[run].nodes._replace(table=table))
        return forest


def ballots(said: Floats, vote: bool) -> Floats:
    return (said > 0.5).astype(np.float64) if vote else said


def errors(y: Floats, mean: Floats, vote: bool) -> Floats:
    """Each row's squared error; for votes, 1 if the majority is wrong. A tied vote goes to class 0."""
    if vote and ((y != 0) & (y != 1)).any():
        raise ValueError("y must hold only 0 and 1 to count votes")
    return (y - ballots(mean, vote)) ** 2


def fit_forest(
    X: ArrayLike,
    y: ArrayLike,
    trees: int = 100,
    depth: int | None = None,
    *,
    features_per_split: int | None = None,
    min_leaf: int = 1,
    sample_weight: ArrayLike | None = None,
    seed: ArrayLike = 0,
) -> Forest:
    """Fit random forests to X (..., n, features) and y (..., n); leading axes broadcast with `seed`.

    Each tree draws n rows with replacement, in proportion to `sample_weight`, and weighs a row by its count.
    """
    rows = (schema := schema_of(X)).read(X)
    n, features = rows.shape[-2:]
    targets, weight = checks.column("y", y, rows), checks.weights(sample_weight, rows)
    trees, seeds = checks.whole("trees", trees, 1), checks.wholes("seed", seed, 0)
    k = checks.whole(
        "features_per_split", features if features_per_split is None else features_per_split, 1, features
    )
    rules = tree_rules(depth, min_leaf)._replace(features_per_split=k)
    shape = checks.batch_shape(
        X=rows.shape[:-2], y=targets.shape[:-1], sample_weight=weight.shape[:-1], seed=seeds.shape
    )

    def grow(run: Ints) -> Grown:
        parts = (rows, 2), (targets, 1), (weight, 1), (seeds, 0)
        own_X, own_y, w, (own_seed,) = (checks.pick(part, axes, shape, run).copy() for part, axes in parts)
        chances = None if (w == w[0, 0]).all() else w[0] / w.sum()
        draws = np.random.default_rng(own_seed).choice(n, (trees, n), p=chances)
        bootstrap = np.array([np.bincount(drawn, minlength=n) for drawn in draws])
        origin = row_quantile(own_y, 0.5, w)
        centred, every = own_y - origin, np.arange(features)
        data = prepare(own_X, w > 0, schema.category_counts, None)
        rounding = rounding_of(centred, centred, origin, w)
        grower = Grower(data, np.zeros(1, np.int64), rules, rounding, 0 * every, repeat(every[None]), trees)
        keys = mix.py_func(mix.py_func(np.array([own_seed], np.uint64)) + np.arange(trees, dtype=np.uint64))  # type: ignore[attr-defined]
        for tree in until_interrupted(trees):
            leaves = grower.grow(centred, None, bootstrap[tree, None].astype(np.float64), keys[tree, None])
            leaves.fitted[:] += origin.item()
        sums = Sums(grower.trimmed(), np.array(grower.roots).reshape(1, -1), np.zeros(1), np.ones(1))
        return Grown(sums, own_X[0], own_y[0], bootstrap)

    return Forest(on_cores(grow, list(np.arange(prod(shape))[:, None])), shape, schema, trees)
