"""The opening figure: the probability map and the loss curves of every run."""

from collections.abc import Callable
from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from builder import Button, Challenge, Choice, Column, Figure, Grid, Panel, Readout, Slider, Table, claim
from content._shared import charts, plane, style

from . import model
from .marks import sized_points

data = plane.data_choice(default="spiral")
depth = Choice("depth", [1, 2, 4], default=4)
rate = Choice("rate", [0.1, 0.3, 0.5], default=0.3, label="Learning rate")
subsample = Choice("subsample", {0.5: "50%", 1: "100%"}, default=1)
stage = Slider("stage", range(61), default=12, play=True)
grid = Grid(data, depth, rate, subsample)
LAST = stage.values[-1]

sample = model.sample(data.array)
batch = model.sample(data.array[:, None, None])
models = [model.fit(batch, rate.array[:, None], each, LAST, subsample.array) for each in depth.values]


def by_run(measure: Callable[[boosting.Model], Floats]) -> Floats:
    """A measurement of every run, with the grid's axes in front."""
    return np.stack([measure(each) for each in models], axis=1)


at_points = by_run(lambda run: run.staged_probability(batch.X))
probability = plane.true_to_points(
    by_run(lambda run: run.staged_probability(plane.pixels()).astype(np.float32)), sample.X, at_points
)
residual = batch.y[:, None, ..., None, :] - at_points
train_loss = by_run(lambda run: run.staged_loss(batch.X, batch.y))
test_loss = by_run(lambda run: run.staged_loss(batch.X_test, batch.y_test))
accuracy = by_run(lambda run: model.staged_accuracy(run, batch.X_test, batch.y_test)).round(1)
best = test_loss.argmin(axis=-1)

losses = Table(
    m=Column(stage.values, "step"),
    train=grid.column(train_loss, "step", precision=0.001),
    test=grid.column(test_loss, "step", precision=0.001),
)
curves = charts.error_curves(
    losses,
    alt.X("m:Q", title="stage").scale(domain=[0, LAST], nice=False),
    alt.Y("test:Q", title="mean log loss").scale(domain=[0, 1]),
) + charts.marker("stage")

explorer = Figure(
    plane.panel(
        plane.map_layer(plane.raster(probability, *grid.controls, stage, levels=25))
        + sized_points(sample, data, residual, *grid.controls, stage),
        "The training points on a map of the predicted probability. With each stage the colours follow the "
        "two classes more closely, and the points that are predicted well shrink.",
        title="Probability map",
    ),
    Panel(
        curves,
        "Log loss against stage. The training loss keeps falling; the test loss levels off and often turns "
        "up.",
        title="Log loss",
        key=charts.ERROR_KEYS,
        height=400,
        aspect=1.55,
        drag={stage: "x"},
    ),
    columns=[2, 3],
    controls=[data, depth, rate, subsample, stage],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout(
            "train-loss",
            grid.column(train_loss, stage, precision=0.001),
            label="Training loss",
            color=style.TRAIN,
        ),
        Readout("test-loss", grid.column(test_loss, stage, precision=0.001), color=style.TEST),
        Readout("accuracy", grid.column(accuracy, stage, precision=0.1), label="Test accuracy", unit="%"),
    ],
    buttons=[Button("Jump to best stage", {stage: grid.column(best)})],
    caption="The deeper the colour, the surer the model; where the map is blank, it gives both classes even "
    "odds. The larger a point, the worse it is predicted, and the harder it pulls on the next tree.",
)

_opening = grid.at()
_best = int(best[_opening])
_turns = grid.at(data="moons", rate=0.5)
_halved = test_loss.min(axis=-1)[..., subsample.index(0.5)] < test_loss.min(axis=-1)[..., subsample.index(1)]
run = SimpleNamespace(
    points=model.POINTS,
    test_points=model.TEST_POINTS,
    min_leaf=model.MIN_LEAF,
    last=LAST,
    start_loss=test_loss[_opening][0],
    best=_best,
    best_accuracy=accuracy[_opening][_best],
    circles_by_stumps=accuracy[grid.at(data="circles", depth=1)][-1],
    settings=_halved.size,
    subsample_wins=_halved.sum(),
    deep_settings=_halved[:, -1].size,
    deep_subsample_wins=_halved[:, -1].sum(),
)
overfit = SimpleNamespace(
    best=best[_turns],
    best_loss=test_loss[_turns].min(),
    last_loss=test_loss[_turns][-1],
    best_accuracy=accuracy[_turns][best[_turns]],
    last_accuracy=accuracy[_turns][-1],
)
claim("every run starts at even odds", probability[..., 0, :] == 0.5)
claim("no run's loss explodes", test_loss < 2)
claim("the opening run finds the spiral", run.best_accuracy > 90)
claim("most points have shrunk by the best stage", np.median(np.abs(residual[_opening][_best])) < 0.1)
claim("stumps learn the circles", run.circles_by_stumps > 90)
claim("on the moons the test loss more than doubles", overfit.last_loss > 2 * overfit.best_loss)
claim("on the moons the accuracy hardly moves", abs(overfit.last_accuracy - overfit.best_accuracy) < 2)
claim("on the moons the training loss all but vanishes", train_loss[_turns][-1] < 0.01)
_doubt = (np.abs(probability[_turns] - 0.5) < 0.4).mean(axis=-1)
claim("on the moons the band of doubt shrinks", _doubt[-1] < _doubt[overfit.best] / 3)
claim("subsampling helps in most settings but not in all", 0.5 < _halved.mean() < 0.9)

_is = {name: (grid[data] == name)[..., None] for name in data.values}
_shallow = (grid[depth] <= 2)[..., None]
shallow_spiral = Challenge(
    explorer,
    "Get the spiral's test accuracy above 88% with trees of depth 2 or less.",
    grid.column(_is["spiral"] & _shallow & (accuracy > 88), stage),
    answer="Choose depth 2, a learning rate of 0.3 or more, and a late stage. Shallow trees can draw an "
    "intricate shape, but it takes many of them.",
    start={data: "spiral", depth: 1, stage: 0},
)
_answer = grid.at(depth=2, rate=0.5)
claim("depth 2 solves the spiral challenge", accuracy[_answer][-1] > 88)
claim("a small rate does not", accuracy[grid.at(depth=2, rate=0.1, subsample=slice(None))] <= 88)
_overconfident = (accuracy > 90) & (test_loss.round(3) > test_loss[..., :1].round(3))
too_sure = Challenge(
    explorer,
    "Find a model that gets more than 90% of the test points right, yet has a higher test loss than at stage "
    "0.",
    grid.column(_overconfident, stage),
    answer="Try the blobs with depth 4, the largest learning rate and the last stage. The model is so sure "
    "of its few mistakes that they cost more than all its right answers save.",
)
claim("the blobs solve the overconfidence challenge", _overconfident[grid.at(data="blobs", rate=0.5)][-1])
