"""Growing a tree: search the root, split it, and go on with its children until no split is left to make."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import EPSILON
from . import splitting
from .binning import Features
from .compiling import compiled, inlined, kernel
from .histograms import fill_histogram, subtract_histogram
from .prediction import as_marked, look_up, partition, send_down
from .splitting import Cuts, Rules, leaf_value
from .storage import Array, Nodes, goes_left


class Targets(NamedTuple):
    """What to fit, with a line for each tree. An empty `curvature` or `weight` stands for ones."""

    data_set: Array  # which of the Features' data sets
    gradient: Array  # the negative gradient of each row
    curvature: Array
    weight: Array
    rounding: Array  # how far apart rounding alone can put two gradients
    features: Array  # those that the tree may use, in rising order
    key: Array  # fixes a forest's draws


class Workspace(NamedTuple):
    """Memory that one tree after another uses."""

    pairs: Array  # each row's g and h
    order: Array  # lines of rows, in which each node's stand together; if exact, sorted by the line's feature
    spare: Array
    side: Array  # 1 for each row, or each bin, that goes left
    cuts: Cuts
    ranking: Array
    states: Array
    waiting: Array  # the nodes that have a split to make
    histograms: Array
    slots: Array  # the histogram of each of `waiting`, then the free ones
    draws: Array
    stack: Array


@kernel
def grow_trees(
    data: Features,
    targets: Targets,
    rules: Rules,
    monotone: Array,
    work: Workspace,
    out: Nodes,
    roots: Array,
    leaf: Array,
) -> None:
    """Put a tree for each target into `out`, from `roots[0]` on, and each row's leaf into `leaf`."""
    for t in range(len(targets.gradient)):
        tree = Nodes(out.table[roots[t] :], out.categories[roots[t] :])
        own_rules, value_unit, gain_unit = _start(data, targets, t, rules, work, tree.table[0])
        size = _grow(data, targets, t, own_rules, monotone, work, tree)
        _finish(
            targets,
            t,
            own_rules,
            work,
            tree.table[:size],
            value_unit,
            gain_unit,
            leaf[t],
            roots[t] - roots[0],
        )
        roots[t + 1] = roots[t] + size
        if tree.table[0].count < leaf.shape[1]:  # Rows that were left out of the sample still have a leaf.
            left_out = 0
            for row in range(leaf.shape[1]):
                work.order[0, left_out] = row
                left_out += targets.weight[t, row] == 0
                if left_out == leaf.shape[1] - tree.table[0].count:
                    break
            rows = work.order[0, :left_out]
            send_down(
                tree, data.X[targets.data_set[t]], rows, work.spare, work.stack, leaf[t], roots[t] - roots[0]
            )


@compiled
def _grow(
    data: Features, targets: Targets, t: int, rules: Rules, monotone: Array, work: Workspace, tree: Nodes
) -> int:
    """Gives the number of nodes."""
    table, states, waiting, slots = tree.table, work.states, work.waiting, work.slots
    s, is_binned = targets.data_set[t], data.bins.shape[1] > 0
    count = larger = smaller = int(0.0)  # For a literal 0, Numba would compile each callee twice.
    size, are_last = count + 1, False
    while True:
        # The new nodes are the root, or else two children. The larger child inherits its parent's histogram.
        if is_binned and not are_last and table[larger].count >= 2 * rules.min_leaf:
            own = work.histograms[slots[count + (size > 1)]]
            fill_histogram(own, _rows(work, table, smaller), data.bins[s], data.offsets[s], work.pairs)
            if size > 1:
                subtract_histogram(work.histograms[slots[count]], own, data.offsets[s])
        free = count
        for child in range(0 if are_last else min(size, 2)):
            n = smaller if child else larger
            if _search(data, targets, t, rules, monotone, work, tree, n, slots[free + child]):
                waiting[count], slots[count], slots[free + child] = n, slots[free + child], slots[count]
                count += 1
        if count == 0 or size == 2 * rules.leaves - 1:
            return size

        # With a limit on leaves the best gain goes first, and of equal ones the oldest. Else any will do.
        best = count = count - 1
        for i in range(count if rules.leaves else 0):
            lead = np.sqrt(table[waiting[i]].gain) - np.sqrt(table[waiting[best]].gain)
            if lead > rules.noise or (lead >= -rules.noise and waiting[i] < waiting[best]):
                best = i
        n = waiting[best]
        waiting[best], slots[best], slots[count] = waiting[count], slots[count], slots[best]

        are_last = states[n].depth + 1 == rules.depth or size + 2 == 2 * rules.leaves - 1
        _divide_rows(data, targets, t, work, tree, n, are_last)
        _add_children(table, states, n, size, monotone[table[n].feature], rules.l2)
        larger = size + (table[size].count < table[size + 1].count)
        smaller, size = 2 * size + 1 - larger, size + 2


@compiled
def _search(
    data: Features,
    targets: Targets,
    t: int,
    rules: Rules,
    monotone: Array,
    work: Workspace,
    tree: Nodes,
    n: int,
    slot: int,
) -> bool:
    """Write a node's best split into it, and say whether that is worth making."""
    node, state, cuts = tree.table[n], work.states[n], work.cuts
    if node.count < 2 * rules.min_leaf:
        return False
    s, is_binned, features = targets.data_set[t], data.bins.shape[1] > 0, targets.features[t]
    if rules.features_per_split:
        features = work.draws
        for i in range(len(features)):
            features[i] = i
    any_varies = False
    for i in range(len(features)):
        if rules.features_per_split:
            if i >= rules.features_per_split and any_varies:
                break
            j = i + np.int64(mix(state.key + np.uint64(i + 3)) % np.uint64(len(features) - i))
            features[i], features[j] = features[j], features[i]
        f = features[i]
        x, rows = (
            data.columns[s, f],
            work.order[0 if is_binned else f, state.first : state.first + node.count],
        )
        histogram = work.histograms[slot if is_binned else 0, data.offsets[s, f] : data.offsets[s, f + 1]]
        if data.categories[f]:
            if not is_binned:
                splitting.count_categories(histogram, rows, x, work.pairs)
            count = splitting.sum_categories(cuts, histogram, work.ranking, rules.l2)
        elif is_binned:
            count = splitting.sum_bins(cuts, histogram)
        else:
            count = splitting.sum_sorted_rows(cuts, rows, x, work.pairs)
        if count == 0 or cuts.rows[0] == node.count:
            continue
        any_varies, missing = True, node.count - int(cuts.rows[count - 1])
        cut = splitting.improve_split(node, state, cuts, count, monotone[f], rules)
        if cut < 0:
            continue
        node.feature, node.is_categorical, node.threshold = f, data.categories[f] > 0, np.inf
        if node.is_categorical:
            _mark_categories(node, tree.categories[n], work.ranking[:count], cut, len(histogram) - 1)
        elif is_binned:
            node.threshold = data.edges[s, data.offsets[s, f] + cut]
        elif cut < count - 1:
            below = state.left_rows - missing * node.missing_left - 1
            middle = 0.5 * x[rows[below]] + 0.5 * x[rows[below + 1]]
            node.threshold = middle if middle < x[rows[below + 1]] else x[rows[below]]
    if node.gain > max(rules.min_gain, rules.noise**2):
        return True
    # A split that gains nothing may open the way for one that does, as in XOR. No penalty would allow it.
    is_plain = rules.min_gain == rules.l2 == 0 and targets.curvature.shape[1] == 0
    return bool(
        node.gain >= 0 and is_plain and _is_mixed(targets, t, _rows(work, tree.table, n), state.noise)
    )


@compiled
def _is_mixed(targets: Targets, t: int, rows: Array, noise: float) -> bool:
    low, high = np.inf, -np.inf
    for row in rows:
        low, high = min(low, targets.gradient[t, row]), max(high, targets.gradient[t, row])
    return bool(high - low > len(rows) * noise)


@compiled
def _mark_categories(node: Any, bits: Array, ranking: Array, cut: int, missing: int) -> None:
    """The categories up to `cut` go left. Those that the node never saw go with the missing values."""
    for place in range(len(ranking)):
        if ranking[place] == missing:
            node.missing_left = place <= cut
    for byte in range(len(bits)):
        bits[byte] = 0
    for place in range(len(ranking)):
        if (place <= cut) != node.missing_left:
            bits[ranking[place] >> 3] |= 1 << (ranking[place] & 7)


@compiled
def _divide_rows(
    data: Features, targets: Targets, t: int, work: Workspace, tree: Nodes, n: int, are_last: bool
) -> None:
    """Move the left child's rows before the right's, each in their old order, which keeps them sorted."""
    node, state, bits, side = tree.table[n], work.states[n], tree.categories[n], work.side
    s, f, first, stop = targets.data_set[t], node.feature, state.first, state.first + node.count
    if data.bins.shape[1] > 0:
        edges, bins = data.edges[s, data.offsets[s, f] : data.offsets[s, f + 1]], data.bins[s, :, f]
        for b in range(len(edges)):
            side[b] = goes_left(node, bits, edges[b])
        partition(work.order[0, first:stop], work.spare, look_up, bins, side)
        return
    state.line, x = f, data.columns[s, f]
    is_in_order = not node.is_categorical and not (node.missing_left and np.isnan(x[work.order[f, stop - 1]]))
    if is_in_order and (are_last or targets.features.shape[1] == 1):
        return
    for row in work.order[f, first:stop]:
        side[row] = goes_left(node, bits, x[row])
    for line in targets.features[t]:
        if not is_in_order if line == f else not are_last:
            partition(work.order[line, first:stop], work.spare, as_marked, side, 0)


@compiled
def _add_children(table: Array, states: Array, n: int, left: int, direction: int, l2: float) -> None:
    parent, table[n].left = states[n], left
    for side in range(2):
        node, state = table[left + side], states[left + side]
        node.left, node.gain = 0, -1.0
        node.count = table[n].count - parent.left_rows if side else parent.left_rows
        state.G = parent.G - parent.left_G if side else parent.left_G
        state.H = parent.H - parent.left_H if side else parent.left_H
        state.first, state.line, state.depth = (
            parent.first + side * parent.left_rows,
            parent.line,
            parent.depth + 1,
        )
        state.low, state.high, state.noise = parent.low, parent.high, parent.noise
        state.key = mix(parent.key + np.uint64(side + 1))
    if direction:  # All below one side must stay under all below the other, so a bound goes between them.
        lower, upper = states[left + (direction < 0)], states[left + (direction > 0)]
        middle = (leaf_value(lower.G, lower.H, l2, parent) + leaf_value(upper.G, upper.H, l2, parent)) / 2
        lower.high = upper.low = middle


@compiled
def _start(
    data: Features, targets: Targets, t: int, rules: Rules, work: Workspace, root: Any
) -> tuple[Rules, float, float]:
    """Weigh the rows and line them up. Gives the rules in `pairs`' units, and a value's and a gain's unit."""
    gradient, curvature, weight, pairs = (
        targets.gradient[t],
        targets.curvature[t],
        targets.weight[t],
        work.pairs,
    )
    G = H = most_g = most_h = most_w = 0.0
    for row in range(len(gradient)):
        w = weight[row] if len(weight) else 1.0
        g, h = gradient[row] * w, curvature[row] * w if len(curvature) else w
        pairs[row, 0], pairs[row, 1], G, H = g, h, G + g, H + h
        most_g, most_h, most_w = max(most_g, abs(g)), max(most_h, h), max(most_w, w)
    g_unit, h_unit = _unit(most_g), _unit(most_h)
    for row in range(len(gradient) if g_unit != 1 or h_unit != 1 else 0):
        pairs[row, 0], pairs[row, 1] = pairs[row, 0] / g_unit, pairs[row, 1] / h_unit

    s, is_binned, count = targets.data_set[t], data.bins.shape[1] > 0, 0
    for i in range(1 if is_binned else targets.features.shape[1]):
        line, count = 0 if is_binned else targets.features[t, i], 0
        for place in range(len(gradient)):
            own = np.uint32(place) if is_binned else data.order[s, line, place]
            work.order[line, np.uint64(count)] = own
            count += weight[own] > 0 if len(weight) else True
    state = work.states[0]
    root.left, root.gain, root.count = 0, -1.0, count
    state.first, state.line, state.depth, state.key = 0, line, 0, targets.key[t]
    state.G, state.H, state.low, state.high = G / g_unit, H / h_unit, -np.inf, np.inf
    state.noise = targets.rounding[t] + 4 * (count + 16) * EPSILON * most_g / most_w
    value_unit = g_unit / h_unit
    noise = state.noise * most_w / g_unit / np.sqrt(most_h / h_unit)
    l2, min_gain, min_curvature = (
        rules.l2 / h_unit,
        rules.min_gain / value_unit / g_unit,
        rules.min_curvature / h_unit,
    )
    own = Rules(
        rules.depth,
        rules.leaves,
        rules.min_leaf,
        rules.features_per_split,
        l2,
        min_gain,
        min_curvature,
        noise,
    )
    return own, value_unit, value_unit * g_unit


@compiled
def _unit(largest: float) -> float:
    """A power of two that brings extreme numbers near 1, where their squares neither overflow nor vanish."""
    return 1.0 if largest == 0 or 1e-30 < largest < 1e30 else float(2.0 ** np.floor(np.log2(largest)))


@compiled
def _finish(
    targets: Targets,
    t: int,
    rules: Rules,
    work: Workspace,
    table: Array,
    value_unit: float,
    gain_unit: float,
    leaf: Array,
    shift: int,
) -> None:
    """Give each row its leaf and each node its value, from fresh sums: differences of sums lose digits."""
    weight = targets.weight[t]
    for n in range(len(table) - 1, -1, -1):
        node, state = table[n], work.states[n]
        G = H = W = 0.0
        if node.left:
            for child in range(node.left, node.left + 2):
                G, H, W = G + work.states[child].G, H + work.states[child].H, W + table[child].weight
            node.gain *= gain_unit
        else:
            for row in _rows(work, table, n):
                G, H, W = (
                    G + work.pairs[row, 0],
                    H + work.pairs[row, 1],
                    W + (weight[row] if len(weight) else 1.0),
                )
                leaf[row] = shift + n
            node.gain, node.feature = 0.0, 0
        state.G, state.H, node.weight = G, H, W
        node.value = leaf_value(G, H, rules.l2, state) * value_unit


@inlined
def _rows(work: Workspace, table: Array, n: int) -> Array:
    state = work.states[n]
    return work.order[state.line, state.first : state.first + table[n].count]


@compiled
def mix(key: Any) -> Any:
    """SplitMix64: the next of a stream of random bits, from 64 bits of key."""
    z = key + np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))
