"""Exact SHAP values of trees, where an unknown feature takes both branches in proportion to their weight.

Take one leaf. For each feature j on its path, let z be the share of the weight that those splits let through,
and o be 1 if they let the row through, else 0. Shapley's average over all orders of the features is then

    φ_i = value × (o_i − z_i) × ∫₀¹ ∏_{j ≠ i} (z_j (1 − t) + o_j t) dt,

as t is the chance that another feature comes before i. Gauss's rule integrates that polynomial exactly.
"""

from functools import cache

import numpy as np

from .arrays import Floats, Ints
from .trees.compiling import kernel
from .trees.storage import Array, Nodes, goes_left, tree_size

_BLOCK = 256


def shap_values(nodes: Nodes, roots: Ints, X: Floats) -> Floats:
    """For the sum of these trees: (n, features + 1), with the base value last."""
    roots, (n, features) = roots[roots >= 0], X.shape
    sizes = np.array([tree_size(nodes.table[root:]) for root in roots], np.int64)
    most = int(sizes.max(initial=1))
    longest, block = min(features, most // 2 + 1), min(n, _BLOCK)
    out = np.zeros((features + 1, n))
    work = (
        np.empty((most, block), np.uint8),
        np.empty((longest + 1, block)),
        np.empty((2, most + 1), np.int64),
        np.empty(longest + 1),
    )
    add_shap_values(
        nodes, roots, sizes, np.ascontiguousarray(X.T), *_gauss_rules(longest // 2 + 1), out, *work
    )
    return out.T


@cache
def _gauss_rules(most: int) -> tuple[Floats, Floats]:
    """Line k has k points in (0, 1), and their weights, which integrate any polynomial below degree 2k."""
    points, weights = np.zeros((2, most + 1, most))
    for k in range(1, most + 1):
        x, w = np.polynomial.legendre.leggauss(k)
        points[k, :k], weights[k, :k] = (x + 1) / 2, w / 2
    return points, weights


@kernel
def add_shap_values(
    nodes: Nodes, roots: Array, sizes: Array, columns: Array, points: Array, weights: Array, out: Array,
    reaches: Array, o: Array, links: Array, z: Array,
) -> None:  # fmt: skip
    parent, path, product = links[0], links[1], o[-1]
    for start in range(0, columns.shape[1], o.shape[1]):
        rows = min(o.shape[1], columns.shape[1] - start)
        for m in range(len(roots)):
            tree = nodes.table[roots[m] :]
            for n in range(sizes[m]):
                node = tree[n]
                if node.left:  # Which rows each child lets through, whatever the splits above say.
                    parent[node.left] = parent[node.left + 1] = n
                    x, bits = columns[node.feature, start:], nodes.categories[roots[m] + n]
                    for row in range(rows):
                        reaches[node.left, row] = goes_left(node, bits, x[row])
                        reaches[node.left + 1, row] = 1 - reaches[node.left, row]
                    continue

                length, child = 0, n
                while child:  # Up to the root, joining the splits on each feature.
                    above, j = tree[parent[child]], 0
                    while j < length and path[j] != above.feature:
                        j += 1
                    is_new = j == length
                    path[j], length = above.feature, length + is_new
                    z[j] = (1.0 if is_new else z[j]) * tree[child].weight / above.weight
                    for row in range(rows):
                        o[j, row] = reaches[child, row] if is_new else o[j, row] * reaches[child, row]
                    child = parent[child]

                base, k = out[-1, start:], (length + 1) // 2
                for row in range(rows):
                    base[row] += node.value * node.weight / tree[0].weight
                for point in range(k):
                    t = points[k, point]
                    for row in range(rows):
                        product[row] = node.value * weights[k, point]
                    for j in range(length):
                        unknown = z[j] * (1 - t)
                        for row in range(rows):
                            product[row] *= unknown + o[j, row] * t
                    for i in range(length):  # (o − z), over feature i's own factor of the product
                        phi, passed, failed = (
                            out[path[i], start:],
                            (1 - z[i]) / (z[i] * (1 - t) + t),
                            -1 / (1 - t),
                        )
                        for row in range(rows):
                            phi[row] += product[row] * (passed if o[i, row] else failed)
