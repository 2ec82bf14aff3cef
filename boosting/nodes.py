"""Many trees stored as one table of nodes, and the walk from root to leaf."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Floats, Ints


@dataclass(frozen=True)
class Nodes:
    """One entry a node. A row goes to `left` if its feature is at most the threshold, else to `left + 1`.

    A leaf has an infinite threshold and is its own `left`, so a row that reaches it stays there.
    """

    feature: Ints
    threshold: Floats
    left: Ints
    gain: Floats
    value: Floats
    count: Ints
    weight: Floats
    depth: int

    def descend(self, node: Ints, X: Floats, row: Ints) -> Ints:
        """The leaf that each `X[row]` reaches from `node`; `node` and `row` broadcast."""
        cells, first_cell = X.ravel(), row * X.shape[1]
        for _ in range(max(self.depth, 1)):
            x = cells[first_cell + self.feature[node] if X.shape[1] > 1 else first_cell]
            node = self.left[node] + (x > self.threshold[node])
        return node

    def with_leaf_values(self, values: Floats) -> "Nodes":
        """The same trees with new values in their leaves."""
        if values is self.value:
            return self
        return replace(self, value=np.where(self.threshold == np.inf, values, self.value))

    def splits_under(self, roots: Ints) -> Ints:
        """Every node of the given trees that is not a leaf."""
        found = [roots[:0]]
        while len(roots := roots[self.left[roots] != roots]):
            found.append(roots)
            roots = np.concatenate([self.left[roots], self.left[roots] + 1])
        return np.concatenate(found)


def join(parts: Sequence[Nodes]) -> tuple[Nodes, Ints]:
    """One table out of several, and where each of them begins in it."""
    if not parts:
        no_ints, no_floats = np.zeros(0, dtype=np.int64), np.zeros(0)
        return Nodes(no_ints, no_floats, no_ints, no_floats, no_floats, no_ints, no_floats, 0), no_ints
    sizes = np.array([len(part.left) for part in parts])
    begin = sizes.cumsum() - sizes
    nodes = Nodes(
        feature=np.concatenate([part.feature for part in parts]),
        threshold=np.concatenate([part.threshold for part in parts]),
        left=np.concatenate([part.left + shift for part, shift in zip(parts, begin, strict=True)]),
        gain=np.concatenate([part.gain for part in parts]),
        value=np.concatenate([part.value for part in parts]),
        count=np.concatenate([part.count for part in parts]),
        weight=np.concatenate([part.weight for part in parts]),
        depth=max(part.depth for part in parts),
    )
    return nodes, begin
