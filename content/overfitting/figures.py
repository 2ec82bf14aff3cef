"""Overfitting Sandbox: the figures and the numbers that the prose uses."""

from .comparing import compared, versus
from .playing import fooled, played, sandbox, tamed
from .resampling import near_floor, resamples, split

__all__ = ["compared", "fooled", "near_floor", "played", "resamples", "sandbox", "split", "tamed", "versus"]
