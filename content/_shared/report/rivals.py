"""What boosting has to beat. Each rival predicts the test rows as `Search.predict` does."""

from collections.abc import Callable
from typing import Any

import numpy as np

import boosting
from boosting.arrays import Floats, Ints

from . import progress
from .columns import Data
from .fitting import affordable, with_every_class
from .splits import Split, sample

TREES = 50
_CELLS, _DUMMIES, _STEPS, _BLOCK = 2_000_000, 600, 200, 10_000


def rival_rows(data: Data, split: Split) -> Ints:
    return sample(split.train, affordable(data, _CELLS))


def _targets(data: Data, rows: Ints) -> tuple[Floats, Floats]:
    X, y = with_every_class(data, rows)
    return X, np.eye(len(data.classes))[y.astype(int)] if data.classes else y[:, None]


def constant(data: Data, split: Split) -> Floats:
    return np.tile(_targets(data, split.train)[1].mean(axis=0), (len(split.test), 1))


def linear(data: Data, split: Split) -> Floats:
    """Ridge or multinomial logistic regression, with a penalty of 1 on all but the intercept."""
    X, Y = _targets(data, rival_rows(data, split))
    design = _design(data, X)
    A = design(X)
    penalty = np.diag(np.arange(A.shape[1]) > 0)
    if data.classes:
        # The log loss never curves by more than ½, so these steps cannot overshoot. Momentum hastens them.
        inverse = np.linalg.inv(A.T @ A / 2 + penalty)
        weights: Any = np.zeros((A.shape[1], Y.shape[1]))
        ahead = weights
        for step in range(_STEPS):
            moved = ahead + inverse @ (A.T @ (Y - _softmax(A @ ahead)) - penalty @ ahead)
            weights, ahead = moved, moved + step / (step + 3) * (moved - weights)
    else:
        weights = np.linalg.solve(A.T @ A + penalty, A.T @ Y)
    blocks = np.array_split(split.test, len(split.test) // _BLOCK + 1)
    F = np.vstack([design(data.X[rows]) @ weights for rows in blocks])
    return _softmax(F) if data.classes else F


def _design(data: Data, train: Floats) -> Callable[[Floats], Floats]:
    """Standardised numbers with gaps at the mean, a flag for gaps, and a column for each common category."""
    numbers = np.ma.masked_invalid(np.delete(train, list(data.labels), axis=1))
    mean, spread = numbers.mean(axis=0).filled(0), numbers.std(axis=0).filled(0)
    spread = np.where(spread > 1e-12 * abs(mean), spread, np.inf)
    gappy, most = np.isnan(train).any(axis=0), max(2, _DUMMIES // max(len(data.labels), 1))

    def design(X: Floats) -> Floats:
        scaled = np.nan_to_num((np.delete(X, list(data.labels), axis=1) - mean) / spread)
        dummies = [X[:, [f]] == np.arange(min(len(labels), most)) for f, labels in data.labels.items()]
        return np.column_stack([np.ones(len(X)), scaled, np.isnan(X[:, gappy]), *dummies])

    return design


def _softmax(F: Floats) -> Floats:
    odds = np.exp(F - F.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def forest(data: Data, split: Split) -> Floats:
    """With several classes, one forest for each."""
    X, Y = _targets(data, rival_rows(data, split))
    count = len(data.names)
    tried = max(1, round(count**0.5) if data.classes else (count + 1) // 2)

    def half(job: tuple[int, int]) -> Floats:
        y, both = Y[:, job[0]], np.vstack([X, data.X[split.test]])
        for f, labels in data.labels.items():  # Categories take the order of their mean target.
            codes = np.nan_to_num(both[:, f], nan=len(labels) + 1).astype(int)
            sums, sizes = (np.bincount(codes[: len(y)], w, len(labels) + 2) for w in (y - y.mean(), None))
            both[:, f] = (sums / (sizes + 1))[codes]
        trees = boosting.fit_forest(
            both[: len(y)],
            y,
            TREES // 2,
            features_per_split=tried,
            min_leaf=max(2, len(y) // 20_000),
            seed=job[1],
        )
        return trees.predict(both[len(y) :])

    outputs = [1] if len(data.classes) == 2 else range(Y.shape[1])
    halves = progress.each("Growing the forest", half, [(k, seed) for k in outputs for seed in (0, 1)])
    said = np.reshape(halves, (len(outputs), 2, -1)).mean(axis=1).T
    if not data.classes:
        return np.asarray(said)
    # One more tree that says the classes' shares, as a probability of 0 would have an endless loss.
    shares = (np.column_stack([1 - said, said]) if len(outputs) == 1 else said) + Y.mean(axis=0) / TREES
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))
