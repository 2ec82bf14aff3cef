"""A shortcut for one feature, where a model is a staircase with one step for each training row.

Its squared error is then y's spread within the steps, plus the error of each step's mean.
"""

from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from .binning import midpoint
from .compiling import kernel
from .storage import Array


def staircase_errors(
    sums: Any, lines: Ints, trained_on: Floats, x: Floats, y: Floats, share: Floats
) -> Floats:
    """The mean squared error at each stage, of runs whose trees saw all of `trained_on`, in rising order."""
    (runs, steps), roots = trained_on.shape, sums.roots[lines]
    step = np.empty(x.shape, np.int64)
    find_steps(midpoint(trained_on[:, :-1], trained_on[:, 1:]), x, step)
    step += np.arange(runs)[:, None] * steps
    step_share = np.bincount(step.ravel(), share.ravel(), runs * steps)
    mean = np.bincount(step.ravel(), (y * share).ravel(), runs * steps) / np.where(step_share, step_share, 1)
    errors = np.empty((runs, roots.shape[1] + 1))
    miss, work = sums.start[lines, None] - mean.reshape(runs, steps), np.zeros((2, 2 * steps), np.uint32)
    add_steps(sums.nodes.table, roots, sums.rate[lines], miss, step_share.reshape(runs, steps), errors, work)
    errors += ((y - mean[step]) ** 2 * share).sum(axis=1, keepdims=True)
    return errors


@kernel
def find_steps(edges: Array, x: Array, step: Array) -> None:
    for run in range(x.shape[0]):
        below = 0  # Walking on from the last row's step is quick, as rows tend to come sorted.
        for row in range(x.shape[1]):
            while below > 0 and edges[run, below - 1] >= x[run, row]:
                below -= 1
            while below < edges.shape[1] and edges[run, below] < x[run, row]:
                below += 1
            step[run, row] = below


@kernel
def add_steps(
    table: Array, roots: Array, rate: Array, miss: Array, share: Array, errors: Array, work: Array
) -> None:
    first, starts_here = work[0], work[1]
    for run in range(len(roots)):
        for m in range(roots.shape[1] + 1):
            root = roots[run, m - 1] if m else -1
            tree, step, n, size = table[max(root, 0) :], rate[run] if root >= 0 else 0.0, 0, 1
            # A node's rows are a run of steps. Of the nodes that start at one step, the leaf comes last.
            while root >= 0 and n < size:
                starts_here[first[n]], left = n, tree[n].left
                if left:
                    first[left], first[left + 1], size = (
                        first[n],
                        first[n] + tree[left].count,
                        max(size, left + 2),
                    )
                n += 1
            error, leaf = 0.0, np.uint32(0)
            for i in range(miss.shape[1]):
                leaf, starts_here[i] = starts_here[i] or leaf, 0
                miss[run, i] += step * tree[leaf].value
                error += share[run, i] * miss[run, i] ** 2
            errors[run, m] = error
