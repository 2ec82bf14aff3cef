"""The one tree grower: exact, greedy, and a whole level of every run's tree at a time."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .leaves import Leaves
from .nodes import Nodes, Trees
from .splits import Level, Lineup, Targets


class Grower:
    """Grows one regression tree for each run of `X`, shaped (runs, n, features). X is sorted only once.

    `rounding` is each run's noise floor (see Targets). With `draw = (k, generator)`, every split chooses
    among k features picked at random.
    """

    def __init__(
        self,
        X: Floats,
        depth: int,
        min_leaf: int,
        rounding: Floats,
        draw: tuple[int, np.random.Generator] | None = None,
    ) -> None:
        self.runs, self.n, features = X.shape
        self.depth, self.min_leaf, self.rounding, self.draw = depth, min_leaf, rounding, draw
        self.columns = np.ascontiguousarray(X.reshape(-1, features).T)
        by_run = self.columns.reshape(features, self.runs, self.n)
        order = by_run.argsort(axis=2)
        rising = np.take_along_axis(by_run, order, axis=2)
        self.order = (order + np.arange(self.runs)[:, None] * self.n).reshape(features, -1)
        self.repeats = bool((rising[..., 1:] == rising[..., :-1]).any())

    def grow(self, target: Floats, weight: Floats | None) -> tuple[Trees, Leaves]:
        """Fit trees to `target`, shaped (runs, n). Run i's root is node i; a node's value is its mean."""
        lineup, level = self.roots(target, weight)
        levels, splits = [level], []
        size, noted = self.runs, self.runs
        node_of_row = level.id.repeat(self.n)
        for depth in range(self.depth):
            if depth and len(self.order) > 1:
                lineup, level = lineup.regroup(level, 2 * self.min_leaf, node_of_row)
                noted = size
            else:  # roots are lined up already, and so are children while there is only one list
                level = level.where(level.count >= 2 * self.min_leaf)
            candidates = lineup.candidates(level, self.min_leaf, self.draw_features(lineup, level))
            parents, feature, cut, gain = lineup.best(level, candidates)
            splits.append((parents.id, feature, lineup.threshold(feature, cut), gain))
            if not len(parents):
                break
            level = lineup.children(parents, feature, cut, size)
            levels.append(level)
            size += len(level)

        every = Level(np.concatenate([level.table for level in levels], axis=1))
        parent, feature, threshold, gain = map(np.concatenate, zip(*splits, strict=True))
        targets, count = lineup.targets, narrow(every.count, self.n)
        trees = Trees(
            roots=self.runs,
            depth=len(levels) - 1,
            value=every.total / every.weight * targets.unit.take(every.run),
            count=count,
            weight=count if weight is None else every.weight * targets.weight_unit.take(every.run),
            parent=narrow(parent, size),
            feature=narrow(feature, len(self.order)),
            threshold=threshold,
            gain=targets.true_gain(gain, every.run.take(parent)),
        )

        is_new_leaf = every.id >= noted
        is_new_leaf[parent] = False
        leaf = is_new_leaf.nonzero()[0]
        first, rows = every.first.take(leaf), every.count.take(leaf)
        node_of_row[lineup.rows(first, rows)] = leaf.repeat(rows)
        if weight is not None:
            self.place_absent(trees, node_of_row, weight)
        return trees, Leaves(node_of_row.reshape(target.shape), weight, trees.value)

    def place_absent(self, trees: Trees, node_of_row: Ints, weight: Floats) -> None:
        """Find leaves for the rows of no weight, which took no part in growing the trees."""
        absent = (weight.ravel() == 0).nonzero()[0]
        if len(absent):
            cells, stride = self.columns.ravel(), self.columns.shape[1]
            node_of_row[absent] = Nodes([trees]).descend(node_of_row[absent], cells, absent, stride)

    def roots(self, target: Floats, weight: Floats | None) -> tuple[Lineup, Level]:
        """Each run's rows of positive weight, as one node."""
        order, count = self.order, np.full(self.runs, self.n)
        if weight is not None:
            present = weight > 0
            order = order.compress(present.take(order).ravel()).reshape(len(order), -1)
            count = present.sum(axis=1)
        lineup = Lineup(order, self.columns, self.repeats, Targets(target, weight, self.rounding))
        run, stop = np.arange(self.runs), count.cumsum()
        first = stop - count
        return lineup, Level(np.array([run, run, first, count, *lineup.sums(0, first, stop)]))

    def draw_features(self, lineup: Lineup, level: Level) -> Ints | None:
        """The turn at which each node drew each feature, from 0; for the others, the number of features.

        A node whose k features are all constant in its rows draws on until one is not.
        """
        if self.draw is None:
            return None
        k, generator = self.draw
        features = len(self.order)
        turn = generator.random((len(level), features)).argsort(axis=1).T
        last_turn = k - 1
        if self.repeats and k < features:
            feature = np.arange(features)[:, None]
            varies = lineup.x(feature, level.first) < lineup.x(feature, level.first + level.count - 1)
            last_turn = np.maximum(last_turn, np.where(varies, turn, features).min(axis=0))
        return np.where(turn <= last_turn, turn, features)


def narrow(values: Ints, most: int) -> NDArray[np.integer]:
    """Integers from 0 to `most` in the smallest type that holds them: a batch keeps millions."""
    return values.astype(np.min_scalar_type(most))
