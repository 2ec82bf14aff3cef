"""Rows grouped by the leaf that they fell into, and the statistics that losses ask of each group."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats


@dataclass(frozen=True)
class Leaves:
    """`node[run, i]` is row i's leaf. Statistics come back with one entry for each node of the trees."""

    node: NDArray[np.integer]
    weight: Floats | None
    fitted: Floats  # each node's G / (H + λ); with no curvature or λ, its mean negative gradient

    @staticmethod
    def single(runs: int, n: int, weight: Floats | None) -> "Leaves":
        """All of each run's rows in one leaf."""
        return Leaves(np.arange(runs).repeat(n).reshape(runs, n), weight, np.zeros(runs))

    def sum(self, values: Floats) -> Floats:
        """The weighted sum in each leaf."""
        weighted = values if self.weight is None else values * self.weight
        sums = np.bincount(self.node.ravel(), weighted.ravel(), len(self.fitted))
        return sums.astype(np.float64, copy=False)

    def ratio(self, above: Floats, below: Floats) -> Floats:
        """Σ above / Σ below in each leaf; 0 where the divisor vanishes."""
        divisor = self.sum(below)
        least = 1e-150 * self.sum(np.ones_like(below))
        return np.divide(self.sum(above), divisor, out=np.zeros_like(divisor), where=divisor > least)

    def mean(self, values: Floats) -> Floats:
        """The weighted mean in each leaf."""
        return self.ratio(values, np.ones_like(values))

    def quantile(self, values: Floats, q: float) -> Floats:
        """The lowest value in each leaf that has a share q of the leaf's weight at or below it."""
        runs, n = values.shape
        node = self.node.ravel()
        order = (values.argsort(axis=1) + np.arange(runs)[:, None] * n).ravel()
        # NumPy sorts small integers in linear time.
        order = order[node.astype(np.min_scalar_type(len(self.fitted)))[order].argsort(kind="stable")]
        count = np.bincount(node, minlength=len(self.fitted))
        leaf = count.nonzero()[0]
        count = count[leaf]
        first = count.cumsum() - count
        if self.weight is None:
            below = np.ceil(q * count).astype(np.int64) - 1
        else:
            # As whole numbers, so that a leaf's running total owes nothing to the leaves before it.
            unit = np.ldexp(1.0, np.frexp(self.weight.max(axis=1, keepdims=True))[1] + n.bit_length() - 62)
            total = np.append(0, (self.weight / unit).astype(np.int64).ravel()[order].cumsum())
            wanted = q * (total[first + count] - total[first])
            below = np.add.reduceat(total[1:] - total[first].repeat(count) < wanted.repeat(count), first)
        quantiles = np.zeros(len(self.fitted))
        quantiles[leaf] = values.ravel()[order[first + below]]
        return quantiles
