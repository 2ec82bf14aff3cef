"""Questions on the code, answered by running it."""

import numpy as np

from builder import Question

from .model import booster

one_gain = Question(
    "In the order of a column, four residuals are 1, 3, 8 and 8. What is the gain of the cut in the middle?",
    booster.best_cut(np.arange(4), np.array([1, 3, 8, 8]), 2)[0],
    tolerance=0.05,
    wrong={4**2 / 2 + 16**2 / 2: "These residuals do not add up to 0, so take away $S^2/n$."},
    why="It is $4^2/2 + 16^2/2 - 20^2/4$.",
)
read_a_tree = Question(
    "What does the tree `(1, 2.5, -4.0, (0, 6.5, 1.0, 3.0))` answer for the row `[2, 7]`?",
    booster.ask((1, 2.5, -4.0, (0, 6.5, 1.0, 3.0)), np.array([[2, 7]]))[0],
    tolerance=0.05,
    wrong={
        -4: "Columns count from 0, so the first question is about the 7.",
        3: "The second question is about column 0, which holds the 2.",
    },
    why="Column 1 holds 7, which is above 2.5, so go right. Column 0 holds 2, below 6.5, so go left.",
)
