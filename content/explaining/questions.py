"""One Shapley value to work out, and one to interpret."""

from builder import Question

two_facts = Question(
    "Knowing nothing, you guess 100. Knowing only A you guess 120, knowing only B 140, and knowing both 200. "
    "What is the Shapley value of A?",
    ((120 - 100) + (200 - 140)) / 2,
    wrong={
        20: "That is its jump when it comes first. It can also come second.",
        60: "That is its jump when it comes second. It can also come first.",
    },
    why="A adds 20 when it comes first and 60 when it comes second. B gets the other 60 of the 100.",
)
unused = Question(
    "A column’s SHAP value is zero in every row. What follows?",
    "This model makes no use of it",
    wrong={
        "It is unrelated to the target": "The unused copy of the temperature scored zero too.",
        "Changing it in the world would change nothing": "SHAP values describe the model, and not causes.",
    },
    why="Another column may carry the same information, and another model might have used this one.",
)
