"""Gradient descent on two predictions, drawn on the contours of the loss."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .common import ABSOLUTE, HUBER, SQUARED, loss_choice

Y = np.array([1.93, 0.77])
CLOSE = 0.15
loss = loss_choice()
rate = Slider("rate", np.arange(1, 11) / 10, default=0.3, label="Learning rate")
stage = Slider("stage", range(31), default=3, play=True)

losses = model.LOSSES.values()
paths = np.stack([model.descend(each, Y, rate.array, stage.values[-1] + 1) for each in losses])
path, ahead = paths[:, :, :-1], paths[:, :, 1:]
total = np.stack([each.value(Y, F).sum(axis=-1) for each, F in zip(losses, path, strict=True)])
distance = np.linalg.norm(path - Y, axis=-1)
rings = np.stack([model.contours(each, Y, Y * np.arange(-1, 6)[:, None] / 6) for each in losses])

ground = Table(
    ring=Column(range(rings.shape[1]), "curve"),
    order=Column(range(rings.shape[2]), "corner"),
    a=Column(rings[..., 0], loss, "curve", "corner", precision=0.002),
    b=Column(rings[..., 1], loss, "curve", "corner", precision=0.002),
)
trail = Table(
    order=Column(stage.values, "along"),
    a=Column(path[..., 0], loss, rate, "along", precision=0.002),
    b=Column(path[..., 1], loss, rate, "along", precision=0.002),
)
now = Table(
    **{
        field: Column(values, loss, rate, stage, precision=0.002)
        for field, values in {
            "a": path[..., 0],
            "b": path[..., 1],
            "a2": ahead[..., 0],
            "b2": ahead[..., 1],
        }.items()
    }
)
plane = (
    alt.X("a:Q", title="prediction for point A")
    .scale(domain=[-0.3, 3.4], nice=False)
    .axis(title="prediction for point A", values=[0, 1, 2, 3], format="d"),
    alt.Y("b:Q", title="prediction for point B")
    .scale(domain=[-0.3, 2], nice=False)
    .axis(title="prediction for point B", values=[0, 1, 2], format="d", grid=False),
)
walked = trail.chart().transform_filter("datum.order <= stage").encode(*plane)
goal = Table(a=Y[0], b=Y[1]).chart().encode(*plane)
descent = Figure(
    Panel(
        alt.layer(
            Table(frame=1).chart().mark_rect(color=color.WASH, tooltip=None),
            ground.chart()
            .mark_line(color=color.GREY, strokeWidth=1, opacity=0.5, clip=True, tooltip=None)
            .encode(*plane, detail="ring:N", order="order:Q"),
            goal.mark_point(color=style.TRAIN, shape="diamond", filled=True, size=220, opacity=1),
            walked.mark_line(color=style.MODEL, tooltip=None).encode(order="order:Q"),
            now.chart()
            .mark_rule(color=style.NEW_TREE, strokeWidth=3, strokeDash=charts.DOTTED)
            .encode(*plane, x2=alt.X2("a2:Q", title="next for A"), y2=alt.Y2("b2:Q", title="next for B")),
            walked.mark_circle(color=style.MODEL, size=36, opacity=1),
            now.chart()
            .mark_circle(color=style.MODEL, size=130, opacity=1, stroke=color.PAPER)
            .encode(*plane),
        ),
        "Contours of the total loss over two predictions, and the path that gradient descent takes from zero "
        "towards the two targets.",
        key=[
            Key("path", style.MODEL),
            Key("next step", style.NEW_TREE, "dotted"),
            Key("targets", style.TRAIN, "diamond"),
            Key("equal loss", color.GREY),
        ],
        height=400,
        aspect=1.55,
    ),
    controls=[loss, rate, stage],
    readouts=[
        Readout("total", Column(total, loss, rate, stage, precision=0.001), label="Total loss"),
        Readout(
            "distance", Column(distance, loss, rate, stage, precision=0.01), label="Distance to the targets"
        ),
    ],
    caption="Every place on this map is a model: a pair of predictions. Each stage moves by the learning "
    "rate times the negative gradient. The walk starts from zero so that it has some way to go.",
)

claim(
    "squared loss walks a straight line",
    np.allclose(path[SQUARED, ..., 0] * Y[1], path[SQUARED, ..., 1] * Y[0]),
)
claim("squared loss at rate 1 arrives in one step", distance[SQUARED, -1, 1] < 1e-12)
claim("Huber sets off along the diagonal", path[HUBER, :, 1, 0] == path[HUBER, :, 1, 1])
claim("Huber arrives", distance[HUBER, rate.index(0.5), -1] < 0.01)
claim("absolute loss never settles", np.allclose(np.abs(ahead - path)[ABSOLUTE], rate.array[:, None, None]))

near = np.zeros(distance.shape, dtype=bool)
near[ABSOLUTE] = (
    charts.shown(np.maximum(distance, np.linalg.norm(ahead - Y, axis=-1)), 0.01)[ABSOLUTE] <= CLOSE
)
walk = SimpleNamespace(a=Y[0], b=Y[1], last=stage.values[-1], close=CLOSE, settled=near[ABSOLUTE, 0].argmax())
claim("only the smallest rate keeps absolute loss close", near[ABSOLUTE].any(axis=-1) == (rate.array == 0.1))
calm_absolute = Challenge(
    descent,
    "In {{ descent }}, bring absolute loss within {{ walk.close }} of the targets, so that the next step "
    "stays that close too.",
    Column(near, loss, rate, stage),
    answer="Its steps never shrink, so they must be small from the start: [the smallest rate, for "
    "{{ walk.settled }} stages]({{ descent.at(loss='absolute', rate=0.1, stage=walk.settled) }}).",
    start={loss: "absolute", rate: rate.default, stage: 0},
)
