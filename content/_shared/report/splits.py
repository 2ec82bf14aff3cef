"""Which rows test the model, and the folds of the others, which choose its settings."""

from typing import NamedTuple

import numpy as np

from boosting.arrays import Ints

from .cells import TableError
from .columns import Data

_FEWEST_TEST_ROWS, _PERIODS = 10, 20


class Split(NamedTuple):
    train: Ints
    test: Ints
    folds: list[tuple[Ints, Ints]]
    """Training and validation rows, all of them in `train`."""
    units: Ints
    """For each test row: rows with one number are not independent, being of one group or period."""


def split(data: Data) -> Split:
    n = len(data.y)
    folds, held = 5 if n < 2000 else 3, max(n // 5, _FEWEST_TEST_ROWS)
    by = data.time or data.group
    if by is None:
        order = np.random.default_rng(0).permutation(n)
        if data.classes:  # Dealing one class after another gives every part its share of each.
            order = order[np.argsort(data.y[order], kind="stable")]
        is_test = np.diff(np.arange(n + 1) * held // n) > 0
        train, test = order[~is_test], order[is_test]
        fold = np.arange(len(train)) % folds
        return Split(
            train, test, [(train[fold != k], train[fold == k]) for k in range(folds)], np.arange(held)
        )

    unit = np.unique(by.values, return_inverse=True)[1]
    if data.group:
        unit = np.random.default_rng(0).permutation(unit.max() + 1)[unit]
    first_test = min(np.sort(unit)[-held], unit.max() - 1)
    train, test = np.flatnonzero(unit < first_test), np.flatnonzero(unit >= first_test)
    if first_test <= folds:
        raise TableError(
            f"{by.name!r} has too few different values to split the rows by. Choose another column."
        )
    if data.group:
        fold = unit[train] % folds
        pairs = [(train[fold != k], train[fold == k]) for k in range(folds)]
        return Split(train, test, pairs, unit[test] - first_test)
    # The later half of the times is validated in periods, each by a model of all that came before it.
    start = min(first_test // 2, first_test - folds)
    fold = (unit[train] - start) * folds // (first_test - start)
    periods = (unit[test] - first_test) * _PERIODS // (unit.max() + 1 - first_test)
    return Split(train, test, [(train[fold < k], train[fold == k]) for k in range(folds)], periods)


def sample(rows: Ints, most: int) -> Ints:
    """The rows, or the same random few of them in every build."""
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
