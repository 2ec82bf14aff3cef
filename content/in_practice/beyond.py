"""Trees and a line, asked about longer flippers than any they were trained on."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .runs import birds

STAGES = 50
limit = Slider("limit", range(190, 227, 2), default=210, label="Train up to (mm)")
flipper, mass = birds.X[:, 0], birds.mass
seen = flipper <= limit.array[:, None]
trees = boosting.fit(flipper[:, None], mass, model.RATE, model.DEPTH, STAGES, sample_weight=seen)


def predict(lengths: Floats) -> Floats:
    """What the trees and the line say: (2, limit, length)."""
    X = lengths[:, None]
    lines = [model.linear_predict(model.Birds(flipper[rows, None], mass[rows]), X) for rows in seen]
    return np.stack([trees.predict(X), np.array(lines)])


lengths = np.arange(170.0, 236)
stairs, line = predict(lengths)
too_low = np.array([np.average(mass - each, weights=~seen, axis=1) for each in predict(flipper)])

points = Table(flipper=Column(flipper, "bird"), mass=Column(mass / 1000, "bird", precision=0.005))
boosted = Table(flipper=Column(lengths, "along"), mass=Column(stairs / 1000, limit, "along", precision=0.002))
straight = Table(
    flipper=lengths[[0, -1]], mass=Column(line[:, [0, -1]] / 1000, limit, "row", precision=0.002)
)
place = (
    alt.X("flipper:Q", title="flipper length (mm)").scale(domain=[lengths[0], lengths[-1]], nice=False),
    alt.Y("mass:Q", title="mass (kg)").scale(domain=[2.5, 6.5], nice=False),
)
hidden = Table(flipper=Column(limit.array + 0.5, limit), end=lengths[-1]).chart()
cloud = points.chart().encode(*place)
beyond = Figure(
    Panel(
        alt.layer(
            hidden.mark_rect(color=color.WASH, tooltip=None).encode(place[0], x2="end:Q"),
            cloud.mark_circle(color=style.TRAIN, size=22, opacity=0.5).transform_filter(
                "datum.flipper <= limit"
            ),
            cloud.mark_point(color=style.TEST, size=22, strokeWidth=1).transform_filter(
                "datum.flipper > limit"
            ),
            straight.chart()
            .mark_line(color=color.INK, strokeDash=charts.DOTTED, clip=True)
            .encode(place[0], charts.named(place[1], "straight line (kg)")),
            boosted.chart()
            .mark_line(color=style.MODEL, interpolate="step", strokeWidth=3)
            .encode(place[0], charts.named(place[1], "ensemble (kg)")),
        ),
        "Mass against flipper length. Beyond the longest training flipper the ensemble is flat, while a "
        "straight line keeps rising with the penguins.",
        key=[
            charts.ENSEMBLE_KEY,
            Key("straight line", color.INK, "dotted"),
            Key("training", style.TRAIN, "dot"),
            Key("unseen", style.TEST, "ring"),
        ],
        height=320,
        drag={limit: "x"},
    ),
    controls=[limit],
    readouts=[
        Readout(
            "trees",
            Column(too_low[0], limit, precision=1),
            label="Ensemble too low by",
            unit=" g",
            color=style.MODEL,
        ),
        Readout("line", Column(too_low[1], limit, precision=1), label="Line too low by", unit=" g"),
    ],
    caption="Both models predict from flipper length alone, and see no penguin in the shaded part. The "
    "readouts are their mean misses there. The ensemble has {{ edge.stages }} stages.",
)
edge = SimpleNamespace(
    stages=STAGES,
    limit=limit.default,
    trees=too_low[0, limit.opening],
    line=too_low[1, limit.opening],
)
claim("the ensemble is flat beyond its data", (stairs == stairs[:, -1:])[lengths >= limit.array[:, None]])
claim("both guess too low, the ensemble by more", (too_low[0] > too_low[1]) & (too_low[1] > 0))
