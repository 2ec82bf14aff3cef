"""Tasks that the explorer checks."""

import numpy as np

from builder import Challenge, Figure, claim

from .runs import Runs


def _challenge(runs: Runs, explorer: Figure, task: str, solved: np.ndarray, answer: str) -> Challenge:
    return Challenge(explorer, task, runs.grid.column(solved, runs.stage), answer=answer)


def memorise(runs: Runs, explorer: Figure) -> Challenge:
    solved = (runs.train < 0.001) & (runs.test > 0.4)
    claim(
        "only the most noise solves the memorising challenge",
        runs.grid[runs.noise][solved.any(axis=-1)] == runs.noise.values[-1],
    )
    return _challenge(
        runs,
        explorer,
        "**Memorise.** Get the training error below 0.001 while the test error is above 0.4.",
        solved,
        "It takes the most noise, and enough trees to pass through every point. The model has stored the "
        "training noise, and a test point pays for that as well as for its own.",
    )


def hurry(runs: Runs, explorer: Figure) -> Challenge:
    stages = 5
    grid = runs.grid
    opening = np.zeros(grid.shape, bool)
    opening[grid.at(rate=slice(None), depth=slice(None))] = True
    early = opening[..., None] & (runs.stage.array <= stages)
    goal = np.ceil(runs.test[early].min() * 102) / 100
    solved = early & (runs.test < goal)
    claim("neither the smallest nor the largest rate wins the hurry", ~solved[:, [0, -1]])
    return _challenge(
        runs,
        explorer,
        f"**Hurry.** Keep the opening target, noise and sample. Get the test error below {goal:g} in at "
        f"most {stages} stages.",
        solved,
        "A middling rate does it. Tiny steps cannot get there in time, and full steps take on too much "
        "noise along the way.",
    )


def run_out(runs: Runs, explorer: Figure) -> Challenge:
    last = runs.stage.values[-1]
    falling = (runs.best == last) & (runs.grid[runs.noise] >= 0.3)
    claim(
        "only shallow, slow runs are still falling on noisy data",
        (runs.grid[runs.depth] * runs.grid[runs.rate])[falling] <= 0.3,
    )
    return _challenge(
        runs,
        explorer,
        "**Run out of trees.** With noise of 0.3 or more, find a run whose test error is still falling "
        f"at stage {last}, and go there.",
        falling[..., None] & (runs.stage.array == last),
        "Shallow trees at a small rate learn so slowly that they have not reached the turn. When the "
        "best stage is the last one, fit more.",
    )


def perfect(runs: Runs, explorer: Figure) -> Challenge:
    clean = (runs.grid[runs.noise] == 0)[..., None]
    solved = clean & (runs.train < 0.00005) & (runs.test > 0.02)
    claim("only the step is wrong without noise", runs.grid[runs.target][solved.any(axis=-1)] == "step")
    return _challenge(
        runs,
        explorer,
        "**Perfect, yet wrong.** With no noise, bring the training error to 0.0000 and keep the test "
        "error above 0.02.",
        solved,
        "On the step, each jump lands midway between two training points. Test points between that and "
        "the true jump are off by its whole height.",
    )
