"""Score every way to cut a node in two, and choose the best, for many nodes at once."""

from typing import NamedTuple

import numpy as np

from .arrays import EPSILON, Bools, Floats, Ints, ranges, running_total, to_whole, whole_bits

NO_WINNER = np.iinfo(np.int64).max


class Targets:
    """What a batch of trees is fitted to. Rows are numbered through the batch: `run * n + i`.

    `rounding` is, for each run, the difference between two targets that rounding alone can explain.
    """

    def __init__(self, target: Floats, weight: Floats | None, rounding: Floats) -> None:
        runs, n = target.shape
        self.target = target.ravel()
        self.weight: Ints | None = None
        self.weight_unit = np.ones(runs)
        heaviest = 1.0
        if weight is not None:
            whole, self.weight_unit = to_whole(weight)
            whole = np.maximum(whole, weight > 0)
            self.weight, heaviest = whole.ravel(), 2.0 ** whole_bits(n)
            target = target * (whole / heaviest)
        whole, unit = to_whole(target)
        self.weighted = whole.ravel()
        self.unit = unit * heaviest  # of a mean: a sum of `weighted` over a sum of `weight`
        noise = rounding / unit + 4 * (n + 16) * EPSILON * 2.0 ** whole_bits(n)
        self.rounding = noise * unit
        self.margin = noise / heaviest**0.5  # the same, as a difference between square roots of gains

    def true_gain(self, gain: Floats, run: Ints) -> Floats:
        """Gains in the units of the data: weight × target²."""
        unit = self.unit.take(run)
        with np.errstate(over="ignore"):  # targets beyond 1e154 can be fitted, though not squared
            return gain * self.weight_unit.take(run) * unit * unit


class Level:
    """Nodes of one depth, as the columns of one table so that choosing among them is a single step.

    Node `id` holds the rows `order.flat[first : first + count]` of a Lineup. `total` and `weight` are their
    sums, in the units of Targets.
    """

    def __init__(self, table: Ints) -> None:
        self.table = table
        self.id, self.run, self.first, self.count, self.total, self.weight = table

    def __len__(self) -> int:
        return len(self.id)

    def select(self, which: Ints) -> "Level":
        return Level(self.table.take(which, axis=1))

    def where(self, wanted: Bools) -> "Level":
        which = wanted.nonzero()[0]
        return self if len(which) == len(self) else self.select(which)


class Candidates(NamedTuple):
    """The cuts on offer, node after node. Candidate i cuts just before column `cut[i]` of the Lineup."""

    cut: Ints
    per_node: Ints
    score: Floats  # (features, candidates): the gain over the node's weight, in the units of Targets
    allowed: Bools | None  # None if all are
    complete: bool  # whether every gap between two rows is on offer
    turn: Ints | None  # (features, nodes): see Grower.draw_features


class Lineup:
    """The rows in play, listed once for each feature: node by node, and by that feature within a node.

    Cutting a node is then cutting a list, and the sums on either side are differences of a running total.
    `columns` is X transposed, and `repeats` says whether any feature has a value twice in a run.
    """

    def __init__(self, order: Ints, columns: Floats, repeats: bool, targets: Targets) -> None:
        self.order, self.columns, self.repeats, self.targets = order, columns, repeats, targets
        self.total = running_total(targets.weighted.take(order))
        self.weight = None if targets.weight is None else running_total(targets.weight.take(order))

    def rows(self, first: Ints, count: Ints) -> Ints:
        """The rows of the given nodes, node after node."""
        return self.order.take(ranges(first, count))

    def x(self, feature: Ints, column: Ints) -> Floats:
        """The value of a feature at a place in that feature's list."""
        row = self.order.take(feature * self.order.shape[1] + column)
        x: Floats = self.columns.take(feature * self.columns.shape[1] + row)
        return x

    def sums(self, feature: Ints | int, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """The weighted target and the weight of the rows `order[feature, first:stop]`."""
        # All lists hold the same rows before a node, so the first list's total serves for `first`.
        end = feature * self.total.shape[1] + stop
        total = self.total.take(end) - self.total.take(first)
        return total, stop - first if self.weight is None else self.weight.take(end) - self.weight.take(first)

    def candidates(self, level: Level, min_leaf: int, turn: Ints | None = None) -> Candidates:
        """Every cut that leaves `min_leaf` rows on each side, scored by the squared error that it removes.

        If the left rows weigh L, the right ones R, and the left targets sum to `excess` more than they would
        at the node's mean, then  gain = excess² / (L × R) × (L + R).
        """
        per_node = level.count - (2 * min_leaf - 1)
        cut = ranges(level.first + min_leaf, per_node)

        def left_of_cut(running: Ints) -> Ints:
            left = running.take(cut, axis=1)
            left -= running.take(level.first).repeat(per_node)
            return left

        if self.weight is None:
            left = (cut - level.first.repeat(per_node)).astype(np.float64)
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

        allowed = None if turn is None else (turn < len(turn)).repeat(per_node, axis=1)
        if self.repeats:  # no threshold passes between equal values
            x = self.columns.take(
                self.order + np.arange(0, self.columns.size, self.columns.shape[1])[:, None]
            )
            differs = (x[:, :-1] != x[:, 1:]).take(cut - 1, axis=1)
            allowed = differs if allowed is None else allowed & differs
        if allowed is not None:
            score *= allowed
        return Candidates(cut, per_node, score, allowed, min_leaf == 1 and not self.repeats, turn)

    def best(self, level: Level, candidates: Candidates) -> tuple[Level, Ints, Ints, Floats]:
        """The nodes worth splitting, and the feature, cut and gain of each one's best candidate.

        Candidates within rounding of the best are tied; the lowest feature wins, then the lowest threshold.
        Where features are drawn, the one drawn first wins, so that a forest favours none.
        """
        cut, per_node, score, allowed, complete, turn = candidates
        top = score.max(axis=0) if len(score) > 1 else score[0]
        # Floats that are not negative sort like their bits, and NumPy reduces integers faster.
        most = np.maximum.reduceat(top.view(np.int64), per_node.cumsum() - per_node).view(np.float64)
        bar = np.sqrt(most) - self.targets.margin.take(level.run) / np.sqrt(level.weight)
        gainless = (bar <= 0).nonzero()[0]
        bar *= bar
        bar[gainless] = np.inf
        if len(gainless) and not complete:
            # A split that gains nothing may open the way for one that does, as in XOR.
            bar[gainless[self.is_mixed(level.select(gainless))]] = 0
        tied = score >= bar.repeat(per_node)
        if allowed is not None:
            tied &= allowed
        places = tied.ravel().nonzero()[0]
        node = np.arange(len(level)).repeat(per_node).take(places, mode="wrap")
        if turn is not None:
            places += turn[places // len(cut), node] * score.size
        winner = np.full(len(level), NO_WINNER)
        np.minimum.at(winner, node, places)
        found = winner < NO_WINNER
        level, winner = level.where(found), winner[found]
        if turn is not None:
            winner %= score.size
        return level, winner // len(cut), cut.take(winner, mode="wrap"), score.take(winner) * level.weight

    def is_mixed(self, level: Level) -> Bools:
        """Whether each node's targets differ by more than rounding."""
        target, begin = (
            self.targets.target.take(self.rows(level.first, level.count)),
            level.count.cumsum() - level.count,
        )
        spread = np.maximum.reduceat(target, begin) - np.minimum.reduceat(target, begin)
        mixed: Bools = spread > level.count * self.targets.rounding.take(level.run)
        return mixed

    def threshold(self, feature: Ints, cut: Ints) -> Floats:
        """The midpoint of the values on either side of each cut."""
        below, above = self.x(feature, cut - np.array([[1], [0]]))
        return midpoint(below, above)

    def children(self, parents: Level, feature: Ints, cut: Ints, first_id: int) -> Level:
        """The two halves of each parent, as stretches of the list of the feature that it was cut on."""
        table = parents.table.repeat(2, axis=1)
        left, right = Level(table[:, ::2]), Level(table[:, 1::2])
        table[0] = np.arange(first_id, first_id + 2 * len(parents))
        start = feature * self.order.shape[1]
        left.first[:], right.first[:] = start + parents.first, start + cut
        left.count[:] = cut - parents.first
        left.total[:], left.weight[:] = self.sums(feature, parents.first, cut)
        right.table[3:] -= left.table[3:]  # count, total and weight: what the left child did not take
        return Level(table)

    def regroup(self, children: Level, min_rows: int, node_of_row: Ints) -> tuple["Lineup", Level]:
        """Line up the children that have enough rows: all left ones, then all right ones, each still sorted.

        Notes every child's rows in `node_of_row`, since the new lists will not hold them all.
        """
        rows = self.rows(children.first, children.count)
        node_of_row[rows] = children.id.repeat(children.count)
        side = (1 + np.arange(len(children)) % 2).astype(np.int8) * (children.count >= min_rows)
        side_of_row = np.zeros(len(node_of_row), dtype=np.int8)
        side_of_row[rows] = side.repeat(children.count)
        sides = side_of_row.take(self.order).ravel()
        halves = [self.order.compress(sides == each).reshape(len(self.order), -1) for each in (1, 2)]
        level = children.select(np.concatenate([(side == each).nonzero()[0] for each in (1, 2)]))
        level.first[:] = level.count.cumsum() - level.count
        return Lineup(np.concatenate(halves, axis=1), self.columns, self.repeats, self.targets), level


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway between two values, or the lower one if no float lies between them."""
    middle = 0.5 * below + 0.5 * above
    return np.where(middle < above, middle, below)
