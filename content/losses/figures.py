"""The figures and numbers of the chapter on losses."""

from . import model
from .band import band, cover, keep_promise
from .descent import calm_absolute, descent, walk
from .gradients import slope, targets, voice, weakest
from .leaf import leaf, steps
from .outlier import chase, fool_huber, outlier, typical_pull

__all__ = [
    "band", "calm_absolute", "chase", "cover", "descent", "fool_huber", "keep_promise", "leaf", "outlier",
    "slope", "steps", "targets", "typical_pull", "voice", "walk", "weakest",
]  # fmt: skip

settings = {"rate": model.RATE, "depth": model.DEPTH, "delta": model.DELTA, "q": model.Q}
