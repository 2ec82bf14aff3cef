"""The three sets of flights, the lesson's model, and the measures of its probabilities."""

from typing import Any

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Bools, Floats
from builder import Column, Snippet, Table, x_axis, y_axis
from content._shared import style
from content._shared.data import flights

RATE, STAGES, LEAVES, MIN_CURVATURE = 0.1, 60, 8, 5
GROUPS = 10
train, validation, test = flights.train, flights.day % 4 == 0, flights.day % 4 == 2
X, late = flights.X, flights.late


def fit(**settings: Any) -> boosting.Model:
    settings = {"stages": STAGES, "leaves": LEAVES, "min_curvature": MIN_CURVATURE} | settings
    return boosting.fit(X[train], late[train], RATE, loss="log", newton=True, **settings)


p = fit().probability(X)


def sigmoid(F: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-F)))


def log_loss(p: Floats, y: Floats) -> float:
    return float(-np.log(np.where(y, p, 1 - p)).mean())


def warned(p: Floats, thresholds: Floats) -> Floats:
    """How many of these flights reach each threshold."""
    return np.asarray(len(p) - np.sort(p).searchsorted(thresholds), float)


def alarms(part: Bools, thresholds: Floats) -> tuple[Floats, Floats]:
    """The true and the false warnings at each threshold."""
    return warned(p[part & (late == 1)], thresholds), warned(p[part & (late == 0)], thresholds)


def auc(p: Floats, y: Floats) -> float:
    """The chance that a late flight has a higher p than one on time. A tie counts half."""
    on_time = np.sort(p[y == 0])
    below = on_time.searchsorted(p[y == 1], "left") + on_time.searchsorted(p[y == 1], "right")
    return float(below.mean() / 2 / len(on_time))


def tenths(p: Floats, y: Floats) -> Floats:
    """The mean p and the share that were late, in each tenth of the flights by rising p."""
    groups = np.array_split(p.argsort(kind="stable"), GROUPS)
    return np.array([[each[group].mean() for group in groups] for each in (p, y)])


def unit_axes(x: tuple[str, str], y: tuple[str, str], top: float = 1, ticks: int = 3) -> tuple[alt.X, alt.Y]:
    axis: dict[str, Any] = {"values": np.linspace(0, top, ticks).tolist(), "format": ".2~f"}
    return x_axis(*x, [0, top], **axis), y_axis(*y, [0, top], **axis)


def calibration_curve(said: Column, seen: Column, top: float = 1) -> alt.LayerChart:
    """Draws `tenths` of the test flights, with bars of two standard errors."""
    x, y = unit_axes(("said", "probability given"), ("seen", "share really late"), top, 5)
    doubt = 2 * (seen * (1 - seen) / (int(test.sum()) / GROUPS)) ** 0.5
    groups = Table(said=said, seen=seen, low=seen - doubt, high=seen + doubt).rounded(0.001)
    perfect = Table(said=[0, top], seen=[0, top])
    return alt.LayerChart(
        layer=[
            perfect.draw("line", x, y, label="calibrated", tooltip=None, **style.TRUTH_LINE),
            groups.draw("rule", x, y, y="low", y2="high", color=style.TEST, opacity=0.5, tooltip=None),
            groups.draw("line", x, y, color=style.TEST, strokeWidth=1.25),
            groups.draw("circle", x, y, label="a tenth of the flights", color=style.TEST, size=36),
        ]
    )


def snippet(report: str, settings: str = "") -> Snippet:
    """LightGBM code that fits the lesson's model, and then reports on it."""
    code = f"""import lightgbm{flights.READ}validation, test = flights.day % 4 == 0, flights.day % 4 == 2

model = lightgbm.LGBMClassifier(
    {settings}n_estimators={STAGES}, learning_rate={RATE}, num_leaves={LEAVES},
    min_child_weight={MIN_CURVATURE}, min_child_samples=1, verbose=-1,
    max_bin=1000, min_data_in_bin=1)  # A bin for every value, as on this page.
p = model.fit(X[train], late[train]).predict_proba(X)[:, 1]
{report}"""
    return Snippet("Run this in LightGBM", code)
