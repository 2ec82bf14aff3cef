"""Questions that a pencil can answer."""

from builder import Question

from .model import gain

leaf_value = Question(
    "Under squared loss, a leaf holds three rows with the residuals 2, 4 and 6. What is its value with "
    "$\\lambda = 1$, before the learning rate?",
    12 / (3 + 1),
    tolerance=0.005,
    wrong={12 / 3: "That is the mean. Add $\\lambda$ to $H$.", 12**2 / (3 + 1): "That is the leaf's score."},
    why="$G = 12$ and $H = 3$, so the value is $12 / (3 + 1)$.",
)
split_gain = Question(
    "A node has the residuals 3, 3, 3 and −1. With $\\lambda = 1$, what is the gain of cutting off the last?",
    gain(9, 3, 8, 4, 1),
    tolerance=0.06,
    wrong={
        9**2 / 4 + 1 / 2: "Those are the two new scores. Take away the node's own.",
        gain(9, 3, 8, 4, 0): "That is the gain with $\\lambda = 0$.",
    },
    why="It is $9^2/4 + (-1)^2/2 - 8^2/5$.",
)
rare_class = Question(
    "Two of your 1,500 rows are fraud, and the model starts at $p = 0.001$ for every "
    "row. With the default settings, why does the first tree make no split?",
    "The rows have too little $H$ for two leaves",
    wrong={
        "No split gains as much as $\\gamma$": "By default $\\gamma$ is 0.",
        "A leaf must hold rows of both classes": "A leaf may be all of one class.",
    },
    why="Each row adds about 0.001, so $H$ is about 1.5 in all, and each leaf needs 1.",
)
