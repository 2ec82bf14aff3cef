"""Questions for the reader."""

import numpy as np

from builder import Question

from .model import LOSSES

_LEAF, _RATE, _SHORT = np.array([-1.0, 1, 2, 3, 20]), 0.5, 3
_best = {name: float(loss.leaf_value(_LEAF, 0.0)) for name, loss in LOSSES.items()}

leaf_step = Question(
    f"A leaf's residuals are ${', '.join(f'{each:g}' for each in _LEAF)}$. Under absolute loss, with a "
    f"learning rate of {_RATE}, how far do its predictions rise?",
    _RATE * _best["absolute"],
    wrong={
        _best["absolute"]: "That is the best step. Boosting takes only part of it.",
        _RATE * _best["squared"]: "The mean is the best step for squared loss.",
        _RATE * np.sign(_LEAF).mean(): "The gradients choose the splits, but not the leaf's value.",
    },
    why=f"The best step is the median, {_best['absolute']:g}, and the rate halves it.",
)
bakery = Question(
    f"A baker loses 1 coin on each unsold loaf, and {_SHORT} on each loaf too few. Which quantile $q$ of "
    "tomorrow's demand should the model predict?",
    _SHORT / (_SHORT + 1),
    wrong={1 / (_SHORT + 1): "Too few is the dearer mistake, so aim high.", 0.5: "That prices both alike."},
    why=f"Too low costs $q$ a loaf and too high costs $1 - q$, and these must stand as {_SHORT} to 1.",
)
