"""One wrong point, and how far each loss goes after it."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Key, Panel, Readout, Sheet, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .common import ABSOLUTE, HUBER, NAMES, QUANTILE, SQUARED, loss_choice

SAMPLES, EARLY = 40, 10
loss = loss_choice()
height = Slider("outlier", np.arange(model.HOME[1], 4.01, 0.25), default=3, label="Outlier’s height")
stage = Slider("stage", range(101), default=30, play=True)

data = model.spoiled_sine(height.array, seed=0)
models = model.fit_each_loss(data.X, data.y, stage.values[-1])
pull = model.pull(models, data)
x = data.X[:, 0]
is_outlier = x == data.outlier_x


def spread_out(heights: Floats, gap: float) -> Floats:
    """Raise labels, along the first axis, until each is `gap` above the one below."""
    order = np.argsort(heights, axis=0, kind="stable")
    room = gap * np.arange(len(heights))[:, None]
    raised = np.maximum.accumulate(np.sort(heights, axis=0) - room, axis=0) + room
    return np.take_along_axis(raised, np.argsort(order, axis=0), axis=0)


fits = charts.step_heights(np.stack([each.staged_predict(data.X) for each in models]))
steps = Table(
    x=Column(charts.step_edges(x), "step", precision=0.001),
    y=Column(fits, loss, height, stage, "step", precision=0.005),
)
points = Table(
    x=Column(x, "point", precision=0.001),
    y=Column(data.y, height, "point", precision=0.005),
    outlier=Column(is_outlier, "point"),
)
line = np.linspace(0, 1, 41)
truth = Table(x=Column(line, "row", precision=0.001), y=Column(datasets.sine(line), "row", precision=0.005))
upright = alt.Y("y:Q").scale(domain=[-1.6, 4.4], nice=False)
moved = points.chart().transform_filter("datum.outlier").encode(charts.x_axis(), upright)
fit_chart = alt.layer(
    charts.truth(truth, charts.named(upright, "true curve")),
    charts.points(points, upright),
    charts.staircase(steps, charts.named(upright, "ensemble")),
    moved.mark_point(color=color.INK, size=220, strokeWidth=1.5, opacity=1),
    # Lower down, the label would lie across the other points.
    moved.mark_text(text="outlier ↕", align="left", dx=14).transform_filter("datum.y >= 0.5"),
)

short_names = [name.split()[0] for name in NAMES.values()]
names = Column(list(model.LOSSES), "curve")
curves = Table(
    name=names,
    stages=Column(stage.values, "along"),
    pull=Column(pull, "curve", height, "along", precision=0.005),
)
labels = Table(
    name=names,
    text=Column(short_names, "curve"),
    stages=stage.values[-1],
    pull=Column(spread_out(pull[..., -1], 0.3), "curve", height, precision=0.005),
)
now = Table(stages=Column(stage.values, stage), pull=Column(pull, loss, height, stage, precision=0.01))
course = (
    alt.X("stages:Q", title="stage").scale(domain=[0, stage.values[-1]]),
    alt.Y("pull:Q", title="rise in the prediction").scale(domain=[-0.2, 4.6], nice=False),
)
chosen = "datum.name == loss"
pull_chart = alt.layer(
    curves.chart()
    .mark_line(color=color.GREY, strokeWidth=1, opacity=0.7)
    .encode(*course, detail=alt.Detail("name:N", title="loss")),
    curves.chart().mark_line(color=style.MODEL, strokeWidth=2.5).encode(*course).transform_filter(chosen),
    labels.chart()
    .mark_text(
        align="left", dx=7, tooltip=None, color=alt.expr(f"{chosen} ? '{style.MODEL}' : '{color.GREY}'")
    )
    .encode(*course, text="text:N"),
    now.chart().mark_circle(color=style.MODEL, size=90, opacity=1).encode(*course),
)

outlier = Figure(
    Panel(
        fit_chart,
        "Points along a sine, one of them far above the rest, and the ensemble fitted with the chosen loss.",
        title="The fit",
        key=[charts.ENSEMBLE_KEY, charts.POINTS_KEY, charts.TRUTH_KEY],
        height=300,
        drag={height: "y"},
    ),
    Panel(
        pull_chart,
        "The outlier's pull by stage. Squared loss follows it at once, Huber later and absolute loss hardly "
        "at all.",
        title="The outlier’s pull",
        key=[Key("this loss", style.MODEL), Key("the others", color.GREY)],
        height=300,
        margin={"right": 64},
        drag={stage: "x"},
    ),
    columns=[3, 2],
    controls=[loss, height, stage],
    readouts=[
        Readout(
            "lift", Column(height.array - model.HOME[1], height, precision=0.01), label="Outlier raised by"
        ),
        Readout("pull", now["pull"], label="Prediction raised by", color=style.MODEL),
    ],
    caption="Drag the ringed point up and down, then switch the loss. The *pull* is how much higher the "
    "ensemble predicts at that point than it would with the point back on the curve. Depth {{ settings.depth "
    "}}, learning rate {{ settings.rate }}.",
)

lift = height.default - model.HOME[1]
share = pull[:, height.opening] / lift
many = model.spoiled_sine([[model.HOME[1]], [height.default]], np.arange(SAMPLES))
shares = model.pull(model.fit_each_loss(many.X, many.y, stage.values[-1]), many)[:, 1] / lift
typical = np.median(shares, axis=1)
shown = {"early": EARLY, "middle": stage.default, "late": stage.values[-1]}
typical_pull = Sheet(
    Table(
        loss=short_names,
        **{field: Column(100 * typical[:, at], "row", precision=1) for field, at in shown.items()},
    ),
    {"loss": "Loss"} | {field: f"Stage {at}" for field, at in shown.items()},
)
past_half = charts.shown(pull, 0.01) > (height.array[:, None] - model.HOME[1]) / 2
chase = SimpleNamespace(
    samples=SAMPLES,
    stage=stage.default,
    last=stage.values[-1],
    height=height.default,
    top=height.values[-1],
    now=dict(zip(NAMES, share[:, stage.opening], strict=True)),
    end=dict(zip(NAMES, share[:, -1], strict=True)),
    huber_half=int(past_half[HUBER, height.opening].argmax()),
)
claim("squared loss goes most of the way by the opening stage", share[SQUARED, stage.opening] > 0.5)
claim("Huber resists at first and gives in later", share[HUBER, stage.opening] < 0.2 < 0.5 < share[HUBER, -1])
claim("absolute loss hardly follows", share[ABSOLUTE] < 0.15)
claim("the upper quantile follows too", share[QUANTILE, -1] > 0.4)
claim(
    "to absolute loss, the outlier's height stops mattering",
    np.allclose(pull[ABSOLUTE, height.opening], pull[ABSOLUTE, -1], atol=0.01),
)
claim("typically squared loss is first to follow", typical[SQUARED, EARLY] > 2 * typical[1:, EARLY])
claim("typically Huber follows late", typical[HUBER, stage.opening] < 0.25 < 0.5 < typical[HUBER, -1])
claim("typically only absolute loss holds out", (typical[:, -1] < 0.25) == (np.arange(4) == ABSOLUTE))

fooled = np.zeros(pull.shape, dtype=bool)
fooled[HUBER, height.opening :] = past_half[HUBER, height.opening :]
fool_huber = Challenge(
    outlier,
    "In {{ outlier }}, keep the outlier at {{ chase.height }} or higher, and make Huber loss go more than "
    "half of the way to it.",
    Column(fooled, loss, height, stage),
    answer="Add stages. At height {{ chase.height }} it happens at [stage {{ chase.huber_half }}]({{ "
    "outlier.at(loss='huber', outlier=chase.height, stage=chase.huber_half) }}). Early stopping is part of "
    "Huber loss’s defence.",
    start={loss: "huber"},
)
