"""Sending rows down trees."""

from collections.abc import Callable
from typing import Any

import numba

from .compiling import compiled, inlined, kernel
from .storage import Array, Nodes, goes_left

BLOCK = 2048
"""So many rows stay in the processor's cache while every tree reads them."""
LAST, STAGED, EACH = range(3)


# The ways to tell whether x goes left. NaN fails every comparison.
_is_listed = compiled(lambda x, split: goes_left(split[0], split[1], x))
_is_not_above = compiled(lambda x, threshold: not x > threshold)
_is_at_most = compiled(lambda x, threshold: x <= threshold)
look_up = compiled(lambda x, side: side[x])
as_marked = compiled(lambda side, _: side)


@inlined
def partition(rows: Array, spare: Array, is_left: Callable[..., Any], x: Any, test: Any) -> int:
    """Move the rows that go left to the front, keeping the order on both sides. Gives their number.

    Each row is written to both sides and only one side moves on, so there is no branch to mispredict.
    """
    left = right = numba.uint64(0)
    for i in range(len(rows)):
        row = rows[i]
        step = numba.uint64(is_left(x[row], test))
        rows[left] = spare[right] = row
        left, right = left + step, right + numba.uint64(1) - step
    for j in range(right):
        rows[left + j] = spare[j]
    return int(left)


@compiled
def send_down(
    tree: Nodes, X: Array, rows: Array, spare: Array, stack: Array, leaf: Array, shift: int
) -> None:
    """Set `leaf[row]` to `shift` plus the node where each of these rows ends up."""
    n, first, stop, waiting = 0, 0, len(rows), 0
    while True:
        node = tree.table[n]
        if node.left and first < stop:
            own, x = rows[first:stop], X[:, node.feature]
            if node.is_categorical:
                middle = first + partition(own, spare, _is_listed, x, (node, tree.categories[n]))
            elif node.missing_left:
                middle = first + partition(own, spare, _is_not_above, x, node.threshold)
            else:
                middle = first + partition(own, spare, _is_at_most, x, node.threshold)
            if middle < stop:
                stack[waiting, 0], stack[waiting, 1], waiting = node.left + 1, stop, waiting + 1
            n, stop = node.left, middle
            continue
        for row in rows[first:stop]:
            leaf[row] = shift + n
        if not waiting:
            return
        waiting -= 1
        n, first, stop = stack[waiting, 0], stop, stack[waiting, 1]


@kernel
def add_trees(
    nodes: Nodes,
    roots: Array,
    rate: Array,
    X: Array,
    data_set: Array,
    mode: int,
    out: Array,
    places: Array,
    work: Array,
    stack: Array,
) -> None:
    """Write the outputs of each run's trees, times its rate, into `out[places[run]]`.

    LAST adds them all to line 0, STAGED adds tree m to line m for line m + 1, and EACH writes it to line m.
    A negative root is no tree.
    """
    rows, spare, leaf = work[0], work[1], work[2]
    for run in range(len(roots)):
        for start in range(0, X.shape[1], BLOCK):
            block, lines = X[data_set[run], start : start + BLOCK], out[places[run]]
            for m in range(roots.shape[1]):
                root, step = roots[run, m], rate[run] if roots[run, m] >= 0 else 0.0
                tree = Nodes(nodes.table[max(root, 0) :], nodes.categories[max(root, 0) :])
                for row in range(len(block)):
                    rows[row], leaf[row] = row, 0
                if root >= 0:
                    send_down(tree, block, rows[: len(block)], spare, stack, leaf, 0)
                before = lines[0 if mode == LAST else m, start : start + BLOCK]
                after = lines[m + 1, start : start + BLOCK] if mode == STAGED else before
                for row in range(len(block)):
                    after[row] = (0.0 if mode == EACH else before[row]) + step * tree.table[leaf[row]].value


@kernel
def take_step(F: Array, rate: Array, table: Array, leaf: Array) -> None:
    """F += rate × the value of each row's leaf, for each run."""
    for run in range(F.shape[0]):
        for row in range(F.shape[1]):
            F[run, row] += rate[run] * table[leaf[run, row]].value
