"""The regression stump that one stage of boosting adds."""

from types import SimpleNamespace

import numpy as np

import boosting
from boosting import datasets
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from .arithmetic import WINNER_KEY, gain_layers

RATE, STAGES = 0.5, 20

stage = Slider("stage", range(1, STAGES + 1), play=True)
X, y, _, _ = datasets.regression("sine", noise=0.3, seed=0)
model = boosting.fit(X, y, RATE, depth=1, stages=STAGES)
residuals = y - model.staged_predict(X)[:-1]
candidates = [boosting.split_gains(X, left_over)[0] for left_over in residuals]
gains = np.array([cuts.gain for cuts in candidates])
thresholds = candidates[0].threshold
trees = [model.tree(index).nodes for index in range(STAGES)]
cut = np.array([root.threshold for root, _, _ in trees])
values = np.array([[left.value, right.value] for _, left, right in trees])

points = Table(
    x=Column(X[:, 0], "point", precision=0.001),
    y=Column(y, "point", precision=0.005),
    residual=Column(residuals, stage, "point", precision=0.005),
)
staircases = Table(
    x=Column(charts.step_edges(X[:, 0]), "step", precision=0.001),
    stump=Column(charts.step_heights(model.tree_outputs(X)), stage, "step", precision=0.005),
    ensemble=Column(charts.step_heights(model.staged_predict(X)[1:]), stage, "step", precision=0.005),
)
curve = Table(x=Column(thresholds, "cut", precision=0.001), gain=Column(gains, stage, "cut", precision=0.001))
winner = Table(x=Column(cut, stage, precision=0.001), gain=Column(gains.max(axis=1), stage, precision=0.001))

across = charts.x_axis().title("threshold")

stump = Figure(
    Panel(
        charts.points(points, charts.y_axis("residual", "residual"))
        + charts.staircase(staircases, charts.y_axis("stump", "residual"), style.NEW_TREE),
        "The residuals, and a stump: two flat levels, each the mean of the residuals on its side.",
        title="A stump fits what is left",
        key=[Key("residuals", style.TRAIN, "dot"), Key("stump", style.NEW_TREE)],
    ),
    Panel(
        gain_layers(curve, winner, across, 20),
        "The squared error that each threshold would remove. The stump's threshold is the highest.",
        title="It takes the best gain",
        key=[Key("candidates", color.INK), WINNER_KEY],
    ),
    Panel(
        charts.points(points, charts.y_axis()) + charts.staircase(staircases, charts.y_axis("ensemble")),
        "The training points and the ensemble, which gains one step with each stump.",
        title="The ensemble adds it",
        key=[charts.POINTS_KEY, charts.ENSEMBLE_KEY],
    ),
    controls=[stage],
    readouts=[
        Readout("threshold", winner["x"], color=style.NEW_TREE),
        Readout("left", Column(values[:, 0], stage, precision=0.01), label="Left leaf"),
        Readout("right", Column(values[:, 1], stage, precision=0.01), label="Right leaf"),
        Readout(
            "train-mse", Column(model.staged_loss(X, y)[1:], stage, precision=0.001), label="Training error"
        ),
    ],
    caption="One stage of boosting, with a learning rate of {{ stumped.rate }}. The stump is "
    r"$\orange{h_m}$, and the ensemble is $\blue{F_m}$.",
)

stumped = SimpleNamespace(rate=RATE, stages=STAGES, threshold=cut[0], left=values[0, 0], right=values[0, 1])
claim("each stump takes the highest gain", thresholds[gains.argmax(axis=1)] == cut)
claim("the stumps trace the wave", np.mean((model.predict(X) - datasets.sine(X[:, 0])) ** 2) < 0.05)
claim("the gains stay on their axis", gains.max() < 20)
claim(
    "the first stump steps down near the middle", abs(cut[0] - 0.5) < 0.1 and values[0, 0] > 0 > values[0, 1]
)
