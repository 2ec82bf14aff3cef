"""Score every way to cut a node in two, and choose the best, for many nodes at once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Floats, Ints, Number, largest, ranges, running_total
from .targets import Targets


class Level:
    """Nodes of one depth, as the columns of one table so that choosing among them is a single step.

    Node `id` holds the rows `order.flat[first : first + count]` of a Lineup. `total` and `weight` are their
    sums, in the units of Targets.
    """

    def __init__(self, table: Ints) -> None:
        self.table = table
        self.id, self.run, self.first = table[0], table[1], table[2]
        self.count, self.total, self.weight = table[3], table[4], table[5]

    def select(self, which: Ints) -> "Level":
        """The nodes at the given places, which are in rising order."""
        return self if len(which) == len(self.id) else Level(self.table.take(which, axis=1))

    def with_at_least(self, rows: int) -> "Level":
        return self.select((self.count >= rows).nonzero()[0])


class Cuts:
    """Every place to cut the given nodes that leaves `min_leaf` rows on each side, node after node.

    Cut i falls in node `owner[i]`, just before column `column[i]` of a Lineup.
    """

    def __init__(self, first: Ints, count: Ints, min_leaf: int) -> None:
        self.count, self.min_leaf = count, min_leaf
        self.per_node = count - (2 * min_leaf - 1)
        self.begin = self.per_node.cumsum() - self.per_node
        self.owner = np.arange(len(count)).repeat(self.per_node)
        self.rows_left = np.arange(min_leaf, min_leaf + len(self.owner))
        self.rows_left -= self.spread(self.begin)
        self.column = self.spread(first)
        self.column += self.rows_left

    def spread(self, by_node: NDArray[Number]) -> NDArray[Number]:
        """Each node's value, once for each of its cuts."""
        return by_node.repeat(self.per_node)

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """The number of rows on the left, and that times the number on the right."""
        left = self.rows_left.astype(np.float64)
        product = self.spread(self.count.astype(np.float64))
        product -= left
        product *= left
        return left, product


class Choice(NamedTuple):
    """The best cut of each node that is worth splitting."""

    which: Ints  # the node's place in its Level
    line: Ints  # the list to cut
    cut: Ints
    score: Floats


class Lineup:
    """The rows in play, listed once for each feature: node by node, and by that feature within a node.

    Cutting a node is then cutting a list, and the sums on either side are differences of a running total.
    `order` holds the rows and `x` their values. `repeats` says whether neighbours in `x` may be equal.
    """

    def __init__(self, order: Ints, x: Floats, repeats: bool, targets: Targets) -> None:
        self.order, self.x, self.repeats, self.targets = order, x, repeats, targets
        self.total = running_total(targets.weighted.take(order))
        self.weight = None if targets.weight is None else running_total(targets.weight.take(order))

    def rows(self, first: Ints, count: Ints) -> Ints:
        """The rows of the given nodes, node after node."""
        return self.order.take(ranges(first, count))

    def sums(self, line: Ints | int, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """The weighted target and the weight of the rows `order[line, first:stop]`."""
        # All lists hold the same rows before a node, so the first list's total serves for `first`.
        end = line * self.total.shape[1] + stop
        total = self.total.take(end) - self.total.take(first)
        return total, stop - first if self.weight is None else self.weight.take(end) - self.weight.take(first)

    def scores(self, level: Level, cuts: Cuts) -> tuple[Floats, Bools | None]:
        """The squared error that each cut removes, over its node's weight; and which cuts are allowed.

        If the left rows weigh L, the right ones R, and the left targets sum to `excess` more than they would
        at the node's mean, then  gain = excess² / (L × R) × (L + R).
        """

        def left_of_cut(running: Ints) -> Ints:
            left: Ints = running.take(cuts.column, axis=1)
            left -= cuts.spread(running.take(level.first))
            return left

        if self.weight is None:
            left, product = cuts.sides
        else:  # subtract as integers, or a very light side could round to nothing
            whole = left_of_cut(self.weight)
            left = whole.astype(np.float64)
            product = left * np.subtract(cuts.spread(level.weight), whole, out=whole)
        score = left_of_cut(self.total).astype(np.float64)
        score -= left * cuts.spread(level.total / level.weight)
        score *= score
        score /= product
        if not self.repeats:
            return score, None
        allowed = (self.x[:, :-1] != self.x[:, 1:]).take(
            cuts.column - 1, axis=1
        )  # never between equal values
        score *= allowed
        return score, allowed

    def best(self, level: Level, cuts: Cuts) -> Choice:
        """Cuts within rounding of the best are tied; the first list wins, then the lowest cut."""
        score, allowed = self.scores(level, cuts)
        top = np.maximum.reduce(score) if len(score) > 1 else score[0]
        bar = np.sqrt(largest(top, cuts.begin)) - self.targets.margin.take(level.run) / np.sqrt(level.weight)
        gainless = (bar <= 0).nonzero()[0]
        bar *= bar
        if len(gainless):
            # A split that gains nothing may open the way for one that does, as in XOR. But if every gap
            # was on offer and none gained, the node is pure.
            complete = cuts.min_leaf == 1 and allowed is None
            bar[gainless] = np.inf if complete else np.where(self.is_mixed(level.select(gainless)), 0, np.inf)
        tied = score >= cuts.spread(bar)
        if allowed is not None:
            tied &= allowed
        places = tied.ravel().nonzero()[0]
        winner = np.full(len(bar), score.size)
        np.minimum.at(winner, cuts.owner.take(places, mode="wrap"), places)
        which = (winner < score.size).nonzero()[0]
        winner = winner.take(which)
        return Choice(
            which, winner // score.shape[1], cuts.column.take(winner, mode="wrap"), score.take(winner)
        )

    def is_mixed(self, level: Level) -> Bools:
        """Whether each node's targets differ by more than rounding."""
        target, begin = (
            self.targets.target.take(self.rows(level.first, level.count)),
            level.count.cumsum() - level.count,
        )
        spread = np.maximum.reduceat(target, begin) - np.minimum.reduceat(target, begin)
        mixed: Bools = spread > level.count * self.targets.rounding.take(level.run)
        return mixed

    def neighbours(self, line: Ints | int, cut: Ints) -> tuple[Floats, Floats]:
        """The values on either side of each cut."""
        place = line * self.x.shape[1] + cut
        return self.x.take(place - 1), self.x.take(place)

    def children(self, parents: Level, line: Ints, cut: Ints, first_id: int) -> Level:
        """The two halves of each parent, as stretches of the list that it was cut in."""
        both = Level(parents.table.repeat(2, axis=1))
        both.id[:] = np.arange(first_id, first_id + len(both.id))
        start = line * self.order.shape[1]
        both.first[::2], both.first[1::2] = start + parents.first, start + cut
        both.count[::2] = cut - parents.first
        both.total[::2], both.weight[::2] = self.sums(line, parents.first, cut)
        both.table[3:, 1::2] = parents.table[3:] - both.table[3:, ::2]  # the right child has the rest
        return both


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway between two values, or the lower one if no float lies between them."""
    middle = 0.5 * below + 0.5 * above
    return np.where(middle < above, middle, below)
