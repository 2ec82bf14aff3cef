"""Array types, and the array tricks that let one NumPy call serve every node of many trees."""

from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Number = TypeVar("Number", bound=np.generic)

EPSILON = float(np.finfo(np.float64).eps)

# Work is cut into pieces of about this many numbers, so that temporary arrays stay in the CPU's cache.
CHUNK = 24_000

# glibc returns freed memory to the system, only to fault it back in, until it has seen one large block freed.
np.empty(3_000_000)


def chunks(count: int, numbers_each: int) -> list[slice]:
    """Cut `count` items into nearly equal slices of about CHUNK numbers."""
    pieces = min(count, -(-count * max(numbers_each, 1) // CHUNK))
    return [slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces)]


def pick(array: NDArray[Number], axes: int, batch: tuple[int, ...], runs: Ints) -> NDArray[Number]:
    """The given runs' copies of an argument whose last `axes` axes belong to one run."""
    every = np.broadcast_to(array, (1, *batch, *array.shape[array.ndim - axes :]))
    return np.ascontiguousarray(every[np.unravel_index(runs, (1, *batch))])


def gather(values: NDArray[Number], index: NDArray[np.integer], axis: int | None = None) -> NDArray[Number]:
    """`values.take`, for indices known to be in range: "wrap" is NumPy's quickest mode."""
    return values.take(index, axis, mode="wrap")


def ranges(first: Ints, count: Ints) -> Ints:
    """The ranges `first[i] : first[i] + count[i]`, end to end."""
    members: Ints = (first + count - count.cumsum()).repeat(count)
    members += np.arange(len(members))
    return members


def largest(values: Floats, begin: Ints) -> Floats:
    """The maximum of each stretch of `values`, none of them negative, that starts at `begin`."""
    # Such floats sort like their bits, and NumPy reduces integers faster.
    most: Floats = np.maximum.reduceat(values.view(np.int64), begin).view(np.float64)
    return most


def extremes(values: Floats, count: Ints) -> tuple[Floats, Floats]:
    """The least and the greatest of each stretch of `count` values along the last axis."""
    begin = count.cumsum() - count
    return np.minimum.reduceat(values, begin, axis=-1), np.maximum.reduceat(values, begin, axis=-1)


def whole_bits(rows: int) -> int:
    """How many bits each of `rows` integers may have if their sum is to fit in 64."""
    return 62 - rows.bit_length()


def to_whole(values: Floats) -> tuple[Ints, Floats]:
    """Write each run's values as large integers times one unit: `values ≈ whole * unit[:, None]`.

    Sums of integers are exact. One running total can therefore pass through every node of every run, and a
    node's sum still owes nothing to its neighbours or to the order of its rows. The total may wrap around;
    the difference of two totals is right all the same.
    """
    _, exponent = np.frexp(largest(np.abs(values).ravel(), np.arange(0, values.size, values.shape[1])))
    unit = np.ldexp(1.0, np.maximum(exponent - whole_bits(values.shape[1]), -1022))
    return (values * (1 / unit)[:, None]).astype(np.int64), unit


def running_total(whole: NDArray[Number]) -> NDArray[Number]:
    """`total[..., i]` is the sum of `whole[..., :i]`."""
    total = np.empty((*whole.shape[:-1], whole.shape[-1] + 1), dtype=whole.dtype)
    total[..., 0] = 0
    whole.cumsum(axis=-1, dtype=whole.dtype, out=total[..., 1:])
    return total


def accumulate(start: Floats, steps: Floats) -> Floats:
    """Turn `steps`, in place, into `start` plus their running total along the first axis."""
    steps[0] += start
    if steps[0].size < 200:
        return steps.cumsum(axis=0, out=steps)
    for before, step in pairwise(steps):  # the same sums; cumsum is several times slower on long lines
        step += before
    return steps


def add_up(start: Floats, steps: Floats) -> Floats:
    """The last line of `accumulate`, to the bit. Alters `steps`."""
    steps[0] += start
    # NumPy sums line after line, unless the lines are single numbers.
    total: Floats = steps.sum(axis=0) if steps[0].size > 1 else steps.cumsum(axis=0)[-1]
    return total


def rounding_of(y: Floats, origin: Floats, weight: Floats | None) -> Floats:
    """For each run, how far apart rounding alone can put two residuals of y.

    That is a few units in y's last digit, kept between two shares of y's spread: above what many stages of
    arithmetic add, and far below anything that could be signal.
    """
    spread = np.abs(y - origin).max(axis=1, where=True if weight is None else weight > 0, initial=0)
    return np.clip(4 * EPSILON * np.abs(origin[:, 0]), 64 * EPSILON * spread, 1e-9 * spread)


def narrow(values: Ints, most: int) -> NDArray[np.integer]:
    """Integers from 0 to `most` in the smallest signed type that holds them."""
    return values.astype(np.min_scalar_type(-most - 1))
