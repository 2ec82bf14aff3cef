"""Questions for the reader, which carry on from the hand example."""

from builder import Question

from .stepper import RATE, F, h, r, x, y

second_stage = Question(
    "**Your turn.** Stage 2 splits in the same place. Find the three new residuals on the left, and their "
    f"mean. What is the new prediction $F_2$ at $x = {x[1]}$, to three decimals?",
    F[2, 1],
    tolerance=0.001,
    wrong={
        h[1, 1]: "That is the leaf's value. Add half of it to the old prediction.",
        F[1, 1] + h[1, 1]: "Fit the new residuals, not the targets, and add only half of their mean.",
        F[1, 1] + RATE * r[1, 1]: "That uses this point's own residual. A leaf gives its mean to all three.",
    },
    why=f"The residuals are ${r[1, 0]:g}$, ${r[1, 1]:g}$ and ${r[1, 2]:g}$, with mean ${h[1, 1]:g}$. "
    f"So $F_2 = {F[1, 1]:g} + {RATE} \\times {h[1, 1]:g}$.",
)
far_out = Question(
    "At $x = 1.25$ the sine is back up at 1. What do these four stages predict there, to two decimals?",
    F[-1, -1],
    tolerance=0.006,
    wrong={
        1: "The trees know nothing of sines. Which leaves does 1.25 land in?",
        y[-1]: "Use $F_4$, not $y$.",
    },
    why="It is to the right of every split, just as $x = 1$ is, so it gets the same prediction.",
)
