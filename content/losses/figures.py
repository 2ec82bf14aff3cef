"""The chapter on losses.

`model.py` holds the four losses and the data with an outlier. Each other module draws the figure of its name
(`gradients.py` draws `slope` and `targets`), and holds its numbers, claims and challenge.
"""

from . import model
from .band import band, cover, keep_promise
from .descent import calm_absolute, descent, walk
from .gradients import slope, targets, voice, weakest
from .leaf import leaf, steps
from .outlier import chase, fool_huber, outlier, typical_pull
from .questions import bakery, leaf_step

settings = {"rate": model.RATE, "depth": model.DEPTH, "delta": model.DELTA, "q": model.Q}

__all__ = [  # noqa: RUF022 (in the page's order)
    "outlier", "chase", "typical_pull", "slope", "targets", "voice", "descent", "walk", "leaf", "steps",
    "band", "cover", "fool_huber", "weakest", "calm_absolute", "keep_promise",
    "leaf_step", "bakery",
]  # fmt: skip
