"""The training features, sorted once, and the lists of rows that the grower cuts."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, gather
from .cuts import Cuts

# NumPy sorts a few short stretches faster than one long list. This many numbers go into each call.
SORTED_AT_ONCE = 3000


class Features:
    """X, shaped (runs, n, features), as tables with a line a feature. Row `run * n + i` is X[run, i].

    `x` holds the values by row, and `rank` each row's column in the other tables, which list each run's rows
    by rising value. A *place* is a flat index into those: `order` has its row and `rising` its value.
    `repeats` says whether two rows of one tree can have the same value.
    """

    def __init__(self, X: Floats) -> None:
        runs, self.n, self.count = X.shape
        self.rows = runs * self.n
        by_run = np.ascontiguousarray(X.transpose(2, 0, 1))
        order = by_run.argsort(axis=2)
        order += np.arange(runs)[:, None] * self.n
        self.x, self.order = by_run.reshape(self.count, -1), order.reshape(self.count, -1)
        self.rising = np.take_along_axis(self.x, self.order, axis=1)
        self.rank = np.empty(self.order.shape, dtype=np.int32)
        np.put_along_axis(self.rank, self.order, np.arange(self.rows), axis=1)
        self.repeats = has_repeats(self.rising.reshape(by_run.shape))

    @cached_property
    def tier(self) -> NDArray[np.integer]:
        """By place, a small number that changes where the value does."""
        tier = np.zeros(self.rising.shape, dtype=np.min_scalar_type(self.rows))
        (self.rising[:, 1:] != self.rising[:, :-1]).cumsum(axis=1, dtype=tier.dtype, out=tier[:, 1:])
        return tier

    def sort(self, rows: Ints, cuts: Cuts, drawn: Ints | None = None) -> Ints:
        """The places of `rows`, which come node after node, by rising value within each node.

        There is a list for each feature, or for each line of `drawn` (lists, nodes).
        """
        if drawn is None:
            start = np.arange(self.count)[:, None] * self.rows
            key = gather(self.rank, rows, axis=1)
        else:
            start = cuts.spread(drawn * self.rows)
            key = gather(self.rank, start + rows)
        # One sort of small integers orders by node first and by rank second.
        kind = np.int32 if len(cuts.begin) * self.rows < 2**31 else np.int64
        node = cuts.spread(np.arange(0, len(cuts.begin) * self.rows, self.rows, dtype=kind))
        key = key.astype(kind, copy=False)
        key += node
        starts = cuts.begin.take(cuts.owner[:: SORTED_AT_ONCE // len(key) + 1])
        for first, stop in pairwise([*starts.tolist(), len(rows)]):
            key[:, first:stop].sort()
        key -= node
        place = key.astype(np.int64)
        place += start
        return place


def has_repeats(rising: Floats) -> bool:
    return bool((rising[..., 1:] == rising[..., :-1]).any())
