"""Three checks of the reader's understanding."""

from builder import Question

dear_alarms = Question(
    "Now let a false alarm cost 3 and a miss cost 1. At what probability should you start to warn?",
    3 / (3 + 1),
    tolerance=0.005,
    wrong={1 / (1 + 3): "That is for a miss that costs 3. Dear alarms call for fewer warnings."},
    why="Warn when $p \\ge 3(1 - p)$. It is the same rule, with $c = 1/3$.",
)
squared = Question(
    "You replace every probability of a calibrated model by its square. What changes?",
    "The log loss gets worse, and the AUC stays the same.",
    wrong={
        "Both get worse.": "Squaring keeps the flights in the same order, and AUC sees only the order.",
        "Neither changes.": "Flights that were given 50% now get 25%, and half of them are still late.",
    },
    why="The ranking is as it was, but the probabilities are now all too low.",
)
true_chance = Question(
    "A model fitted with `scale_pos_weight=9` gives a flight 0.5. About what is its real chance of being "
    "late?",
    1 / (1 + 9),
    tolerance=0.005,
    wrong={0.5 / 9: "Divide the odds by 9, and not the probability."},
    why="Odds of 1 to 1, divided by 9, are 1 to 9: one flight in ten.",
)
