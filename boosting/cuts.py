"""Where nodes can be cut, laid end to end so that one NumPy call serves them all."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Bools, Floats, Ints, Number, gather


class Cuts(ABC):
    """Cuts in the lists of a Lineup, `per_node` of them for each node of `count` rows.

    Cut i falls in node `owner[i]`. A node's cuts start at `begin`, with `fewest_left` rows on the left.
    """

    fits: Bools | None = None  # which cuts leave `min_leaf` rows on each side, unless all do

    def __init__(self, count: Ints, min_leaf: int, per_node: Ints, fewest_left: int) -> None:
        self.count, self.min_leaf, self.per_node, self.fewest_left = count, min_leaf, per_node, fewest_left
        self.begin = per_node.cumsum() - per_node
        self.owner = np.arange(len(count)).repeat(per_node)

    @abstractmethod
    def before(self, lists: NDArray[Number]) -> NDArray[Number]:
        """The entry of each list that comes just before each cut."""

    def spread(self, by_node: NDArray[Number]) -> NDArray[Number]:
        """Each node's value, once for each of its cuts."""
        if len(self.owner) > 8 * len(self.count):  # repeating pays by the node, and gathering by the cut
            return by_node.repeat(self.per_node, axis=-1)
        return gather(by_node, self.owner, axis=-1)

    def rows_before(self, cut: Ints, owner: Ints) -> Ints:
        """`rows_left` of a few cuts."""
        rows: Ints = cut + (self.fewest_left - self.begin).take(owner)
        return rows

    @cached_property
    def rows_left(self) -> Ints:
        """How many of its node's rows lie before each cut."""
        rows = np.arange(self.fewest_left, self.fewest_left + len(self.owner))
        rows -= self.spread(self.begin)
        return rows

    def left_times_right(self, left: NDArray[Any], whole: NDArray[Any]) -> NDArray[Any]:
        """The weight on the left of each cut, times the rest of its node's `whole`. Never 0."""
        right = self.spread(whole.astype(left.dtype))
        if self.fits is not None:
            right += ~self.fits
        product: NDArray[Any] = right - left  # before any rounding, or a very light side could vanish
        if product.dtype == np.int64:
            product = product.astype(np.float64)
        product *= left
        return product

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """The number of rows on the left, and that times the number on the right."""
        left = self.rows_left.astype(np.float64)
        return left, self.left_times_right(left, self.count)


class PickedCuts(Cuts):
    """Only the cuts that fit, for nodes that lie anywhere in a list."""

    def __init__(self, first: Ints, count: Ints, min_leaf: int) -> None:
        super().__init__(count, min_leaf, count - (2 * min_leaf - 1), min_leaf)
        self.first, self.column = first, self.spread(first - 1)
        self.column += self.rows_left

    def before(self, lists: NDArray[Number]) -> NDArray[Number]:
        return gather(lists, self.column, axis=1)

    def sum_left(self, running: NDArray[Any]) -> NDArray[Any]:
        """From a list's running total, the sum of each node's entries up to each of its cuts."""
        left = self.before(running[:, 1:])
        left -= self.spread(running.take(self.first))
        return left


class PackedCuts(Cuts):
    """A cut after every row, for nodes that fill their lists.

    Scoring a few cuts that do not fit is quicker than picking the others out of many lists.
    """

    def __init__(self, count: Ints, min_leaf: int) -> None:
        super().__init__(count, min_leaf, count, 1)
        self.fits = np.ones(len(self.owner), dtype=np.bool_)
        # The last cuts of the node before, and the first of this one. Index −1 closes the last node.
        self.fits[self.begin + np.arange(-min_leaf, min_leaf - 1)[:, None]] = False

    def before(self, lists: NDArray[Number]) -> NDArray[Number]:
        return lists

    def sum_left(self, lists: NDArray[Any], by_node: Ints) -> NDArray[Any]:
        """The sum of each node's entries up to each of its cuts, given each node's sum. Alters `lists`."""
        if len(by_node) > 1:
            # Taking one node's sum off the next node's first entry starts the running total afresh there.
            firsts = self.begin[1:] + np.arange(0, lists.size, lists.shape[1])[:, None]
            lists.ravel()[firsts] -= by_node[:-1].astype(lists.dtype)
        return lists.cumsum(axis=1, dtype=lists.dtype)
