"""The Python side of growing trees: it holds the memory that the compiled loops work in."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..leaves import Leaves
from .binning import Features
from .growing import Targets, Workspace, grow_trees
from .histograms import empty_histograms
from .prediction import take_step
from .splitting import STATE, Cuts, Rules
from .storage import NODE, Array, Nodes, with_room


class Grower:
    """Grows a tree for each of `data_set` at every call, and keeps them all.

    `features` gives those that each call's trees may use. `calls` is how many to expect.
    """

    def __init__(
        self,
        data: Features,
        data_set: Ints,
        rules: Rules,
        rounding: Floats,
        monotone: Ints,
        features: Iterator[Ints],
        calls: int,
    ) -> None:
        self._data, self._data_set, self._rules, self._rounding = data, data_set, rules, rounding
        self._monotone, self._features = monotone, features
        trees, (_, n, width), bins = len(data_set), data.X.shape, int(data.offsets.max())
        leaves = max(1, min(n // rules.min_leaf, rules.leaves or n, 2 ** min(rules.depth or 31, 31)))
        is_binned = data.bins.shape[1] > 0
        # Without a limit on leaves the smaller child goes first, so few nodes wait at once.
        waiting = 2 + (leaves if rules.leaves else n.bit_length())
        cuts = np.empty((4, max(0 if is_binned else n, int(np.diff(data.offsets).max()))))
        self._work = Workspace(
            pairs=np.empty((n, 2)),
            order=np.empty((1 if is_binned else width, n + 1), np.uint32),
            spare=np.empty(n, np.uint32),
            side=np.empty(256 if is_binned else n, np.uint8),
            cuts=Cuts(*cuts),
            ranking=np.empty(int(data.categories.max()) + 1, np.int64),
            states=np.empty(2 * leaves, STATE),
            waiting=np.empty(waiting, np.int64),
            histograms=empty_histograms(waiting if is_binned else 1, bins),
            slots=np.arange(waiting),
            draws=np.empty(width, np.int64),
            stack=np.empty((leaves, 2), np.int64),
        )
        self._most = trees * (2 * leaves - 1)
        size = min(max(calls, 1) * self._most, 2**23)  # Memory that is never touched costs nothing.
        self.nodes = Nodes(
            np.empty(size, NODE), np.empty((size, (int(data.categories.max()) + 7) // 8), np.uint8)
        )
        self.nodes.table[0] = 0
        self.roots: list[Ints] = []
        self._used, self._ones, self._leaf = 0, np.empty((trees, 0)), np.empty((trees, n), np.uint32)

    def grow(
        self, gradient: Floats, curvature: Floats | None, weight: Floats | None, key: Array | None = None
    ) -> Leaves:
        """Fit trees to the negative gradients, shaped (trees, n). Rows of weight 0 have no say."""
        self.nodes = with_room(self.nodes, self._used, self._used + self._most)
        targets = Targets(
            self._data_set,
            np.ascontiguousarray(gradient, np.float64),
            self._ones if curvature is None else np.ascontiguousarray(curvature, np.float64),
            self._ones if weight is None else weight,
            self._rounding,
            next(self._features),
            self._data_set.view(np.uint64) if key is None else key,
        )
        roots = np.empty(len(gradient) + 1, np.int64)
        roots[0] = self._used
        grow_trees(
            self._data, targets, self._rules, self._monotone, self._work, self.nodes, roots, self._leaf
        )
        self.roots.append(roots[:-1])
        self._latest, self._used = self.nodes.table[self._used : roots[-1]], int(roots[-1])
        return Leaves(self._leaf, weight, self._latest["value"])

    def trimmed(self) -> Nodes:
        """The trees so far, without the room for more."""
        return Nodes(*(part[: max(self._used, 1)] for part in self.nodes))

    def add(self, F: Floats, rate: Floats, leaves: Leaves, step: Floats) -> None:
        """Give the latest trees these leaf values, and add their outputs, times the rate, to F."""
        if step is not leaves.fitted:
            np.copyto(leaves.fitted, step, where=self._latest["left"] == 0)
        take_step(F, rate, self._latest, self._leaf)
