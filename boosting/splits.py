"""Score every way to cut a node in two, and choose the best, for many nodes at once."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, gather, largest
from .cuts import Cuts
from .lineup import Level, Lineup


class Splits:
    """`score[line, cut]` is the squared error that a cut of a list removes, over its node's weight.

    If the left rows weigh L, the right ones R, and the left targets sum to `excess` more than they would at
    the node's mean, then  gain = excess² / (L × R) × (L + R).

    With `luck` (lists, nodes), all above 0, a node's lists count in falling order of luck.
    """

    def __init__(
        self, lineup: Lineup, nodes: Level, cuts: Cuts, luck: NDArray[np.integer] | None = None
    ) -> None:
        self.lineup, self.nodes, self.cuts, self.luck = lineup, nodes, cuts, luck
        self.total, self.weight = lineup.sums_left(nodes, cuts)
        if self.weight is None:
            left, product = cuts.sides
        else:
            left, product = self.weight, cuts.left_times_right(self.weight, nodes.weight)
        self.score = score = self.total.astype(np.float64)
        score -= left * cuts.spread(nodes.total / nodes.weight)
        score *= score
        score /= product
        self.allowed = lineup.allowed(cuts)
        if self.allowed is not None:
            score *= self.allowed

    def best(self) -> tuple[Ints, Ints, Ints]:
        """The nodes that are worth splitting, and the list and the cut for each.

        Cuts within rounding of the best are tied; the first list wins, then the lowest cut.
        """
        top, bar = self.bar()
        cut = (top >= self.cuts.spread(bar)).nonzero()[0]
        node = self.cuts.owner.take(cut)
        if len(self.score) == 1:
            line = turn = np.zeros(len(cut), dtype=np.int64)
        else:
            tied = gather(self.score, cut, axis=1) >= bar.take(node)
            if self.luck is None:
                line = turn = tied.argmax(axis=0)
            else:
                luck = gather(self.luck, node, axis=1) * tied
                line, turn = luck.argmax(axis=0), -luck.max(axis=0).astype(np.int64)
        if np.count_nonzero(node[1:] == node[:-1]):
            first = first_of_each(node, turn)
            return node.take(first), line.take(first), cut.take(first)
        return node, line, cut

    def bar(self) -> tuple[Floats, Floats]:
        """Each cut's top score in any list, and the score that ties with each node's best."""
        nodes, score, margin = self.nodes, self.score, self.lineup.targets.margin
        top = np.maximum.reduce(score) if len(score) > 1 else score[0]
        bar = np.sqrt(largest(top, self.cuts.begin)) - margin.take(nodes.run) / np.sqrt(nodes.weight)
        gainless = (bar <= 0).nonzero()[0]
        bar *= bar
        if not len(gainless):
            return top, bar
        bar[gainless] = np.inf
        # A split that gains nothing may open the way for one that does, as in XOR. But if every gap was on
        # offer and none gained, the node is pure.
        if self.cuts.min_leaf > 1 or self.lineup.features.repeats:
            mixed = gainless[self.lineup.is_mixed(nodes.select(gainless))]
            bar[mixed] = 0
            if len(mixed) and self.allowed is not None:
                score -= ~self.allowed  # or a forbidden cut's 0 would tie
                top = np.maximum.reduce(score)
        return top, bar

    def children(self, node: Ints, line: Ints, cut: Ints, first_id: int) -> Level:
        """The two halves of each given node, as stretches of the list that it is cut in."""
        parents = self.nodes.select(node)
        count, entry = self.cuts.rows_before(cut, node), line * self.score.shape[1] + cut
        both = Level(np.empty((6, 2 * len(node)), dtype=np.int64))
        both.id[:] = np.arange(first_id, first_id + len(both.id))
        both.run[::2] = both.run[1::2] = parents.run
        both.first[::2] = first = parents.first + line * self.lineup.width
        both.first[1::2] = first + count
        weight = count if self.weight is None else self.weight.take(entry)
        left = np.array([count, self.total.take(entry), weight])
        both.table[3:, ::2], both.table[3:, 1::2] = left, parents.table[3:] - left  # the right has the rest
        return both


def first_of_each(group: Ints, turn: Ints) -> Ints:
    """Where each of the rising groups first has its lowest turn."""
    ticket = turn * len(turn) + np.arange(len(turn))
    lowest = np.full(group[-1] + 1, ticket.max())
    np.minimum.at(lowest, group, ticket)
    return np.flatnonzero(ticket == lowest.take(group))


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway between two values, or the lower one if no float lies between them."""
    middle = 0.5 * below + 0.5 * above
    return np.where(middle < above, middle, below)
