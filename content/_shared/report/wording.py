"""Numbers and names as the page writes them, whatever their size."""

import re
from collections.abc import Sequence
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike

AXIS = "abs(datum.value) >= 1e4 ? format(datum.value, '.4~s') : format(datum.value, '.5~g')"
"""A Vega expression for an axis's labels. Years keep their digits, and 2,000,000 is 2M."""


def step(values: ArrayLike, digits: int = 3) -> float:
    """The precision that keeps this many digits of the largest value."""
    return float(10.0 ** (floor(log10(np.nanmax(np.abs(values)) or 1)) + 1 - digits))


def number(value: float | np.floating) -> str:
    written = (
        f"{value:,.0f}" if 100 <= abs(float(value)) < 1e15 else f"{value:#.3g}".rstrip(".") if value else "0"
    )
    return written.replace("-", "−")


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(names: Sequence[str]) -> str:
    return joined([f"“{name}”" for name in names])


def short(names: Sequence[str], most: int = 20) -> list[str]:
    """Long names lose the words that they all share, and then their middle. They stay different."""
    long = [set(name.split()) for name in names if len(name) > most]
    shared = set.intersection(*long) if len(long) > 1 else set()
    own = [" ".join("…" if word in shared else word for word in name.split()) for name in names]
    names = [re.sub("…( …)+", "…", b) if len(a) > most else a for a, b in zip(names, own, strict=True)]
    cut = [name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}" for name in names]
    return [name if cut.count(name) == 1 else f"{name} ({place + 1})" for place, name in enumerate(cut)]
