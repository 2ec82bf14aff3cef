"""The playground: the reader's points on the probability map, beside the loss. playground.js redraws both."""

import altair as alt
import numpy as np

from boosting import sigmoid
from builder import Choice, Column, Editor, Figure, Key, Panel, Readout, Script, Slider, Table, claim, color
from content._shared import boundary, plane, signs, style

from . import model

STEPS, PIXELS, FLAT = 200, 64, 0.003
LOSS = "Log loss + penalty"
REMARKS = {
    "empty": "There are no points. Choose a brush and paint some of each class.",
    "alone": "With one class there is nothing to separate. Paint some of the other.",
    "start": "All the weights start at zero, so every probability is one half.",
    "descending": "The loss is still falling.",
    "settled": "Descent has settled: more steps would change little.",
    "separated": "The classes are separated. With no penalty, the weights will grow for ever.",
    "overshooting": "Some steps overshoot and raise the loss. Try a smaller step size.",
    "diverged": "Descent diverges, so the run is cut short. Lower the step size or the penalty.",
}

NAMES = {"overlap": "Overlap", "apart": "Apart"} | plane.NAMES
data = Choice("data", {name: NAMES[name] for name in model.PRESETS})
features = Choice("features", {"linear": "Linear", "quadratic": "Quadratic"})
step = Slider("step", range(STEPS + 1), default=20, play=True)
size = Slider("size", [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50], default=1, label="Step size")
penalty = Slider("penalty", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3], label="L2 penalty")

presets = np.array([*model.PRESETS.values()])
design = model.features(presets[data.opening], features.default)
path = model.descend(design, size.default, STEPS)
loss = model.log_loss(path @ design.T, model.LABELS)
weights = path[step.default]
claim("the opening run falls at every step", np.diff(loss) < 0)
claim("it has not settled yet", np.linalg.norm(path[step.default + 1] - weights) > FLAT * size.default)

points = Table(
    x=Column(presets[..., 0], data, "point", precision=0.01),
    y=Column(presets[..., 1], data, "point", precision=0.01),
    label=Column(model.LABELS, "point"),
)
probability = sigmoid(model.features(plane.pixels(PIXELS), features.default) @ weights)
tables = {
    "points": points,
    "map": plane.map_table(plane.raster(probability)),
    "boundary": boundary.table(model.features(boundary.NODES, features.default) @ weights),
    "losses": Table(step=step.values, loss=Column(loss, "row", precision=0.0001)),
    "now": Table(step=step.default, loss=Column(loss[step.default], precision=0.0001)),
}


def _dots(axis: bool = True, **mark: float) -> alt.Chart:
    layer = plane.points_layer(points, axis=axis, **mark)
    return layer.encode(plane.x("x", axis=axis), plane.y("y", axis=axis))


def _on_curve(name: str) -> alt.Chart:
    return (
        tables[name]
        .chart()
        .encode(
            alt.X("step:Q").scale(domain=[0, STEPS]),
            alt.Y("loss:Q", title=LOSS.lower()).scale(domain={"unionWith": [0, 0.8]}).axis(format=".4~r"),
        )
    )


playground = Figure(
    plane.panel(
        plane.map_layer(tables["map"]) + boundary.layer(tables["boundary"]) + _dots(),
        "Dots and triangles that you can paint and erase, on a map of the probability of a triangle. A "
        "line marks where that probability is one half.",
        title="Drag to paint",
        key=[*plane.KEYS, Key("boundary", color.INK)],
        editor=Editor(points, mode="paint", brushes={0: "Dots", 1: "Triangles"}, limit=400),
    ),
    Panel(
        alt.layer(
            _on_curve("losses").mark_line(color=style.TRAIN, opacity=0.3),
            _on_curve("losses")
            .mark_line(color=style.TRAIN, tooltip=None)
            .transform_filter("datum.step <= step"),
            _on_curve("now").mark_circle(color=style.NEW_TREE, size=110, opacity=1),
        ),
        "The log loss plus the penalty after each step of gradient descent, with the current step marked.",
        title="What descent lowers",
        key=[Key(LOSS.lower(), style.TRAIN), Key("this step", style.NEW_TREE, "dot")],
        height=400,
        aspect=1.55,
        drag={step: "x"},
    ),
    controls=[data, features, step, size, penalty],
    columns=[3, 4],
    thumbnails={data: _dots(axis=False, size=14, strokeWidth=0)},
    readouts=[
        Readout("loss", Column(loss[step.default], precision=0.001), label=LOSS, color=style.TRAIN),
        Readout("accuracy", f"{model.accuracy(design @ weights):.0%}", label="Training accuracy"),
        Readout("length", Column(np.linalg.norm(weights[1:]), precision=0.01), label="Size of the weights"),
        Readout(
            "score",
            f"F = {signs.weighted_sum(weights, model.TERMS[features.default])}",
            label="",
            color=style.MODEL,
            sentence=True,
        ),
        Readout("remark", REMARKS["descending"], label="", sentence=True),
    ],
    script=Script(
        "playground.js",
        tables,
        data={
            "steps": STEPS,
            "pixels": PIXELS,
            "cells": boundary.CELLS,
            "flat": FLAT,
            "terms": model.TERMS,
            "remarks": REMARKS,
        },
    ),
    caption="The stronger the colour, the surer the model. Any change to the points or the settings reruns "
    "descent from the start.",
)
