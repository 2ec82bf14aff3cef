"""Random Forest Voting: the figures and values that index.md uses."""

from .ballot import ballot, close_vote, spot
from .bootstrap import bag, one_tree
from .race import duel, race, stop_in_time
from .samples import many, variety
from .voting import forest, small_forest, voting

__all__ = [
    "bag",
    "ballot",
    "close_vote",
    "duel",
    "forest",
    "many",
    "one_tree",
    "race",
    "small_forest",
    "spot",
    "stop_in_time",
    "variety",
    "voting",
]
