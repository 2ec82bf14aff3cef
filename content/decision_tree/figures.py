"""Decision Tree Builder: the figures and the numbers that the prose uses."""

from .cutting import best_cut, cutter, own
from .growing import grower, grown
from .searching import search, searched
from .stopping import best_size, memorised, sized, sizes
from .stumps import stump, stumped

__all__ = [
    "best_cut",
    "best_size",
    "cutter",
    "grower",
    "grown",
    "memorised",
    "own",
    "search",
    "searched",
    "sized",
    "sizes",
    "stump",
    "stumped",
]
