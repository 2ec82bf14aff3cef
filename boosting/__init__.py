"""Decision trees, gradient boosting and random forests in NumPy, many runs at a time.

Start reading at `stages.boost`, the algorithm, and `grower.Grower.grow`, which makes its trees.
"""

from . import datasets
from .cart import Gains, fit_tree, split_gains
from .fitting import fit
from .forest import Forest, fit_forest
from .losses import LOSSES, Absolute, Huber, Log, Loss, Quantile, Squared, sigmoid
from .model import Model
from .stages import boost
from .stopping import Stop, early_stop
from .tree import Node, Tree

__all__ = [
    "LOSSES",
    "Absolute",
    "Forest",
    "Gains",
    "Huber",
    "Log",
    "Loss",
    "Model",
    "Node",
    "Quantile",
    "Squared",
    "Stop",
    "Tree",
    "boost",
    "datasets",
    "early_stop",
    "fit",
    "fit_forest",
    "fit_tree",
    "sigmoid",
    "split_gains",
]
