"""Trees while they grow: the nodes and splits so far."""

from functools import cached_property

import numpy as np

from .arrays import Floats, Ints, narrow
from .lineup import Level, Lineup
from .nodes import Trees
from .splits import Splits, midpoint


class Growth:
    """`level` holds the newest nodes, as stretches of `lineup`.

    `splits` has, level by level, each split's node, the places on either side of its cut, and its score.
    """

    def __init__(self, lineup: Lineup, roots: Level) -> None:
        self.lineup, self.level = lineup, roots
        self.roots = self.size = len(roots.id)
        self.levels, self.noted = [roots.table], 0
        none = roots.id[:0]
        self.splits: list[tuple[Ints, Ints, Ints, Floats]] = [(none, none, none, np.zeros(0))]

    def split(self, splits: Splits) -> bool:
        """Make the best split of each node. Returns whether any was worth making."""
        node, line, cut = splits.best()
        if len(node):
            self.lineup, self.level = splits.lineup, splits.children(node, line, cut, self.size)
            self.levels.append(self.level.table)
            self.size += len(self.level.id)
            below = self.level.first[1::2] - 1
            sides = self.lineup.places(below), self.lineup.places(below + 1)
            self.splits.append(
                (splits.nodes.id.take(node), *sides, splits.score.take(line * splits.score.shape[1] + cut))
            )
        return bool(len(node))

    def trees(self) -> Trees:
        features, targets, every = self.lineup.features, self.lineup.targets, self.every_node
        parent, below, above, score = map(np.concatenate, zip(*self.splits, strict=True))
        count = narrow(every.count, features.n)
        return Trees(
            roots=self.roots,
            depth=len(self.levels) - 1,
            value=every.total / every.weight * targets.unit.take(every.run),
            count=count,
            weight=count if targets.weight is None else every.weight * targets.weight_unit.take(every.run),
            parent=narrow(parent, self.size),
            feature=narrow(below // features.rows, features.count),
            threshold=midpoint(features.rising.take(below), features.rising.take(above)),
            gain=targets.true_gain(score * every.weight.take(parent), every.run.take(parent)),
        )

    @cached_property
    def every_node(self) -> Level:
        return Level(np.concatenate(self.levels, axis=1))

    @cached_property
    def node_of_row(self) -> Ints:
        return np.arange(self.roots).repeat(self.lineup.features.n)

    def note_rows(self) -> Ints:
        """The rows of the newest nodes. Notes where they are, since the next lineup may leave some out."""
        level, self.noted = self.level, self.size
        rows = self.lineup.rows(level.first, level.count)
        self.node_of_row[rows] = level.id.repeat(level.count)
        return rows

    def leaf_of_row(self, trees: Trees) -> Ints:
        """Where each row has ended up, with one root a run. Rows of no weight stay at the root."""
        every = self.every_node
        is_new_leaf = every.id >= self.noted
        is_new_leaf[trees.parent] = False
        leaf = is_new_leaf.nonzero()[0]
        count = every.count.take(leaf)
        self.node_of_row[self.lineup.rows(every.first.take(leaf), count)] = leaf.repeat(count)
        return self.node_of_row
