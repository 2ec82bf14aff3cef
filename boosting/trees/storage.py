"""How trees are stored: many in one array of nodes, each tree's root first."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, kernel

Array = NDArray[Any]

NODE = np.dtype(
    [
        ("threshold", "f8"),
        ("value", "f8"),
        ("gain", "f8"),
        ("weight", "f8"),
        ("count", "i4"),
        ("left", "i4"),  # Counted from the root, and 0 in a leaf. The right child comes next.
        ("feature", "i4"),
        ("missing_left", "?"),
        ("is_categorical", "?"),
    ],
    align=True,
)


class Nodes(NamedTuple):
    """`categories` has a bit for each node and category: set if it parts from the missing values."""

    table: Array
    categories: Array


@compiled
def goes_left(node: Any, categories: Array, x: float) -> bool:
    if node.is_categorical and x == x:
        return bool(node.missing_left != ((categories[int(x) >> 3] >> (int(x) & 7)) & 1))
    return bool((x <= node.threshold) | ((x != x) & node.missing_left))


@kernel
def tree_size(table: Array) -> int:
    """The number of nodes in the tree that starts this table."""
    n, size = 0, 1
    while n < size:
        n, size = n + 1, max(size, table[n].left + 2 if table[n].left else 0)
    return size


def with_room(nodes: Nodes, used: int, size: int) -> Nodes:
    """The same nodes, or else the first `used` of them in arrays with room for `size` and as many again."""
    if size <= len(nodes.table):
        return nodes
    larger = Nodes(*(np.empty((2 * size, *part.shape[1:]), part.dtype) for part in nodes))
    for old, new in zip(nodes, larger, strict=True):
        new[:used].view(np.uint8)[:] = old[:used].view(np.uint8)
    return larger
