"""Finding a node's best split: put its rows in order, keep running sums, and score the cut after each."""

from typing import Any, NamedTuple

import numpy as np

from .compiling import compiled
from .histograms import add_to_bin
from .storage import Array


class Rules(NamedTuple):
    """What limits a tree."""

    depth: int
    leaves: int
    min_leaf: int
    features_per_split: int  # 0 searches all, in their own order
    l2: float
    min_gain: float
    min_curvature: float
    noise: float = 0.0
    """How far rounding alone can move the square root of a gain."""


class Cuts(NamedTuple):
    """For each cut of one feature: the sums on its left, and its gain."""

    G: Array
    H: Array
    rows: Array
    gain: Array


# What the grower knows of a node besides what the tree stores.
STATE = np.dtype(
    [(name, "i8") for name in ("first", "depth", "line", "left_rows")]  # its rows start at order[line, first]
    + [
        (name, "f8") for name in ("G", "H", "left_G", "left_H", "low", "high", "noise")
    ]  # low ≤ its value ≤ high
    + [("key", "u8")]
)


@compiled
def gain(left_G: Any, left_H: Any, G: Any, H: Any, l2: float) -> Any:
    """G_L² / (H_L + λ) + G_R² / (H_R + λ) − G² / (H + λ), measured from the node's value to spare digits."""
    value, left, right = G / (H + l2), left_H + l2, H - left_H + l2
    left_excess, right_excess = left_G - value * left, G - left_G - value * right
    return (left_excess**2 * right + right_excess**2 * left) / (left * right) - l2 * value**2


@compiled
def leaf_value(G: float, H: float, l2: float, state: Any) -> float:
    return float(min(max(G / (H + l2) if H + l2 > 0 else 0.0, state.low), state.high))


@compiled
def sum_sorted_rows(cuts: Cuts, rows: Array, x: Array, pairs: Array) -> int:
    """Fill `cuts` from rows in rising order of x, one for each distinct value. Gives their number."""
    present = len(rows)
    while present and np.isnan(x[rows[present - 1]]):
        present -= 1
    G, H, cut, previous = 0.0, 0.0, -1, -np.inf
    for i in range(present):
        row = rows[i]
        G, H = G + pairs[row, 0], H + pairs[row, 1]
        cut, previous = cut + (x[row] != previous), x[row]
        cuts.G[np.uint64(cut)], cuts.H[np.uint64(cut)], cuts.rows[np.uint64(cut)] = G, H, i + 1
    return cut + 1


@compiled
def sum_bins(cuts: Cuts, histogram: Array) -> int:
    """Fill `cuts` from one feature's bins, but for the last: the missing values."""
    G = H = rows = 0.0
    for b in range(len(histogram) - 1):
        G, H, rows = G + histogram[b, 0], H + histogram[b, 1], rows + histogram[b, 2]
        cuts.G[b], cuts.H[b], cuts.rows[b] = G, H, rows
    return len(histogram) - 1


@compiled
def count_categories(histogram: Array, rows: Array, x: Array, pairs: Array) -> None:
    for b in range(len(histogram)):
        histogram[b, 0] = histogram[b, 1] = histogram[b, 2] = histogram[b, 3] = 0
    for row in rows:
        add_to_bin(
            histogram, len(histogram) - 1 if np.isnan(x[row]) else int(x[row]), pairs[row, 0], pairs[row, 1]
        )


@compiled
def sum_categories(cuts: Cuts, histogram: Array, ranking: Array, l2: float) -> int:
    """Fill `cuts` from the categories that have rows, missing among them, ranked by their own leaf values.

    The best way to divide the categories in two is then one of these cuts (Fisher, 1958).
    """
    count, values = 0, cuts.gain
    for b in range(len(histogram)):
        if histogram[b, 2] > 0:
            values[b] = histogram[b, 0] / max(histogram[b, 1] + l2, 1e-300)
            place = count
            while place and values[ranking[place - 1]] > values[b]:
                ranking[place] = ranking[place - 1]
                place -= 1
            ranking[place] = b
            count += 1
    G = H = rows = 0.0
    for cut in range(count):
        b = ranking[cut]
        G, H, rows = G + histogram[b, 0], H + histogram[b, 1], rows + histogram[b, 2]
        cuts.G[cut], cuts.H[cut], cuts.rows[cut] = G, H, rows
    return count


@compiled
def improve_split(node: Any, state: Any, cuts: Cuts, count: int, direction: int, rules: Rules) -> int:
    """Give the node the best of these cuts if it beats the split so far, and return that cut; else −1.

    Rows that no cut holds are missing. They try the right side, and then the left.
    """
    chosen = -1
    missing = node.count - cuts.rows[count - 1]
    for missing_left in range(2 if missing else 1):
        if missing_left:
            G, H = state.G - cuts.G[count - 1], state.H - cuts.H[count - 1]
            for cut in range(count):
                cuts.G[cut], cuts.H[cut], cuts.rows[cut] = (
                    cuts.G[cut] + G,
                    cuts.H[cut] + H,
                    cuts.rows[cut] + missing,
                )
        best = _score_cuts(cuts, count, node.count, state, direction, rules)
        # Gains that differ only by rounding are tied, and the earliest wins.
        if best >= 0 and (node.gain < 0 or np.sqrt(best) > np.sqrt(node.gain) + rules.noise):
            tied, chosen = min(best, max(np.sqrt(best) - rules.noise, 0.0) ** 2), 0
            while cuts.gain[chosen] < tied:
                chosen += 1
            node.gain, state.left_rows = cuts.gain[chosen], cuts.rows[chosen]
            state.left_G, state.left_H = cuts.G[chosen], cuts.H[chosen]
            # Where training saw no missing value, a later one follows the majority.
            node.missing_left = missing_left == 1 if missing else 2 * state.left_rows > node.count
    return chosen


@compiled
def _score_cuts(cuts: Cuts, count: int, rows: int, state: Any, direction: int, rules: Rules) -> float:
    """Write each cut's gain, or −1 if it is not allowed, and return the greatest."""
    G, H, l2 = state.G, state.H, rules.l2
    least = max(rules.min_curvature, 1e-14 * H)  # Any less could be the rounding error of a difference.
    for cut in range(count):
        left_H, left_rows = cuts.H[cut], cuts.rows[cut]
        has_rows = (left_rows >= rules.min_leaf) & (rows - left_rows >= rules.min_leaf)
        has_curvature = (left_H >= least) & (H - left_H >= least)
        score = gain(cuts.G[cut], left_H, G, H, l2)
        cuts.gain[cut] = (score if score > 0 else 0.0) if has_rows & has_curvature else -1.0
    if direction or state.low > -np.inf or state.high < np.inf:
        _constrain(cuts, count, state, direction, l2)
    best, bits = (
        -1,
        cuts.gain.view(np.int64),
    )  # Positive floats rank as their bits do, and integers are quicker.
    for cut in range(count):
        best = max(best, bits[cut])
    return float(np.int64(best).view(np.float64)) if best >= 0 else -1.0


@compiled
def _constrain(cuts: Cuts, count: int, state: Any, direction: int, l2: float) -> None:
    """Forbid the cuts that go against a monotone direction, and score the rest with bounded values."""

    def worth(G: float, H: float) -> tuple[float, float]:
        value = leaf_value(G, H, l2, state)
        return value, 2 * G * value - (H + l2) * value**2

    for cut in range(count):
        left, left_worth = worth(cuts.G[cut], cuts.H[cut])
        right, right_worth = worth(state.G - cuts.G[cut], state.H - cuts.H[cut])
        bounded = left_worth + right_worth - worth(state.G, state.H)[1]
        is_allowed = cuts.gain[cut] >= 0 and direction * (right - left) >= 0
        cuts.gain[cut] = bounded if is_allowed and bounded > 1e-12 * (left_worth + right_worth) else -1.0
