"""One wrong point, and how far each loss goes after it."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting import Model, datasets
from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Panel, Readout, Sheet, Slider, Table, claim, color, y_axis
from content._shared import charts, style

from . import model
from .model import STAGES, data, height, loss, models

SAMPLES, EARLY = 40, 10
stage = Slider("stage", range(STAGES + 1), default=30, play=True)


def pull_of(models: list[Model], data: model.Spoiled) -> Floats:
    """The prediction at the outlier, less that for the first height: (loss, height, ..., stage)."""
    at_outlier = np.stack([each.staged_predict(data.outlier_x[..., None, None])[..., 0] for each in models])
    return np.asarray(at_outlier - at_outlier[:, :1])


def spread_out(heights: Floats, gap: float) -> Floats:
    """Raise labels, along the first axis, until each is `gap` above the one below."""
    order = np.argsort(heights, axis=0, kind="stable")
    room = gap * np.arange(len(heights))[:, None]
    raised = np.maximum.accumulate(np.sort(heights, axis=0) - room, axis=0) + room
    return np.take_along_axis(raised, np.argsort(order, axis=0), axis=0)


pull = Column(pull_of(models, data), loss, height, stage)
shown_pull, lift = pull.rounded(0.01), Column(height.array - model.HOME[1], height, precision=0.01)

fits = charts.step_heights(np.stack([each.staged_predict(data.X) for each in models]))
steps = Table(x=charts.step_edges(model.x), y=Column(fits, loss, height, stage, "row", precision=0.005))
points = Table(x=model.x, y=Column(data.y, height, "row"), outlier=model.is_outlier).rounded(0.001, y=0.005)
line = np.linspace(0, 1, 41)
truth = Table(x=line, y=datasets.sine(line)).rounded(0.001, y=0.005)
y = y_axis("y", domain=[-1.6, 4.4])
moved = points.chart().transform_filter("datum.outlier").encode(charts.x_axis(), y)

names, each_loss = [name.title() for name in loss.values], Column(loss.values, "curve")
curves = Table(name=each_loss, m=stage.values, pull=pull.rename(loss="curve", stage="row")).rounded(0.005)
ends = Column(spread_out(pull.at(stage=STAGES).values, 0.3), "curve", height, precision=0.005)
labels = Table(name=each_loss, text=Column(names, "curve"), m=STAGES, pull=ends)
now = Table(m=Column(stage.values, stage), pull=shown_pull)
axes = charts.even_stage_axis(STAGES), y_axis("pull", "rise in the prediction", [-0.2, 4.6])
chosen, by_loss = "datum.name == loss", alt.Detail("name:N", title="loss")
ink = alt.expr(f"{chosen} ? '{style.MODEL}' : '{color.GREY}'")
bold = curves.draw("line", *axes, label="this loss", color=style.MODEL, strokeWidth=2.5)

outlier = Figure(
    Panel(
        charts.truth(truth, y.title("true curve"), "true curve")
        + charts.points(points, y, "training points")
        + charts.staircase(steps.rounded(0.001), y.title("ensemble"), label="ensemble")
        + moved.mark_point(color=color.INK, size=220, strokeWidth=1.5, opacity=1)
        # Lower down, the label would lie across the other points.
        + moved.mark_text(text="outlier ↕", align="left", dx=14).transform_filter("datum.y >= 0.5"),
        "Points along a sine, one of them far above the rest, and the ensemble fitted with the chosen loss.",
        title="The fit",
        height=300,
        drag={height: "y"},
    ),
    Panel(
        curves.draw("line", *axes, by_loss, label="the others", color=color.GREY, strokeWidth=1, opacity=0.7)
        + bold.transform_filter(chosen)
        + labels.draw("text", *axes, text="text", align="left", dx=7, color=ink, tooltip=None)
        + now.draw("circle", *axes, color=style.MODEL, size=90),
        "The outlier's pull by stage. Squared loss follows it at once, Huber later and absolute loss hardly "
        "at all.",
        title="The outlier’s pull",
        height=300,
        margin={"right": 64},
        drag={stage: "x"},
    ),
    columns=[3, 2],
    controls=[loss, height, stage],
    readouts=[
        Readout("lift", lift, label="Outlier raised by"),
        Readout("pull", shown_pull, label="Prediction raised by", color=style.MODEL),
    ],
    caption="Drag the ringed point up and down, then switch the loss. The *pull* is how much higher the "
    "ensemble predicts at that point than it would with the point back on the curve. Depth {{ settings.depth "
    "}}, learning rate {{ settings.rate }}.",
)

share = pull.at(outlier=height.default) / lift.opening()
many = model.spoiled_sine([[model.HOME[1]], [height.default]], np.arange(SAMPLES))
pulls = pull_of(model.fit_each_loss(many.X, many.y, STAGES), many)[:, 1]
typical = Column(np.median(pulls, axis=1), loss, stage) / lift.opening()
listed = {"early": EARLY, "middle": stage.default, "late": STAGES}
percent = (100 * typical).rounded(1).rename(loss="row")
typical_pull = Sheet(
    Table(loss=names, **{field: percent.at(stage=at) for field, at in listed.items()}),
    {"loss": "Loss"} | {field: f"Stage {at}" for field, at in listed.items()},
)
past_half = shown_pull > lift / 2
chase = SimpleNamespace(
    samples=SAMPLES,
    stage=stage.default,
    last=STAGES,
    height=height.default,
    top=height.values[-1],
    now={name: share.opening(loss=name) for name in loss.values},
    end={name: share.opening(loss=name, stage=STAGES) for name in loss.values},
    huber_half=past_half.reduce(np.argmax, stage).opening(loss="huber"),
)
claim("squared loss goes most of the way by the opening stage", chase.now["squared"] > 0.5)
claim("Huber resists at first and gives in later", chase.now["huber"] < 0.2 < 0.5 < chase.end["huber"])
claim("absolute loss hardly follows", share.at(loss="absolute") < 0.15)
claim("the upper quantile follows too", chase.end["quantile"] > 0.4)
further = (pull.at(outlier=chase.top) - pull.at(outlier=chase.height)).at(loss="absolute")
claim("to absolute loss, the outlier's height stops mattering", abs(further) <= 0.01)
early, late = ({name: typical.opening(loss=name, stage=at) for name in loss.values} for at in (EARLY, STAGES))
claim("typically squared loss is first to follow", early.pop("squared") > 2 * max(early.values()))
claim("typically Huber follows late", typical.opening(loss="huber") < 0.25 < 0.5 < late["huber"])
claim("typically only absolute loss holds out", late.pop("absolute") < 0.25 <= min(late.values()))

fool_huber = Challenge(
    outlier,
    "In {{ outlier }}, keep the outlier at {{ chase.height }} or higher, and make Huber loss go more than "
    "half of the way to it.",
    past_half & Column(loss.array == "huber", loss) & (lift >= lift.opening()),
    answer="Add stages. At height {{ chase.height }} it happens at [stage {{ chase.huber_half }}]({{ "
    "outlier.at(loss='huber', outlier=chase.height, stage=chase.huber_half) }}). Early stopping is part of "
    "Huber loss’s defence.",
    start={loss: "huber"},
)
