"""One warning to give for oneself, and one verdict to read."""

from builder import Question

leak = Question(
    "You predict, on the day of an order, whether it will be returned. The report has no warnings. "
    "Which column must you drop all the same?",
    "The number of messages to support about the order",
    wrong={
        "The price": "It is known on the day of the order, however much it tells.",
        "The customer’s number of earlier returns": "Those came before the order, so you will have them.",
    },
    why="Most of those messages come after the order. They hint at the answer without fixing it, so no check "
    "can tell them from an honest, useful column.",
)
level = Question(
    "On a small table boosting scores 52, the linear model 55 and the constant 90. The report cannot tell "
    "the first two apart. What follows?",
    "Other test rows might put the linear model ahead",
    wrong={
        "The two models are equally good": "One may well be better. These rows are too few to say which.",
        "Boosting has learned nothing": "It is far ahead of the constant.",
    },
    why="A lead of 3 is within the luck of which rows were tested. Get more rows, or take the simpler model.",
)
