"""The opening figure: the probability map and the loss curves of every run."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Button, Challenge, Column, Control, Figure, Panel, Readout, Table, claim, x_axis, y_axis
from content._shared import charts, plane, style

from . import model
from .model import LAST, accuracy, data, depth, grid, probability, residual, stage, test_loss, train_loss


def sized_points(residual: Floats, *axes: Control) -> alt.Chart:
    """The training points, whose areas grow with the residual's size. `residual` is (*axes, point)."""
    miss = Column(np.abs(residual), *axes, "point", precision=0.02)
    size = alt.Size("miss:Q", title="size of y − p").scale(domain=[0, 1], range=[20, 180]).legend(None)
    return plane.points_layer(plane.points_table(model.sample.X, model.sample.y, data, miss=miss), size=size)


best, lowest = test_loss.reduce(np.argmin, stage), test_loss.reduce(np.min, stage)
losses = Table(m=stage.values, train=train_loss.rename(stage="row"), test=test_loss.rename(stage="row"))
x, y = x_axis("m", "stage", [0, LAST]), y_axis("test", "mean log loss", [0, 1])
explorer = Figure(
    plane.panel(
        plane.map_layer(plane.raster(probability, *grid.controls, stage, levels=25))
        + sized_points(residual, *grid.controls, stage),
        "The training points on a map of the predicted probability. With each stage the colours follow the "
        "two classes more closely, and the points that are predicted well shrink.",
        title="Probability map",
    ),
    Panel(
        charts.error_curves(losses.rounded(0.001), x, y, labels=("training", "test"))
        + charts.marker("stage"),
        "Log loss against stage. The training loss keeps falling; the test loss levels off and often turns "
        "up.",
        title="Log loss",
        height=400,
        aspect=1.55,
        drag={stage: "x"},
    ),
    columns=[2, 3],
    controls=[*grid.controls, stage],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("train-loss", train_loss, precision=0.001, label="Training loss", color=style.TRAIN),
        Readout("test-loss", test_loss, precision=0.001, color=style.TEST),
        Readout("accuracy", accuracy, label="Test accuracy", unit="%"),
    ],
    buttons=[Button("Jump to best stage", {stage: best})],
    caption="The deeper the colour, the surer the model; where the map is blank, it gives both classes even "
    "odds. The larger a point, the worse it is predicted, and the harder it pulls on the next tree.",
)

halving_wins = lowest.at(subsample=0.5) < lowest.at(subsample=1)
run = SimpleNamespace(
    points=model.POINTS,
    test_points=model.TEST_POINTS,
    min_leaf=model.MIN_LEAF,
    last=LAST,
    start_loss=test_loss.opening(stage=0),
    best=best.opening(),
    best_accuracy=accuracy.opening(stage=best.opening()),
    circles_by_stumps=accuracy.opening(data="circles", depth=1, stage=LAST),
    settings=halving_wins.values.size,
    subsample_wins=halving_wins.values.sum(),
    deep_settings=halving_wins.at(depth=4).values.size,
    deep_subsample_wins=halving_wins.at(depth=4).values.sum(),
)
claim("every run starts at even odds", probability[..., 0, :] == 0.5)
claim("no run's loss explodes", test_loss < 2)
claim("the opening run finds the spiral", run.best_accuracy > 90)
claim("most points have shrunk by the best stage", np.median(np.abs(residual[grid.at()][run.best])) < 0.1)
claim("stumps learn the circles", run.circles_by_stumps > 90)
claim("subsampling helps in most settings but not in all", 0.5 < halving_wins.values.mean() < 0.9)

moons: dict[str, str | float] = {"data": "moons", "rate": 0.5}
overfit = SimpleNamespace(
    best=best.opening(**moons),
    best_loss=lowest.opening(**moons),
    last_loss=test_loss.opening(**moons, stage=LAST),
    best_accuracy=accuracy.opening(**moons, stage=best.opening(**moons)),
    last_accuracy=accuracy.opening(**moons, stage=LAST),
)
doubt = (np.abs(probability[grid.at(**moons)] - 0.5) < 0.4).mean(axis=-1)
claim("on the moons the test loss more than doubles", overfit.last_loss > 2 * overfit.best_loss)
claim("on the moons the accuracy hardly moves", abs(overfit.last_accuracy - overfit.best_accuracy) < 2)
claim("on the moons the training loss all but vanishes", train_loss.opening(**moons, stage=LAST) < 0.01)
claim("on the moons the band of doubt shrinks", doubt[-1] < doubt[overfit.best] / 3)

shallow_spiral = Challenge(
    explorer,
    "Get the spiral's test accuracy above 88% with trees of depth 2 or less.",
    grid.column((grid[data] == "spiral") & (grid[depth] <= 2)) & (accuracy > 88),
    answer="Choose depth 2, a learning rate of 0.3 or more, and a late stage. Shallow trees can draw an "
    "intricate shape, but it takes many of them.",
    start={data: "spiral", depth: 1, stage: 0},
)
claim("depth 2 solves the spiral challenge", accuracy.opening(depth=2, rate=0.5, stage=LAST) > 88)
claim("a small rate does not", accuracy.at(data="spiral", depth=2, rate=0.1) <= 88)

overconfident = (accuracy > 90) & (test_loss.rounded(0.001) > test_loss.at(stage=0).rounded(0.001))
too_sure = Challenge(
    explorer,
    "Find a model that gets more than 90% of the test points right, yet has a higher test loss than at stage "
    "0.",
    overconfident,
    answer="Try the blobs with depth 4, the largest learning rate and the last stage. The model is so sure "
    "of its few mistakes that they cost more than all its right answers save.",
)
claim("the blobs solve that challenge", overconfident.opening(data="blobs", rate=0.5, stage=LAST))
