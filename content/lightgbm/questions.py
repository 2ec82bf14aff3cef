"""Three checks of the reader's understanding."""

from builder import Question

by_subtraction = Question(
    "In one bin the parent has $G = 12$ and $H = 10$, and the smaller child has $G = -3$ and $H = 4$. "
    "What is the larger child's $G/H$ in that bin?",
    (12 + 3) / (10 - 4),
    tolerance=0.01,
    wrong={
        (12 - 3) / (10 - 4): "Subtracting −3 adds 3.",
        12 / 10 + 3 / 4: "Ratios cannot be subtracted. Subtract the sums, and then divide.",
    },
    why="Its sums are $12 - (-3) = 15$ and $10 - 4 = 6$.",
)
deepest = Question(
    "With `num_leaves=32` and no other limit, what is the greatest depth that a leaf-wise tree can reach?",
    32 - 1,
    wrong={5: "That is the least depth that holds 32 leaves. The tree need not be balanced."},
    why="It makes 31 splits, and each can divide a child of the one before.",
)
ticket_numbers = Question(
    "Every row has a ticket number of its own. You replace it by its share of late flights, taken from all "
    "the training rows. What happens?",
    "Training loss falls to almost nothing, and the model is useless on new flights.",
    wrong={
        "Nothing, as a ticket number says nothing about delays.": "The number says nothing, but its share "
        "was made from that row's answer.",
        "Nothing, provided that the shares are smoothed.": "Smoothed, the late rows still share one value "
        "and the rest another. One cut parts them.",
    },
    why="In training, the column is the answer in disguise, so the trees use nothing else. Every new ticket "
    "gets the same share.",
)
