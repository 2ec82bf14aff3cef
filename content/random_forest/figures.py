"""Random Forest Voting: every name that index.md uses, in the page's order.

model.py holds the shared controls, and a forest for each combination. Each other module draws one figure or
table, and holds its challenge, its claims and its numbers for the prose.
"""
# ruff: noqa: F401, I001

from .voting import voting, forest, small_forest
from .bootstrap import one_tree, bag
from .ballot import ballot, spot, close_vote
from .samples import variety, many
from .race import race, duel, stop_in_time
