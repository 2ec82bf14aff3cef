"""Decision Tree Builder: every name that index.md uses, in the page's order.

model.py holds the shared controls, and a tree for each combination. Each other module draws one figure,
and holds its challenges, its claims and its numbers for the prose.
"""
# ruff: noqa: F401, I001

from .growing import grower, grown
from .cutting import cutter, own, best_cut
from .searching import search, searched
from .stopping import sizes, sized, best_size, memorised
from .stumps import stump, stumped
