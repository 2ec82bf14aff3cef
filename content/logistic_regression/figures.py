"""Logistic Regression Playground: the figures, and the numbers that the prose quotes."""

import numpy as np

from boosting.arrays import Floats
from builder import Challenge, claim

from . import model
from .one_weight import best_weight, curve, guessing, held_at, leash, reckless, too_sure
from .playground import STEPS, playground

__all__ = ["STEPS", "best_weight", "curve", "guessing", "held_at", "leash", "reckless", "too_sure"]

BRISK, RASH = 5, 50


def _run(preset: str, kind: str, size: float = BRISK) -> tuple[Floats, Floats]:
    """The weights and the points' scores after each step."""
    design = model.features(model.PRESETS[preset], kind)
    path = model.descend(design, size, STEPS)
    return path, path @ design.T


right = {
    preset: {kind: model.accuracy(_run(preset, kind)[1][-1]) for kind in model.TERMS}
    for preset in ("circles", "moons", "xor")
}
claim(
    "a line fails on the circles and a curve succeeds",
    right["circles"]["linear"] < 0.7 < 0.95 < right["circles"]["quadratic"],
)
claim(
    "quadratic features do little for the moons",
    right["moons"]["quadratic"] < 0.95 and abs(right["moons"]["quadratic"] - right["moons"]["linear"]) < 0.03,
)
claim("only quadratic features solve XOR", right["xor"]["linear"] < 0.7 < 0.9 < right["xor"]["quadratic"])
claim("the product has XOR's largest weight", np.abs(_run("xor", "quadratic")[0][-1]).argmax() == 4)
claim(
    "a rash step size raises the loss",
    np.diff(model.log_loss(_run("overlap", "linear", RASH)[1], model.LABELS)).max() > 0.05,
)

_path, _scores = _run("apart", "linear")
growth = np.linalg.norm(_path[:, 1:], axis=1)
claim("the classes are separated by step 20", model.accuracy(_scores[20]) == 1)
claim("the weights grow at every step", np.diff(growth) > 0)

cross = Challenge(
    playground,
    "Choose *XOR* and reach an accuracy of 90%.",
    "crossed",
    answer="Switch to quadratic features and let descent run. Most of the work is done by $x_1 x_2$, which "
    "is positive in two opposite corners and negative in the other two.",
)
stump = Challenge(
    playground,
    "Paint 20 or more points on which descent settles below 70% accuracy, with quadratic features and no "
    "penalty.",
    "stumped",
    answer="Paint one class over the other, or try many stripes or a chequerboard, and go to the last step "
    "with a step size of 5. A quadratic boundary can cross a straight path only twice.",
)
