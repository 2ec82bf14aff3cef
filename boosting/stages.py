"""Gradient boosting itself."""

from collections.abc import Iterable, Iterator

from .arrays import Floats
from .grower import Grower
from .losses import Loss
from .nodes import Trees


def boost(
    y: Floats,
    weight: Floats | None,
    loss: Loss,
    rate: Floats,
    grower: Grower,
    samples: Iterable[Floats | None],
) -> Iterator[tuple[Trees, Floats]]:
    """Yield each stage's tree and its output, for many runs at once."""
    F = loss.start(y, weight)  # F₀, the best constant
    for w in samples:  # this stage's row weights
        r = loss.negative_gradient(y, F, w)  # squared loss: y − F
        tree, leaves = grower.grow(r, w)  # fit a tree to r
        step = loss.leaf_values(y, F, leaves)  # best step in each leaf
        h = step[leaves.node]  # the tree's output for each row
        F = F + rate * h
        yield tree.with_leaf_values(step), h
