"""Overfitting Sandbox: every name that index.md uses, in the page's order.

model.py holds the shared controls and fits the polynomials. Each other module draws one figure, and holds its
challenges, claims and numbers for the prose. The later figures reuse the sandbox's layers, from playing.py.
"""
# ruff: noqa: F401, I001

from .playing import sandbox, played, fooled, tamed
from .resampling import resamples, split, near_floor
from .comparing import versus, compared
