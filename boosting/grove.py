"""The trees of runs that were fitted together, and their outputs on new data."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, chunks
from .nodes import Nodes, Trees
from .routing import tree_outputs
from .splits import midpoint


class Staircase:
    """With one feature, every threshold lies midway between neighbouring training points.

    A tree therefore says the same for any x as for the training point nearest to it. Keeping those outputs,
    `heights` (stages, runs, n), saves walking the trees.
    """

    @staticmethod
    def suits(X: Floats) -> bool:
        """Whether X (runs, n, features) has one feature, and few enough rows to keep a number for each."""
        return bool(X.shape[2] == 1 and X.shape[1] <= 1000)

    def __init__(self, X: Floats, stages: int) -> None:
        self.order = X[..., 0].argsort(axis=1)
        rising = np.take_along_axis(X[..., 0], self.order, axis=1)
        self.edges = midpoint(rising[:, :-1], rising[:, 1:])
        self.heights = np.empty((stages, *self.order.shape))

    def step_of(self, slots: list[int], X: Floats) -> Ints:
        """The training row nearest to each row of X (runs, n, 1), for the given runs."""
        pairs = zip(slots, X[..., 0], strict=True)
        return np.array([self.order[slot].take(self.edges[slot].searchsorted(x)) for slot, x in pairs])


class Grove:
    """`roots[i, slot]` is the root, in `nodes`, of tree i of the run in that slot."""

    def __init__(self, parts: Sequence[Trees], runs: int, staircase: Staircase | None = None) -> None:
        self.nodes, self.staircase = Nodes(parts), staircase
        self.roots = self.nodes.roots.reshape(-1, runs)

    def locate(self, tree: int, slot: int) -> tuple[Trees, int]:
        """The part that holds a tree, and the tree's root in that part."""
        root = self.roots[tree, slot]
        part = self.nodes.begin.searchsorted(root, side="right") - 1
        return self.nodes.parts[part], int(root - self.nodes.begin[part])


@dataclass(frozen=True)
class Run:
    """One run's place in a grove. Only its first `kept` trees count."""

    grove: Grove
    slot: int
    kept: int

    @property
    def family(self) -> Hashable:
        """Runs of one family can be evaluated together."""
        return self.grove


def outputs(
    runs: Sequence[Run], X: Floats | None, trees: int, rate: Floats | None = None
) -> Iterator[Floats]:
    """What the first trees of runs in one grove say for X (runs, n, features), times each run's `rate`.

    Yields new arrays shaped (trees, runs, n), a few trees at a time. A grove with a staircase takes None for
    its training rows.
    """
    grove, slots, kept = runs[0].grove, [run.slot for run in runs], np.array([run.kept for run in runs])
    grown, fewest = min(trees, kept.max()), kept.min()
    rate = np.ones((len(runs), 1)) if rate is None else rate
    pieces: Iterator[Floats]
    if grove.staircase:
        heights = grove.staircase.heights
        step = np.arange(heights.shape[2]) if X is None else grove.staircase.step_of(slots, X)
        places = np.array(slots)[:, None] * heights.shape[2] + step
        shape = places.shape
        pieces = (
            heights[some].reshape(-1, heights[0].size).take(places, axis=1) * rate
            for some in chunks(grown, places.size)
        )
    else:
        assert X is not None
        pieces, shape = tree_outputs(grove.nodes, grove.roots[:grown, slots], X, rate), X.shape[:2]

    done = 0
    for said in pieces:
        if done + len(said) > fewest:  # a run that stopped early says 0 from there on
            said[np.arange(done, done + len(said))[:, None] >= kept] = 0
        done += len(said)
        yield said
    for some in chunks(trees - grown, shape[0] * shape[1]):
        yield np.zeros((some.stop - some.start, *shape))
