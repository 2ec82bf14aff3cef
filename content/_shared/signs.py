"""Numbers and sums as signs.js writes them, for the readouts that show before a script runs."""

from collections.abc import Iterable

import numpy as np

from boosting.arrays import Floats


def signed(value: float) -> str:
    """A number to two decimals, with its sign even when positive."""
    return f"{value:+z.2f}".replace("-", "−")


def weighted_sum(weights: Iterable[float], names: Iterable[str]) -> str:
    """A sum such as "0.50 x − 1.20". A constant's name is empty."""
    first, *rest = (f"{signed(w)}\xa0{name}".strip() for w, name in zip(weights, names, strict=True))
    return " ".join([first.removeprefix("+"), *(f"{term[0]}\xa0{term[1:]}" for term in rest)])


def adding_up(terms: Floats) -> Floats:
    """Terms in hundredths that add up to their rounded total: the largest remainders go up."""
    floors, rests = np.divmod(100 * terms, 1)
    floors[np.argsort(-rests, kind="stable")[: round(rests.sum())]] += 1
    return np.asarray(floors)
