"""Boosting in two dimensions: every name that index.md uses, in the page's order.

model.py holds the explorer's controls and runs, which the sum and the XOR figure also show. Each other module
draws its figures, and holds their challenges, claims and numbers for the prose.
"""
# ruff: noqa: F401, I001

from .explorer import explorer, run, overfit, shallow_spiral, too_sure
from .odds import scores, log_odds, line
from .terms import tree_sum, sum_rate
from .stumps import xor, crossing
from .relatives import newton_step, leaf, overshoot, pulls, outlier
from .questions import leaf_value, fourth_corner
