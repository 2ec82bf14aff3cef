"""Random forests: independent deep trees on bootstrap samples, averaged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, accumulate, add_up, pick
from .bagging import Bagger, resample
from .ensemble import Ensemble
from .grove import Grove, Run, outputs


@dataclass(frozen=True)
class ForestRun(Run):
    """A forest, with its training data and how often each tree drew each row."""

    X: Floats
    y: Floats
    bootstrap: Ints


class Forest(Ensemble[ForestRun]):
    """What `fit_forest` returns. Entry k along a `trees` axis describes the first k + 1 trees.

    With `vote=True` each tree says 1 if its output is above ½ and 0 otherwise, before the trees are averaged.
    """

    @property
    def trees(self) -> int:
        return self._trees

    @property
    def bootstrap(self) -> Ints:
        """How often each tree drew each training row: (..., trees, n)."""
        return self._collect(lambda run: run.bootstrap)

    def predict(self, X: ArrayLike, trees: int | None = None, *, vote: bool = False) -> Floats:
        """The mean of the first `trees` trees, or of all: (..., n)."""
        count = self._count("trees", trees, 1)

        def mean(runs: Sequence[ForestRun], X: Floats) -> Floats:
            return reduce(add_up, (ballots(h, vote) for h in outputs(runs, X, count)), np.zeros(1)) / count

        return self._each_row(X, mean)

    def staged_predict(self, X: ArrayLike, *, vote: bool = False) -> Floats:
        """The mean of the first 1, 2, … trees: (..., trees, n)."""
        return self._stack(X, self.trees, lambda runs, X: means(runs, X, self.trees, vote))

    def staged_error(self, X: ArrayLike, y: ArrayLike, *, vote: bool = False) -> Floats:
        """The MSE by number of trees or, with `vote`, the share misclassified: (..., trees)."""

        def curve(runs: Sequence[ForestRun], X: Floats, y: Floats, share: Floats) -> Iterator[Floats]:
            return (np.vecdot(errors(y, mean, vote), share) for mean in means(runs, X, self.trees, vote))

        return self._average(X, y, None, self.trees, curve)

    def oob_error(self, *, vote: bool = False) -> Floats:
        """`staged_error` on the training rows, each judged only by trees that did not draw it: (..., trees).

        Rows that every tree so far has drawn are left out; while that is all of them, the error is NaN.
        """

        def curve(run: ForestRun) -> Floats:
            unseen = run.bootstrap == 0
            judges = unseen.cumsum(axis=0)
            said = ballots(Forest([run], (), self.features, self.trees).tree_outputs(run.X), vote)
            mean = accumulate(np.zeros(1), said * unseen) / np.maximum(judges, 1)
            total, judged = (errors(run.y, mean, vote) * (judges > 0)).sum(axis=1), (judges > 0).sum(axis=1)
            return np.asarray(total / np.where(judged > 0, judged, np.nan))

        return self._collect(curve)


def means(runs: Sequence[ForestRun], X: Floats, trees: int, vote: bool) -> Iterator[Floats]:
    """The mean of the first 1, 2, … trees, a few at a time: (trees, runs, n)."""
    total, count = np.zeros((1, 1)), np.zeros(1)
    for h in outputs(runs, X, trees):
        total, count = accumulate(total[-1], ballots(h, vote)), count[-1] + np.arange(1.0, len(h) + 1)
        yield total / count[:, None, None]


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
    X = checks.table(X)
    n, features = X.shape[-2:]
    y, weight = checks.column("y", y, X), checks.weights(sample_weight, X)
    trees, min_leaf = checks.whole("trees", trees, 1), checks.whole("min_leaf", min_leaf, 1)
    depth = n if depth is None else checks.whole("depth", depth, 1)
    k = features if features_per_split is None else features_per_split
    k = checks.whole("features_per_split", k, 1, features)
    seed = checks.wholes("seed", seed, 0)
    shape = checks.batch_shape(
        X=X.shape[:-2], y=y.shape[:-1], sample_weight=weight.shape[:-1], seed=seed.shape
    )

    def grow(X: Floats, y: Floats, weight: Floats, seed: int) -> ForestRun:
        generator = np.random.default_rng(seed)
        bootstrap = resample(weight, trees, generator)
        grove = Grove(list(Bagger(X, y, bootstrap, depth, min_leaf, k, generator).forest()), 1)
        return ForestRun(grove, 0, trees, X, y, bootstrap)

    every = np.arange(prod(shape))
    data = pick(X, 2, shape, every), pick(y, 1, shape, every), pick(weight, 1, shape, every)
    return Forest(list(map(grow, *data, pick(seed, 0, shape, every))), shape, features, trees)
