"""The one tree grower: exact, greedy, and a whole level of many trees at a time."""

from functools import cached_property

import numpy as np

from .arrays import Floats
from .cuts import Cuts, PackedCuts, PickedCuts
from .features import Features
from .growth import Growth
from .leaves import Leaves
from .lineup import Level, Lineup
from .nodes import Nodes, Trees
from .splits import Splits
from .targets import Targets


class Grower:
    """Grows one regression tree for each run of `X`, shaped (runs, n, features).

    `rounding` is each run's noise floor (see Targets).
    """

    def __init__(self, X: Floats, depth: int, min_leaf: int, rounding: Floats) -> None:
        self.runs, self.features = len(X), Features(X)
        self.depth, self.min_leaf, self.rounding = depth, min_leaf, rounding

    def grow(self, target: Floats, weight: Floats | None) -> tuple[Trees, Leaves]:
        """Fit trees to `target`, shaped (runs, n), and find every row's leaf."""
        growth = self.divide(*self.roots(target, weight))
        trees = growth.trees()
        leaf = growth.leaf_of_row(trees)
        if weight is not None and len(absent := (weight.ravel() == 0).nonzero()[0]):
            x = self.features.x
            leaf[absent] = Nodes([trees]).descend(leaf[absent], x.ravel(), absent, x.shape[1])
        return trees, Leaves(leaf.reshape(target.shape), weight, trees.value)

    def divide(self, lineup: Lineup, roots: Level) -> Growth:
        """Split the roots, then their children, and so on."""
        growth = Growth(lineup, roots)
        for depth in range(self.depth):
            nodes = growth.level.with_at_least(2 * self.min_leaf)
            if not len(nodes.id) or not growth.split(self.splits(growth, nodes, depth)):
                break
        return growth

    def roots(self, target: Floats, weight: Floats | None) -> tuple[Lineup, Level]:
        """Each run's rows of positive weight, as one node. Run i's root is node i."""
        features, place, count = self.features, None, np.full(self.runs, self.features.n)
        if weight is not None and not weight.all():
            present = weight > 0
            place = present.take(features.order).ravel().nonzero()[0].reshape(features.count, -1)
            count = present.sum(axis=1)
        lineup = Lineup(features, Targets(target, weight, self.rounding, features.order), place)
        return lineup, lineup.roots(np.arange(self.runs), count)

    def splits(self, growth: Growth, nodes: Level, depth: int) -> Splits:
        """Every way to split the given nodes, which are among the newest."""
        lineup = growth.lineup
        if depth == 0 and lineup.place is None:
            return Splits(lineup, nodes, self.root_cuts)
        if self.features.count == 1:  # a stretch of a sorted list is sorted
            return Splits(lineup, nodes, PickedCuts(nodes.first, nodes.count, self.min_leaf))
        cuts = PackedCuts(nodes.count, self.min_leaf)
        if depth == 0 and nodes is growth.level:
            return Splits(lineup, nodes, cuts)
        rows = growth.note_rows()
        if nodes is not growth.level:
            rows = lineup.rows(nodes.first, nodes.count)
        lineup = Lineup(self.features, lineup.targets, self.features.sort(rows, cuts))
        return Splits(lineup, nodes.starting_at(cuts.begin), cuts)

    @cached_property
    def root_cuts(self) -> Cuts:
        count = np.full(self.runs, self.features.n)
        if self.features.count > 1:
            return PackedCuts(count, self.min_leaf)
        return PickedCuts(count.cumsum() - count, count, self.min_leaf)
