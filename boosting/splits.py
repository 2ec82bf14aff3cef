"""Score every way to cut a node in two, and choose the best, for many nodes at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import EPSILON, Bools, Floats, Ints, ranges, running_total, to_whole, whole_bits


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
        unit = self.unit[run]
        with np.errstate(over="ignore"):  # targets beyond 1e154 can be fitted, though not squared
            return gain * self.weight_unit[run] * unit * unit


class Level(NamedTuple):
    """Nodes of one depth. Node `id` holds the rows `order.flat[first : first + count]` of a Lineup."""

    id: Ints
    run: Ints
    first: Ints
    count: Ints
    total: Ints
    weight: Ints

    def select(self, which: Ints) -> "Level":
        return Level(*[field[which] for field in self])


@dataclass(frozen=True)
class Candidates:
    """The cuts on offer. Candidate `i` cuts node `owner[i]` just before column `cut[i]` of the Lineup."""

    cut: Ints
    owner: Ints
    begin: Ints  # each node's first candidate
    gain: Floats  # (features, candidates), in the units of Targets
    allowed: Bools | None  # None if all are


class Lineup:
    """The rows in play, listed once for each feature: node by node, and by that feature within a node.

    Cutting a node is then cutting a list, and the sums on either side are differences of a running total.
    """

    def __init__(self, order: Ints, columns: Floats, repeats: bool, targets: Targets) -> None:
        self.order, self.columns, self.repeats, self.targets = order, columns, repeats, targets
        self.total = running_total(targets.weighted[order])
        self.weight = None if targets.weight is None else running_total(targets.weight[order])

    def x(self, feature: Ints, column: Ints) -> Floats:
        """The value of a feature at a place in that feature's list."""
        row = self.order.ravel()[feature * self.order.shape[1] + column]
        return self.columns.ravel()[feature * self.columns.shape[1] + row]

    def sums(self, feature: Ints, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """The weighted target and the weight of the rows `order[feature, first:stop]`."""
        total = self.total[feature, stop] - self.total[feature, first]
        if self.weight is None:
            return total, stop - first
        return total, self.weight[feature, stop] - self.weight[feature, first]

    def candidates(self, level: Level, min_leaf: int, drawn: Bools | None = None) -> Candidates:
        """Every cut that leaves `min_leaf` rows on each side, with the squared error that it removes.

        If the left rows weigh L, the right ones R, and the left targets sum to `excess` more than they would
        at the node's mean, then  gain = excess² × (L + R) / (L × R).
        """
        cut, owner, begin = ranges(level.first + min_leaf, level.count - (2 * min_leaf - 1))

        def left_of_cut(running: Ints) -> Ints:
            # All features' lists hold the same rows before a node, so one subtrahend serves them all.
            left = running.take(cut, axis=1)
            left -= running[0][level.first][owner]
            return left

        whole_left = cut - level.first[owner] if self.weight is None else left_of_cut(self.weight)
        weight = level.weight[owner]
        left, right = whole_left.astype(np.float64), (weight - whole_left).astype(np.float64)
        gain = left_of_cut(self.total).astype(np.float64)
        gain -= left * (level.total / level.weight)[owner]
        gain *= gain
        gain *= (left + right) / (left * right)

        allowed = None if drawn is None else drawn.take(owner, axis=1)
        if self.repeats:  # no threshold passes between equal values
            shift = np.arange(len(self.order))[:, None] * self.columns.shape[1]
            x = self.columns.ravel()[self.order + shift]
            differs = (x[:, :-1] != x[:, 1:]).take(cut - 1, axis=1)
            allowed = differs if allowed is None else allowed & differs
        if allowed is not None:
            gain *= allowed
        return Candidates(cut, owner, begin, gain, allowed)

    def best(self, level: Level, candidates: Candidates) -> tuple[Ints, Ints, Ints, Floats]:
        """The nodes worth splitting, and the feature, cut and gain of each one's best candidate.

        Candidates within rounding of the best are tied; the lowest feature wins, then the lowest threshold.
        """
        gain, owner = candidates.gain, candidates.owner
        most = np.maximum.reduceat(gain.max(axis=0) if len(gain) > 1 else gain[0], candidates.begin)
        bar = np.sqrt(most) - self.targets.margin[level.run]
        gainless = (bar <= 0).nonzero()[0]
        bar *= bar
        if len(gainless):
            # A split that gains nothing may open the way for one that does, as in XOR.
            bar[gainless] = np.where(self.is_mixed(level.select(gainless)), 0, np.inf)
        tied = gain >= bar[owner]
        if candidates.allowed is not None:
            tied &= candidates.allowed
        places = tied.ravel().nonzero()[0]
        winner = np.full(len(bar), gain.size)
        np.minimum.at(winner, owner.take(places, mode="wrap"), places)
        which = (winner < gain.size).nonzero()[0]
        winner = winner[which]
        feature = winner // len(owner)
        return which, feature, candidates.cut[winner - feature * len(owner)], gain.ravel()[winner]

    def is_mixed(self, level: Level) -> Bools:
        """Whether each node's targets differ by more than rounding."""
        places, _, begin = ranges(level.first, level.count)
        target = self.targets.target[self.order[0][places]]
        spread = np.maximum.reduceat(target, begin) - np.minimum.reduceat(target, begin)
        return spread > level.count * self.targets.rounding[level.run]

    def threshold(self, feature: Ints, cut: Ints) -> Floats:
        """The midpoint of the values on either side of each cut."""
        return midpoint(self.x(feature, cut - 1), self.x(feature, cut))

    def regroup(self, level: Level) -> tuple["Lineup", Level]:
        """Line up the rows of new children: all left children, then all right ones, each still sorted."""
        if len(self.order) == 1:  # with one feature, children are already stretches of the list
            return self, level
        is_right = (level.id - len(self.targets.unit)) & 1  # after the roots, children come in pairs
        places, owner, _ = ranges(level.first, level.count)
        side = np.full(self.columns.shape[1], -1, dtype=np.int8)
        side[self.order.ravel()[places]] = is_right.astype(np.int8)[owner]
        rows = self.order.ravel()
        sides = side[rows]
        halves = [rows[(sides == each).nonzero()[0]].reshape(len(self.order), -1) for each in (0, 1)]
        level = level.select(is_right.argsort(kind="stable"))
        lineup = Lineup(np.concatenate(halves, axis=1), self.columns, self.repeats, self.targets)
        return lineup, level._replace(first=level.count.cumsum() - level.count)


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway between two values, or the lower one if no float lies between them."""
    middle = below / 2 + above / 2
    return np.where(middle < above, middle, below)
