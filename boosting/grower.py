"""The one tree grower: exact, greedy, and a whole level of every run's tree at a time."""

import numpy as np

from .arrays import Bools, Floats, Ints, ranges
from .leaves import Leaves
from .nodes import Nodes
from .splits import Level, Lineup, Targets, midpoint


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
        self.X = X.reshape(-1, features)
        self.columns = np.ascontiguousarray(self.X.T)
        by_run = self.columns.reshape(features, self.runs, self.n)
        order = by_run.argsort(axis=2)
        self.sorted = np.take_along_axis(by_run, order, axis=2)
        self.order = (order + np.arange(self.runs)[:, None] * self.n).reshape(features, -1)
        self.repeats = bool((self.sorted[..., 1:] == self.sorted[..., :-1]).any())

    def grow(self, target: Floats, weight: Floats | None) -> tuple[Nodes, Leaves]:
        """Fit trees to `target`, shaped (runs, n). Run i's root is node i; a node's value is its mean."""
        lineup, level = self.roots(target, weight)
        levels, splits = [level], []
        size = self.runs
        leaf = np.full(target.size, -1)

        def settle(done: Level) -> None:
            places, owner, _ = ranges(done.first, done.count)
            leaf[lineup.order.ravel()[places]] = done.id[owner]

        for depth in range(self.depth):
            is_open = level.count >= 2 * self.min_leaf
            if not is_open.all():
                settle(level.select((~is_open).nonzero()[0]))
                level = level.select(is_open.nonzero()[0])
            if not len(level.id):
                break
            if depth:
                lineup, level = lineup.regroup(level)
            candidates = lineup.candidates(level, self.min_leaf, self.draw_features(lineup, level))
            which, feature, cut, gain = lineup.best(level, candidates)
            if len(which) < len(level.id):
                settle(level.select(np.delete(np.arange(len(level.id)), which)))
                level = level.select(which)
            splits.append((level.id, feature, lineup.threshold(feature, cut), gain))
            level = children(lineup, level, feature, cut, size)
            levels.append(level)
            size += len(level.id)
        settle(level)

        nodes = assemble(levels, splits, lineup.targets)
        if lineup.weight is not None:  # rows of no weight took no part, but they too need a leaf
            absent = (leaf < 0).nonzero()[0]
            leaf[absent] = nodes.descend(absent // self.n, self.X, absent)
        return nodes, Leaves(leaf.reshape(target.shape), weight, nodes.value)

    def roots(self, target: Floats, weight: Floats | None) -> tuple[Lineup, Level]:
        """Each run's rows of positive weight, as one node."""
        order, count = self.order, np.full(self.runs, self.n)
        if weight is not None:
            present = weight > 0
            order = order.compress(present.ravel()[order.ravel()]).reshape(len(order), -1)
            count = present.sum(axis=1)
        lineup = Lineup(order, self.columns, self.repeats, Targets(target, weight, self.rounding))
        run, stop = np.arange(self.runs), count.cumsum()
        first = stop - count
        return lineup, Level(run, run, first, count, *lineup.sums(np.zeros_like(run), first, stop))

    def draw_features(self, lineup: Lineup, level: Level) -> Bools | None:
        """Which features each node may use. If all that it drew are constant there, it draws on."""
        if self.draw is None:
            return None
        k, generator = self.draw
        feature = np.arange(len(self.order))[:, None]
        turn = generator.random((len(feature), len(level.id)))
        last_turn = np.sort(turn, axis=0)[k - 1]
        if self.repeats:
            varies = lineup.x(feature, level.first) < lineup.x(feature, level.first + level.count - 1)
            last_turn = np.maximum(last_turn, np.where(varies, turn, 1).min(axis=0))
        drawn: Bools = turn <= last_turn
        return drawn

    def midpoints(self) -> Floats:
        """Every threshold that the first feature can get while no row is left out: (runs, n - 1)."""
        return midpoint(self.sorted[0, :, :-1], self.sorted[0, :, 1:])


def children(lineup: Lineup, parents: Level, feature: Ints, cut: Ints, first_id: int) -> Level:
    """The two halves of each parent, as stretches of the list of the feature that it was cut on."""

    def pairs(left: Ints, right: Ints) -> Ints:
        both = np.empty(2 * len(left), dtype=np.int64)
        both[::2], both[1::2] = left, right
        return both

    count = cut - parents.first
    first = feature * lineup.order.shape[1] + parents.first
    total, weight = lineup.sums(feature, parents.first, cut)
    return Level(
        id=np.arange(first_id, first_id + 2 * len(cut)),
        run=pairs(parents.run, parents.run),
        first=pairs(first, first + count),
        count=pairs(count, parents.count - count),
        total=pairs(total, parents.total - total),
        weight=pairs(weight, parents.weight - weight),
    )


def assemble(levels: list[Level], splits: list[tuple[Ints, Ints, Floats, Floats]], targets: Targets) -> Nodes:
    """Write the levels into one table, back in the units of the data."""
    every = Level(*map(np.concatenate, zip(*levels, strict=True)))
    size, runs = len(every.id), len(targets.unit)
    unit, weight_unit = targets.unit[every.run], targets.weight_unit[every.run]
    nodes = Nodes(
        feature=np.zeros(size, dtype=np.int64),
        threshold=np.full(size, np.inf),
        left=every.id,
        gain=np.zeros(size),
        value=every.total / every.weight * unit,
        count=every.count,
        weight=every.weight * weight_unit,
        depth=sum(len(level.id) > 0 for level in levels) - 1,
    )
    if splits:
        parent, feature, threshold, gain = map(np.concatenate, zip(*splits, strict=True))
        nodes.feature[parent] = feature
        nodes.threshold[parent] = threshold
        nodes.left[parent] = np.arange(runs, size, 2)
        nodes.gain[parent] = targets.true_gain(gain, every.run[parent])
    return nodes
