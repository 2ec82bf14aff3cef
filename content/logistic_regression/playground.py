"""The reader's points on the probability map beside the loss, and what the prose says about each preset."""

import altair as alt
import numpy as np

from builder import Challenge, Choice, Column, Editor, Figure, Panel, Script, Slider, Table, claim, x_axis
from content._shared import boundary, plane, style

from . import model

STEPS, BRISK, RASH = 200, 5, 50
LOSS = "Log loss + penalty"

NAMES = {"overlap": "Overlap", "apart": "Apart"} | plane.NAMES
data = Choice("data", {name: NAMES[name] for name in model.PRESETS})
features = Choice("features", {"linear": "Linear", "quadratic": "Quadratic"})
step = Slider("step", range(STEPS + 1), default=20, play=True)
size = Slider("size", [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50], default=1, label="Step size")
penalty = Slider("penalty", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3], label="L2 penalty")
controls = [data, features, step, size, penalty]

presets = Column([*model.PRESETS.values()], data, "point", "axis", precision=0.01)
points = Table(x=presets.at(axis=0), y=presets.at(axis=1), label=Column(model.LABELS, "point"))
settings = {"steps": STEPS, "cells": boundary.CELLS}
script = Script("playground.js", {"points": points}, data=settings, controls=controls)
losses, now = (script.table(name, precision=0.0001) for name in ("losses", "now"))
opening_losses = [row["loss"] for row in script.opening["tables"]["losses"]]
claim("the opening run falls at every step", np.diff(opening_losses) < 0)
claim("it has not settled yet", "still falling" in script.opening["readouts"]["remark"])

probability = plane.map_layer(script.table("map", picture={"colors": style.CLASSES, "opacity": 0.45}))
dots = plane.points_layer(points).encode(plane.x("x"), plane.y("y"))
thumbnail = plane.points_layer(points, size=14, strokeWidth=0)
up = alt.Y("loss:Q", title=LOSS.lower()).scale(domain={"unionWith": [0, 0.8]}).axis(format=".4~r")
axes = x_axis("step", "step", [0, STEPS]), up
so_far = losses.draw("line", *axes, label=LOSS.lower(), color=style.TRAIN, tooltip=None)

playground = Figure(
    plane.panel(
        probability + boundary.layer(script.table("boundary", precision=0.001)) + dots,
        "Dots and triangles that you can paint and erase, on a map of the probability of a triangle. A "
        "line marks where that probability is one half.",
        title="Drag to paint",
        editor=Editor(points, mode="paint", brushes={0: "Dots", 1: "Triangles"}, limit=400),
    ),
    Panel(
        losses.draw("line", *axes, color=style.TRAIN, opacity=0.3)
        + so_far.transform_filter("datum.step <= step")
        + now.draw("circle", *axes, label="this step", color=style.NEW_TREE, size=110),
        "The log loss plus the penalty after each step of gradient descent, with the current step marked.",
        title="What descent lowers",
        height=400,
        aspect=1.55,
        drag={step: "x"},
    ),
    controls=controls,
    columns=[3, 4],
    thumbnails={data: thumbnail.encode(plane.x("x", axis=False), plane.y("y", axis=False))},
    readouts=[
        script.readout("loss", 0.001, label=LOSS, color=style.TRAIN),
        script.readout("accuracy", label="Training accuracy"),
        script.readout("length", 0.01, label="Size of the weights"),
        script.readout("score", label="", color=style.MODEL, sentence=True),
        script.readout("remark", label="", sentence=True),
    ],
    script=script,
    caption="The stronger the colour, the surer the model. Any change to the points or the settings reruns "
    "descent from the start.",
)

right = {
    name: {kind: model.accuracy(model.descend(name, kind, BRISK, STEPS)[1][-1]) for kind in features.values}
    for name in ("circles", "moons", "xor")
}
circles, moons, xor = right.values()
claim("only a curve solves the circles", circles["linear"] < 0.7 < 0.95 < circles["quadratic"])
claim("quadratic features do not solve the moons", moons["quadratic"] < 0.95)
claim("they do little there", abs(moons["quadratic"] - moons["linear"]) < 0.03)
claim("only quadratic features solve XOR", xor["linear"] < 0.7 < 0.9 < xor["quadratic"])
path, _ = model.descend("xor", "quadratic", BRISK, STEPS)
claim("the product has XOR's largest weight", np.abs(path[-1]).argmax() == 4)
_, scores = model.descend("overlap", "linear", RASH, STEPS)
claim("a rash step size raises the loss", np.diff(model.log_loss(scores, model.LABELS)).max() > 0.05)
path, scores = model.descend("apart", "linear", BRISK, STEPS)
growth = np.linalg.norm(path[:, 1:], axis=1)
claim("the classes are separated by step 20", model.accuracy(scores[20]) == 1)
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
