"""Tasks that the explorer checks."""

import numpy as np

from builder import Challenge, Figure, claim

from .runs import Runs, shown


def _challenge(runs: Runs, explorer: Figure, task: str, solved: np.ndarray, answer: str) -> Challenge:
    return Challenge(explorer, task, runs.grid.column(solved, runs.stage), answer=answer)


def memorise(runs: Runs, explorer: Figure) -> Challenge:
    solved = (shown(runs.train) < 0.001) & (shown(runs.test) > 0.4)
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
    stages = 3
    grid, test = runs.grid, shown(runs.test)
    opening = np.zeros(grid.shape, bool)
    opening[grid.at(rate=slice(None), depth=slice(None))] = True
    early = opening[..., None] & (runs.stage.array <= stages)
    goal = np.ceil(test[early].min() * 102) / 100
    solved = early & (test < goal)
    rates, depths = (grid[control][solved.any(axis=-1)] for control in (runs.rate, runs.depth))
    claim(
        "the hurry takes a larger rate than the opening one, but not 1",
        (runs.rate.default < rates) & (rates < 1),
    )
    claim("the hurry takes deeper trees, but not the deepest", (runs.depth.default < depths) & (depths < 8))
    return Challenge(
        explorer,
        f"**Hurry.** On sample {runs.seed.default} of the {runs.target.default}, with noise "
        f"{runs.noise.default}, get the test error below {goal:g} in at most {stages} stages.",
        grid.column(solved, runs.stage),
        answer=f"A rate of {rates[0]:g} with depth {depths[0]} does it. Smaller steps and shallower trees "
        "cannot get there in time. Full steps and the deepest trees take on too much noise along the way.",
        start={control: control.default for control in (*grid.controls, runs.stage)},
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
    solved = clean & (shown(runs.train) == 0) & (shown(runs.test) > 0.02)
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
