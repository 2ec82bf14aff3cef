"""Preparing X once for all trees: each feature's rows in sorted order, or each value as its bin."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .compiling import compiled, kernel
from .storage import Array

MOST_BINS = 255
"""With one more for missing values, a bin's number fits in a byte."""
_SAMPLE = 100_000


class Features(NamedTuple):
    """Data sets in the forms that the grower reads. The exact method has no bins, and the binned no order."""

    X: Array  # (sets, n, features)
    columns: Array  # (sets, features, n): the same, feature by feature
    order: Array  # (sets, features, n): rows by rising value, missing ones last
    bins: Array  # (sets, n, features)
    offsets: Array  # (sets, features + 1): where each feature's bins start in a histogram
    edges: Array  # (sets, all bins): a bin's upper edge or category; NaN for each feature's last, the missing
    categories: Array  # (features,): how many, and 0 for numbers


def prepare(X: Floats, present: Bools, categories: Ints, bins: int | None) -> Features:
    """Only the rows that are `present` (sets, n) decide the bins."""
    sets, n, features = X.shape
    columns = np.ascontiguousarray(X[:, : 0 if bins else n].transpose(0, 2, 1))
    numbers = np.zeros((sets, n if bins else 0, features), np.uint8)
    offsets = np.tile(np.cumsum([0, *(categories + (categories > 0))]), (sets, 1))
    edges = np.zeros((sets, features * (MOST_BINS + 1) if bins else 0))
    for i in range(sets if bins else 0):
        rows = np.flatnonzero(present[i])
        if len(rows) > _SAMPLE:
            rows = rows[np.sort(np.random.default_rng(0).choice(len(rows), _SAMPLE, replace=False))]
        padded = np.full((features, MOST_BINS + 1), np.inf)
        for f, count in enumerate(categories):
            upper = np.arange(count) if count else _upper_edges(X[i, rows, f], bins or 0)
            padded[f, : len(upper)] = upper
            offsets[i, f + 1] = offsets[i, f] + len(upper) + 1
            edges[i, offsets[i, f] : offsets[i, f + 1]] = np.append(upper, np.nan)
        find_bins(X[i], padded, np.diff(offsets[i]) - 1, numbers[i])
    return Features(
        X, columns, columns.argsort(axis=2).astype(np.uint32), numbers, offsets, edges, categories
    )


def _upper_edges(x: Floats, bins: int) -> Floats:
    """A bin for each value if there are few; otherwise bins of about equally many rows."""
    x = np.sort(x[~np.isnan(x)])
    last = np.flatnonzero(x[:-1] < x[1:])  # the last row of each value but the greatest
    if len(last) >= bins:
        wanted = np.arange(1, bins) * len(x) / bins - 1
        last = last[np.unique(np.minimum(last.searchsorted(wanted), len(last) - 1))]
    return np.append(midpoint(x[last], x[last + 1]), np.inf)


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway between two values, or the lower one if no float lies between them."""
    middle = 0.5 * below + 0.5 * above
    return np.where(middle < above, middle, below)


@kernel
def find_bins(X: Array, edges: Array, missing_bin: Array, bins: Array) -> None:
    for row in range(X.shape[0]):
        for f in range(X.shape[1]):
            bins[row, f] = _bisect(edges[f], X[row, f]) if X[row, f] == X[row, f] else missing_bin[f]


@compiled
def _bisect(edges: Array, x: float) -> int:
    """How many of 256 rising edges lie below x. Arithmetic in place of a branch spares mispredictions."""
    below = 0
    for halving in range(8):
        below += (128 >> halving) * (edges[below + (128 >> halving) - 1] < x)
    return below
