"""The rows in play, listed in the orders in which they can be cut."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Ints, Number, extremes, gather, ranges, running_total
from .cuts import Cuts, PackedCuts, PickedCuts
from .features import Features
from .targets import Targets

Sums = tuple[Ints, NDArray[Any] | None]  # of the weighted targets, and of the weights if there are any


class Level:
    """Nodes of one depth, as the columns of one table so that choosing among them is a single step.

    Node `id` holds the entries `first : first + count` of a Lineup's lists, laid end to end. `total` and
    `weight` are their sums, in the units of Targets.
    """

    def __init__(self, table: Ints) -> None:
        self.table = table
        self.id, self.run, self.first = table[0], table[1], table[2]
        self.count, self.total, self.weight = table[3], table[4], table[5]

    def select(self, which: Ints) -> "Level":
        """The nodes at the given places, which are in rising order."""
        return self if len(which) == len(self.id) else Level(self.table.take(which, axis=1))

    def starting_at(self, first: Ints) -> "Level":
        """The same nodes in a new Lineup."""
        moved = Level(self.table.copy())
        moved.first[:] = first
        return moved

    def with_at_least(self, rows: int) -> "Level":
        return self.select((self.count >= rows).nonzero()[0])


class Lineup:
    """The rows in play, listed once for each feature: node by node, and by that feature within a node.

    Cutting a node is then cutting a list. `place` holds each entry's place in `features`; None stands for all
    of those, as they are.
    """

    def __init__(self, features: Features, targets: Targets, place: Ints | None) -> None:
        self.features, self.targets, self.place = features, targets, place
        self.width = features.rows if place is None else place.shape[1]

    def read(self, by_place: NDArray[Number]) -> NDArray[Number]:
        """A new array with a table's value for every entry."""
        return by_place.copy() if self.place is None else gather(by_place, self.place)

    def places(self, entries: Ints) -> Ints:
        return entries if self.place is None else gather(self.place, entries)

    def rows(self, first: Ints, count: Ints) -> Ints:
        """The rows of the given nodes, node after node."""
        return gather(self.features.order, self.places(ranges(first, count)))

    def roots(self, run: Ints, count: Ints) -> Level:
        """The first list, divided into nodes of `count` rows that are numbered from 0."""
        first, targets = count.cumsum() - count, self.targets

        def sums(by_place: Ints) -> Ints:
            return np.add.reduceat(by_place[0] if self.place is None else by_place.take(self.place[0]), first)

        weight = count if targets.weight is None else sums(targets.weight)
        return Level(np.array([np.arange(len(run)), run, first, count, sums(targets.weighted), weight]))

    @cached_property
    def running(self) -> Sums:
        total, weight = running_total(self.read(self.targets.weighted)), self.targets.weight
        return total, None if weight is None else running_total(self.read(weight))

    def sums_left(self, level: Level, cuts: Cuts) -> Sums:
        """What lies on the left of each cut of each list."""
        if isinstance(cuts, PickedCuts):  # the same running totals serve every level
            total, weight = self.running
            return cuts.sum_left(total), None if weight is None else cuts.sum_left(weight)
        assert isinstance(cuts, PackedCuts)
        total, weight = cuts.sum_left(self.read(self.targets.weighted), level.total), self.targets.weight
        return total, None if weight is None else cuts.sum_left(self.read(weight), level.weight)

    def allowed(self, cuts: Cuts) -> Bools | None:
        """Which cuts leave enough rows and part no equal values; None if all do."""
        if not self.features.repeats:
            return cuts.fits
        tier = self.read(self.features.tier)
        is_gap = np.empty(tier.shape, dtype=np.bool_)  # the very last is left unset, as no cut fits there
        np.not_equal(tier.ravel()[:-1], tier.ravel()[1:], out=is_gap.ravel()[:-1])
        allowed = cuts.before(is_gap)
        if cuts.fits is not None:
            allowed &= cuts.fits
        return allowed

    def is_mixed(self, level: Level) -> Bools:
        """Whether each node's targets differ by more than rounding."""
        low, high = extremes(self.targets.target.take(self.rows(level.first, level.count)), level.count)
        mixed: Bools = high - low > level.count * self.targets.rounding.take(level.run)
        return mixed
