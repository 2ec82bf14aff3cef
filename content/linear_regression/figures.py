"""Linear Regression Playground: the figures, and the numbers that the prose quotes."""

import numpy as np

from builder import Challenge, claim

from . import model
from .model import CLOSE
from .pace import crawl, fewest, hurry, pace, quickest, too_large
from .playground import best, playground, shown_limit
from .squares import best_slope, squares

__all__ = [
    "CLOSE",
    "best",
    "best_slope",
    "crawl",
    "fewest",
    "hurry",
    "pace",
    "playground",
    "quickest",
    "shown_limit",
    "squares",
    "too_large",
]

count = len(model.PRESETS["rising"])
slopes = {name: model.best_line(points)[0] for name, points in model.PRESETS.items()}
explained = {name: model.r_squared(points) for name, points in model.PRESETS.items()}
claim("the outlier flattens the line", 0 < slopes["outlier"] < 0.7 * slopes["rising"])
claim("one point differs", np.any(model.PRESETS["outlier"] != model.PRESETS["rising"], axis=1).sum() == 1)
claim("a line explains almost none of the curve", explained["curve"] < 0.02)
without_lever = model.r_squared(model.PRESETS["lever"][:-1])
claim("the lone point makes most of its R²", explained["lever"] > 0.8 and without_lever < 0.3)
claim(
    "lowering the lone point tips the line",
    model.best_line(np.vstack([model.PRESETS["lever"][:-1], [3.5, 0]]))[0] < 0,
)
claim("no preset settles at step size 0.45", max(map(model.size_limit, model.PRESETS.values())) < 0.45)

tip = Challenge(
    playground,
    "Choose *Lone point* and make the best line slope downhill. Moving one point is enough.",
    "tipped",
    answer="Drag the point on the right down. It is far from the others along $x$, so it has a long lever, "
    "and the line follows it almost wherever it goes.",
)
tame = Challenge(
    playground,
    "Place five or more points so that descent arrives with a step size of 0.45 or more.",
    "tamed",
    answer="Clear the chart and keep the points between $x = -1$ and $x = 1$, on both sides of zero. The "
    "valley becomes a rounder bowl and the limit rises. This is why features are centred and scaled before "
    "descent.",
)
