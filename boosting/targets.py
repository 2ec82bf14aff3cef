"""The numbers that trees are fitted to, held as integers so that every sum is exact."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import EPSILON, Floats, Ints, gather, to_whole, whole_bits


class Targets:
    """What a batch of trees is fitted to. Rows are numbered through the batch: `run * n + i`.

    `target` is by row. `weighted` (target × weight) and `weight` are by place in `order` (see Features).
    Weights of an integer type are used as they are.
    `rounding` is, for each run, the difference between two targets that rounding alone can explain.
    """

    def __init__(self, target: Floats, weight: NDArray[Any] | None, rounding: Floats, order: Ints) -> None:
        runs, n = target.shape
        self.target = target.ravel()
        self.weight: NDArray[Any] | None = None
        self.weight_unit = np.ones(runs)
        heaviest = 1.0
        if weight is not None:
            if weight.dtype.kind == "i":
                whole, heaviest = weight, 2.0 ** int(weight.max()).bit_length()
            else:
                whole, self.weight_unit = to_whole(weight)
                whole, heaviest = np.maximum(whole, weight > 0), 2.0 ** whole_bits(n)
            self.weight = gather(whole, order)
            target = target * (whole / heaviest)
        whole, unit = to_whole(target)
        self.weighted = gather(whole, order)
        self.unit = unit * heaviest  # of a mean: a sum of `weighted` over a sum of `weight`
        noise = rounding / unit + 4 * (n + 16) * EPSILON * 2.0 ** whole_bits(n)
        self.rounding = noise * unit
        self.margin = noise / heaviest**0.5  # the same, as a difference between square roots of gains

    def true_gain(self, gain: Floats, run: Ints) -> Floats:
        """Gains in the units of the data: weight × target²."""
        unit = self.unit.take(run)
        with np.errstate(over="ignore"):  # targets beyond 1e154 can be fitted, though not squared
            return gain * self.weight_unit.take(run) * unit * unit
