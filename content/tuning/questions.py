"""The lesson's ideas, on tables other than the bikes."""

from builder import Question

patients = Question(
    "A table has ten visits from each of 500 patients, and the model is for patients who have yet to come. "
    "How should you make the folds?",
    "Keep each patient’s visits together in one fold",
    wrong={
        "Deal the visits at random": "The model would be scored on patients that it has already met.",
        "Hold out each patient’s last visit": "That rehearses a known patient’s next visit, which "
        "is another task.",
    },
    why="The held-out rows must be new in the way that the real ones will be.",
)
churn = Question(
    "You predict which customers will leave. Adding the column “reason for leaving” makes both the "
    "validation "
    "and the test score nearly perfect. What now?",
    "Remove the column",
    wrong={
        "Keep it, as the test rows agree": "The test rows have the same leak.",
        "Keep it, and use forward folds": "The column gives the answer away in every fold, however "
        "you deal them.",
    },
    why="It is filled in only once a customer has left. When you need the prediction, it will be empty.",
)
misses = Question(
    "One random trial in five is good. What is the probability that three trials find at least one good one?",
    1 - 0.8**3,
    tolerance=0.005,
    wrong={
        0.6: "Chances do not add. Start from the chance that all three miss.",
        0.512: "That is the chance that all three miss.",
    },
    why="All three miss with probability $0.8^3 = 0.512$, which leaves 0.488.",
)
