"""Boosting in two dimensions: the figures and values that index.md uses."""

from .adaboost import outlier, pulls
from .explorer import explorer, overfit, run, shallow_spiral, too_sure
from .newton import leaf, newton_step, overshoot
from .odds import line, log_odds, scores
from .stumps import crossing, xor
from .terms import sum_rate, tree_sum

__all__ = [
    "crossing",
    "explorer",
    "leaf",
    "line",
    "log_odds",
    "newton_step",
    "outlier",
    "overfit",
    "overshoot",
    "pulls",
    "run",
    "scores",
    "shallow_spiral",
    "sum_rate",
    "too_sure",
    "tree_sum",
    "xor",
]
