"""The regression stump that one stage of boosting adds."""

from types import SimpleNamespace

import numpy as np

import boosting
from boosting import datasets
from builder import Column, Figure, Panel, Readout, Slider, Table, claim, x_axis
from content._shared import charts, style

from .searching import gain_layers

RATE, STAGES = 0.5, 20

stage = Slider("stage", range(1, STAGES + 1), play=True)
X, y, _, _ = datasets.regression("sine", noise=0.3, seed=0)
model = boosting.fit(X, y, RATE, depth=1, stages=STAGES)
F = model.staged_predict(X)
candidates = [boosting.split_gains(X, residuals)[0] for residuals in y - F[:-1]]
gains, thresholds = Column([cuts.gain for cuts in candidates], stage, "row"), candidates[0].threshold
trees = [model.tree(index).nodes for index in range(STAGES)]
cut = Column(np.array([root.threshold for root, _, _ in trees]), stage)
left, right = (Column([nodes[side].value for nodes in trees], stage) for side in (1, 2))
error = Column(model.staged_loss(X, y)[1:], stage)

points = Table(x=X[:, 0], y=y, residual=Column(y - F[:-1], stage, "row")).rounded(0.005, x=0.001)
added, total = (Column(charts.step_heights(each), stage, "row") for each in (model.tree_outputs(X), F[1:]))
steps = Table(x=charts.step_edges(X[:, 0]), stump=added, ensemble=total).rounded(0.005, x=0.001)
curve = Table(x=thresholds, gain=gains).rounded(0.001)
winner = Table(x=cut, gain=gains.reduce(np.max, "row")).rounded(0.001)
across = x_axis("x", "threshold", [0, 1], values=[0, 0.25, 0.5, 0.75, 1], format=".4~r")
stump = Figure(
    Panel(
        charts.points(points, charts.y_axis("residual", "residual"), "residuals")
        + charts.staircase(steps, charts.y_axis("stump", "residual"), style.NEW_TREE, "stump"),
        "The residuals, and a stump: two flat levels, each the mean of the residuals on its side.",
        title="A stump fits what is left",
    ),
    Panel(
        gain_layers({"candidates": curve}, winner, across, 20),
        "The squared error that each threshold would remove. The stump's threshold is the highest.",
        title="It takes the best gain",
    ),
    Panel(
        charts.points(points, charts.y_axis(), "training points")
        + charts.staircase(steps, charts.y_axis("ensemble"), label="ensemble"),
        "The training points and the ensemble, which gains one step with each stump.",
        title="The ensemble adds it",
    ),
    controls=[stage],
    readouts=[
        Readout("threshold", winner["x"], color=style.NEW_TREE),
        Readout("left", left, precision=0.01, label="Left leaf"),
        Readout("right", right, precision=0.01, label="Right leaf"),
        Readout("train-mse", error, precision=0.001, label="Training error"),
    ],
    caption=f"One stage of boosting, with a learning rate of {RATE}. The stump is "
    r"$\orange{h_m}$, and the ensemble is $\blue{F_m}$.",
)

stumped = SimpleNamespace(stages=STAGES, threshold=cut.opening(), left=left.opening(), right=right.opening())
claim("each stump takes the highest gain", thresholds[gains.values.argmax(axis=1)] == cut.values)
claim("the stumps trace the wave", np.mean((F[-1] - datasets.CURVES["sine"](X[:, 0])) ** 2) < 0.05)
claim("the gains stay on their axis", gains < 20)
claim("the first stump cuts near the middle", abs(stumped.threshold - 0.5) < 0.1)
claim("the first stump steps down", stumped.left > 0 > stumped.right)
