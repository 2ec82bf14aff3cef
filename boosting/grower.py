"""The one tree grower: exact, greedy, and a whole level of every run's tree at a time."""

from functools import cached_property

import numpy as np

from .arrays import Floats, Ints, narrow
from .features import Features
from .leaves import Leaves
from .nodes import Nodes, Trees
from .splits import Cuts, Level, Lineup, midpoint
from .targets import Targets


class Grower:
    """Grows one regression tree for each run of `X`, shaped (runs or 1, n, features).

    `rounding` is each run's noise floor (see Targets). With `draw = (k, generator)`, every split chooses
    among k features picked at random, and ties go to the one picked first.
    """

    def __init__(
        self,
        X: Floats,
        depth: int,
        min_leaf: int,
        rounding: Floats,
        draw: tuple[int, np.random.Generator] | None = None,
    ) -> None:
        self.runs, self.n, self.features = len(rounding), X.shape[1], Features(X, len(rounding))
        self.depth, self.min_leaf, self.rounding = depth, min_leaf, rounding
        self.draw = draw if self.features.count > 1 else None

    def grow(self, target: Floats, weight: Floats | None) -> tuple[Trees, Leaves]:
        """Fit trees to `target`, shaped (runs, n), and find every row's leaf."""
        trees, node_of_row = self.divide(target, weight)
        if weight is not None and len(absent := (weight.ravel() == 0).nonzero()[0]):
            x = self.features.x
            node_of_row[absent] = Nodes([trees]).descend(node_of_row[absent], x.ravel(), absent, x.shape[1])
        return trees, Leaves(node_of_row.reshape(target.shape), weight, trees.value)

    def divide(self, target: Floats, weight: Floats | None) -> tuple[Trees, Ints]:
        """The trees, and the node where each row ends up. Rows of no weight stay at the root."""
        lineup, level = self.roots(target, weight)
        levels, splits = [level.table], []
        size = noted = self.runs
        node_of_row = level.id.repeat(self.n)
        for depth in range(self.depth):
            drawn = None
            if self.draw or (depth and self.features.count > 1):
                lineup, level, drawn = self.regroup(lineup, level, node_of_row)
                noted = size
            else:  # roots are lined up already, and so are children while there is only one list
                level = level.with_at_least(2 * self.min_leaf)
            same_as_ever = depth == 0 and weight is None and len(level.id)
            cuts = self.root_cuts if same_as_ever else Cuts(level.first, level.count, self.min_leaf)
            which, line, cut, score = lineup.best(level, cuts)
            parents = level.select(which)
            feature = line if drawn is None else drawn[line, which]
            splits.append((parents.id, feature, *lineup.neighbours(line, cut), score * parents.weight))
            if not len(which):
                break
            level = lineup.children(parents, line, cut, size)
            levels.append(level.table)
            size += len(level.id)

        every = Level(np.concatenate(levels, axis=1))
        parent, feature, below, above, gain = map(np.concatenate, zip(*splits, strict=True))
        targets, count = lineup.targets, narrow(every.count, self.n)
        trees = Trees(
            roots=self.runs,
            depth=len(levels) - 1,
            value=every.total / every.weight * targets.unit.take(every.run),
            count=count,
            weight=count if weight is None else every.weight * targets.weight_unit.take(every.run),
            parent=narrow(parent, size),
            feature=narrow(feature, self.features.count),
            threshold=midpoint(below, above),
            gain=targets.true_gain(gain, every.run.take(parent)),
        )

        is_new_leaf = every.id >= noted
        is_new_leaf[parent] = False
        leaf = is_new_leaf.nonzero()[0]
        rows = every.count.take(leaf)
        node_of_row[lineup.rows(every.first.take(leaf), rows)] = leaf.repeat(rows)
        return trees, node_of_row

    def roots(self, target: Floats, weight: Floats | None) -> tuple[Lineup, Level]:
        """Each run's rows of positive weight, as one node. Run i's root is node i."""
        lists = 1 if self.draw else self.features.count  # drawn features are lined up later
        order, x = self.features.order[:lists], self.features.rising[:lists]
        run, count = np.arange(self.runs), np.full(self.runs, self.n)
        if weight is not None and not weight.all():
            present = weight > 0
            places = present.take(order).ravel().nonzero()[0].reshape(lists, -1)
            order, x, count = order.take(places), x.take(places), present.sum(axis=1)
        lineup = Lineup(order, x, self.features.repeats, Targets(target, weight, self.rounding))
        stop = count.cumsum()
        first = stop - count
        return lineup, Level(np.array([run, run, first, count, *lineup.sums(0, first, stop)]))

    @cached_property
    def root_cuts(self) -> Cuts:
        return Cuts(np.arange(self.runs) * self.n, np.full(self.runs, self.n), self.min_leaf)

    def regroup(self, old: Lineup, level: Level, node_of_row: Ints) -> tuple[Lineup, Level, Ints | None]:
        """Line up the nodes that have enough rows to split, by every feature or by those drawn for them.

        Notes the rows of all the nodes in `node_of_row`, since the new lists may not hold them.
        """
        rows = old.rows(level.first, level.count)
        node_of_row[rows] = level.id.repeat(level.count)
        large = level.with_at_least(2 * self.min_leaf)
        if large is not level:
            rows = old.rows(large.first, large.count)
        drawn = self.features.draw(rows, large.count, *self.draw) if self.draw else None
        large.first[:] = large.count.cumsum() - large.count
        return Lineup(*self.features.sort(rows, large.count, drawn), old.repeats, old.targets), large, drawn
