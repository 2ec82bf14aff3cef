"""The training features, sorted once, and the lists of rows that the grower cuts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, narrow, ranges


class Features:
    """X, shaped (runs or 1, n, features), as tables with a line a feature. Row `run * n + i` is X[run, i].

    `x` holds the values by row. `order` lists each run's rows by rising value, `rising` holds those values,
    and `rank` is each row's place in `order`.
    """

    def __init__(self, X: Floats, runs: int) -> None:
        n, self.count = X.shape[1:]
        by_run = X.transpose(2, 0, 1)
        order = by_run.argsort(axis=2)
        rising = np.take_along_axis(by_run, order, axis=2)
        rank = np.empty_like(order)
        np.put_along_axis(rank, order, np.arange(n), axis=2)
        self.repeats = bool((rising[..., 1:] == rising[..., :-1]).any())

        def table(values: NDArray[Any]) -> NDArray[Any]:
            return np.ascontiguousarray(np.broadcast_to(values, (self.count, runs, n))).reshape(
                self.count, -1
            )

        first_row = np.arange(runs)[:, None] * n
        self.x, self.rising = table(by_run), table(rising)
        self.order, self.rank = table(order + first_row), table(narrow(rank + first_row, runs * n))

    def sort(self, rows: Ints, count: Ints, drawn: Ints | None) -> tuple[Ints, Floats]:
        """List `rows`, `count` of them a node, by rising value within each node. Returns rows and values.

        There is a list for each feature, or for each line of `drawn` (lists, nodes).
        """
        size = self.rank.shape[1]
        if drawn is None:
            start = np.arange(0, self.rank.size, size)[:, None]
            rank = self.rank.take(rows, axis=1)
        else:
            start = (drawn * size).repeat(count, axis=1)
            rank = self.rank.take(start + rows)
        # One sort of small integers orders by node first and by rank second.
        node = np.arange(
            0, len(count) * size, size, dtype=np.int32 if len(count) * size < 2**31 else np.int64
        )
        node = node.repeat(count)
        key = rank + node
        key.sort(axis=1)
        key -= node
        place = key + start
        return self.order.take(place), self.rising.take(place)

    def draw(self, rows: Ints, count: Ints, k: int, generator: np.random.Generator) -> Ints:
        """k features for each node, in random order: (k, nodes). Not all are constant, if any varies."""
        shuffled = generator.random((len(count), self.count)).argsort(axis=1).T
        if self.repeats and k < self.count:
            first = count.cumsum() - count
            ends = self.x[shuffled[:k], rows.take(first)], self.x[shuffled[:k], rows.take(first + count - 1)]
            doubtful = np.equal(*ends).all(axis=0).nonzero()[0]
            count = count.take(doubtful)
            x, begin = (
                self.x.take(rows.take(ranges(first.take(doubtful), count)), axis=1),
                count.cumsum() - count,
            )
            varies = np.minimum.reduceat(x, begin, axis=1) < np.maximum.reduceat(x, begin, axis=1)
            turn = np.take_along_axis(varies, shuffled[:, doubtful], axis=0).argmax(axis=0)
            shuffled[0, doubtful] = shuffled[
                turn, doubtful
            ]  # the first to vary; any before it were of no use
        return shuffled[:k]
