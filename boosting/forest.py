"""Random forests: independent deep trees on bootstrap samples, averaged."""

from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Floats, Ints, chunks, pick
from .cart import grow_trees
from .ensemble import Ensemble, Run
from .nodes import join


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
        return self._each(lambda run, X: run.evaluate(X, count, lambda h: ballots(h, vote).mean(axis=0)), X)

    def staged_predict(self, X: ArrayLike, *, vote: bool = False) -> Floats:
        """The mean of the first 1, 2, … trees: (..., trees, n)."""
        return self._each(lambda run, X: self._staged(run, X, vote), X)

    def staged_error(self, X: ArrayLike, y: ArrayLike, *, vote: bool = False) -> Floats:
        """The MSE by number of trees or, with `vote`, the share misclassified: (..., trees)."""
        return self._each(lambda run, X, y: errors(y, self._staged(run, X, vote), vote).mean(axis=1), X, y=y)

    def oob_error(self, *, vote: bool = False) -> Floats:
        """`staged_error` on the training rows, each judged only by trees that did not draw it: (..., trees).

        Rows that every tree so far has drawn are left out; while that is all of them, the error is NaN.
        """

        def curve(run: ForestRun) -> Floats:
            unseen = run.bootstrap == 0
            judges = unseen.cumsum(axis=0)
            said = run.evaluate(run.X, self.trees, lambda h: ballots(h, vote))
            mean = (said * unseen).cumsum(axis=0) / np.maximum(judges, 1)
            total, judged = errors(run.y, mean, vote).sum(axis=1, where=judges > 0), (judges > 0).sum(axis=1)
            return np.divide(total, judged, out=np.full(self.trees, np.nan), where=judged > 0)

        return self._collect(curve)

    def _staged(self, run: ForestRun, X: Floats, vote: bool) -> Floats:
        count = np.arange(1.0, self.trees + 1)[:, None]
        return run.evaluate(X, self.trees, lambda h: ballots(h, vote).cumsum(axis=0) / count)


def ballots(outputs: Floats, vote: bool) -> Floats:
    return (outputs > 0.5).astype(np.float64) if vote else outputs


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
        bootstrap = generator.multinomial(n, weight / weight.sum(), size=trees)
        draw = (k, generator) if k < features else None
        groups = [bootstrap[chunk].astype(np.float64) for chunk in chunks(trees, X.size // 4)]
        nodes, begin = join([grow_trees(X, y, group, depth, min_leaf, draw) for group in groups])
        roots = np.concatenate([at + np.arange(len(group)) for at, group in zip(begin, groups, strict=True)])
        return ForestRun(nodes, roots, None, X, y, bootstrap)

    every = np.arange(prod(shape))
    data = pick(X, 2, shape, every), pick(y, 1, shape, every), pick(weight, 1, shape, every)
    return Forest(list(map(grow, *data, pick(seed, 0, shape, every))), shape, features, trees)
