"""Score every way to cut a node in two, and choose the best, for many nodes at once."""

from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Ints, ranges, running_total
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


class Candidates(NamedTuple):
    """The cuts on offer, node after node. Candidate i cuts just before column `cut[i]` of the Lineup."""

    cut: Ints
    per_node: Ints
    begin: Ints  # each node's first candidate
    score: Floats  # (lists, candidates): the gain over the node's weight, in the units of Targets
    allowed: Bools | None  # None if all are
    complete: bool  # whether every gap between two rows is on offer


class Choice(NamedTuple):
    """The best candidate of each node that is worth splitting."""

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

    def candidates(self, level: Level, min_leaf: int) -> Candidates:
        """Every cut that leaves `min_leaf` rows on each side, scored by the squared error that it removes.

        If the left rows weigh L, the right ones R, and the left targets sum to `excess` more than they would
        at the node's mean, then  gain = excess² / (L × R) × (L + R).
        """
        per_node = level.count - (2 * min_leaf - 1)
        begin = per_node.cumsum() - per_node
        place = np.arange(per_node.sum())
        cut = (level.first - begin + min_leaf).repeat(per_node)
        cut += place

        def left_of_cut(running: Ints) -> Ints:
            left = running.take(cut, axis=1)
            left -= running.take(level.first).repeat(per_node)
            return left

        if self.weight is None:
            left = place.astype(np.float64)
            left -= (begin - float(min_leaf)).repeat(per_node)
            right = level.weight.astype(np.float64).repeat(per_node)
            right -= left
        else:  # subtract as integers, or a very light side could round to nothing
            whole = left_of_cut(self.weight)
            left, right = whole.astype(np.float64), (level.weight.repeat(per_node) - whole).astype(np.float64)
        right *= left
        left *= (level.total / level.weight).repeat(per_node)
        score = left_of_cut(self.total).astype(np.float64)
        score -= left
        score *= score
        score /= right

        allowed = None
        if self.repeats:  # no threshold passes between equal values
            allowed = (self.x[:, :-1] != self.x[:, 1:]).take(cut - 1, axis=1)
            score *= allowed
        return Candidates(cut, per_node, begin, score, allowed, min_leaf == 1 and not self.repeats)

    def best(self, level: Level, candidates: Candidates) -> Choice:
        """Candidates within rounding of the best are tied; the first list wins, then the lowest cut."""
        cut, per_node, begin, score, allowed, complete = candidates
        top = np.maximum.reduce(score) if len(score) > 1 else score[0]
        # Floats that are not negative sort like their bits, and NumPy reduces integers faster.
        most = np.maximum.reduceat(top.view(np.int64), begin).view(np.float64)
        bar = np.sqrt(most) - self.targets.margin.take(level.run) / np.sqrt(level.weight)
        gainless = (bar <= 0).nonzero()[0]
        bar *= bar
        if len(gainless):
            # A split that gains nothing may open the way for one that does, as in XOR. But if every gap
            # was on offer and none gained, the node is pure.
            bar[gainless] = np.inf if complete else np.where(self.is_mixed(level.select(gainless)), 0, np.inf)
        tied = score >= bar.repeat(per_node)
        if allowed is not None:
            tied &= allowed
        places = tied.ravel().nonzero()[0]
        winner = np.full(len(bar), score.size)
        np.minimum.at(winner, np.arange(len(bar)).repeat(per_node).take(places, mode="wrap"), places)
        which = (winner < score.size).nonzero()[0]
        winner = winner.take(which)
        return Choice(which, winner // len(cut), cut.take(winner, mode="wrap"), score.take(winner))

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
