"""The slope of each loss, for one point and then for a whole training set."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .common import ABSOLUTE, HUBER, QUANTILE, SQUARED, loss_choice
from .outlier import data, height, is_outlier, models, x

TARGET = 2
loss = loss_choice()
prediction = Slider("prediction", np.arange(0, 4.01, 0.1), default=0.8, label="Prediction F")

y, F = np.array(float(TARGET)), prediction.array
value = np.stack([each.value(y, F) for each in model.LOSSES.values()])
push = np.stack([each.negative_gradient(y, F) for each in model.LOSSES.values()])

hill = Table(F=Column(F, "along", precision=0.1), value=Column(value, loss, "along", precision=0.001))
ball = Table(
    F=Column(F, prediction, precision=0.1),
    value=Column(value, loss, prediction, precision=0.001),
    push=Column(push, loss, prediction, precision=0.01),
)
on_hill = (
    alt.X("F:Q", title="prediction F").scale(domain=[0, 4]),
    alt.Y("value:Q", title="loss").scale(domain=[-0.1, 2.1], nice=False),
)
here = ball.chart().encode(*on_hill)
arrow = here.transform_calculate(tip="datum.F + datum.push").transform_filter("datum.push != 0")
target = Table(F=TARGET, value=1.8).chart().encode(on_hill[0])
slope = Figure(
    Panel(
        alt.layer(
            target.mark_rule(color=style.TRAIN),
            target.mark_text(
                text=f"target y = {TARGET}", color=style.TRAIN, align="left", dx=6, tooltip=None
            ).encode(on_hill[1]),
            hill.chart().mark_line(color=color.INK).encode(*on_hill),
            arrow.mark_rule(color=style.NEW_TREE, strokeWidth=3).encode(x2="tip:Q"),
            arrow.mark_point(
                color=style.NEW_TREE,
                filled=True,
                opacity=1,
                size=130,
                shape=alt.expr("datum.push > 0 ? 'triangle-right' : 'triangle-left'"),
                tooltip=None,
            ).encode(x="tip:Q"),
            here.mark_circle(color=style.MODEL, size=130, opacity=1),
        ),
        "The loss of one point against its prediction: a valley with its bottom at the target. An arrow "
        "points downhill, and is as long as the slope is steep.",
        key=[
            Key("loss", color.INK),
            Key("prediction", style.MODEL, "dot"),
            Key("negative gradient", style.NEW_TREE, "triangle"),
        ],
        drag={prediction: "x"},
    ),
    controls=[loss, prediction],
    readouts=[
        Readout("residual", Column(y - F, prediction, precision=0.01), color=style.TRAIN),
        Readout("gradient", ball["push"], label="Negative gradient", color=style.NEW_TREE),
    ],
    caption="One point’s loss. The arrow points downhill, and its length is the steepness of the slope. "
    "Only under squared loss does it always end on the target.",
)
claim(
    "only the squared loss's arrow always ends on the target",
    np.isclose(F + push, TARGET).all(axis=1) == (np.arange(4) == SQUARED),
)

weakest = Challenge(
    slope,
    "In {{ slope }}, miss the target by at least 1 and get a negative gradient between −0.2 and 0.2.",
    Column((abs(charts.shown(y - F, 0.01)) >= 1) & (abs(charts.shown(push, 0.01)) <= 0.2), loss, prediction),
    answer="Choose the quantile loss and [predict too high]({{ slope.at(loss='quantile', prediction=3.5) "
    "}}). It wants most points below the prediction, so it barely objects.",
)

stage = Slider("stage", range(1, 101), default=15, play=True)
targets_y, runs = data.y[height.opening], [each[height.opening] for each in models]
before = np.stack([run.staged_predict(data.X)[:-1] for run in runs])
residual = targets_y - before
gradient = np.stack(
    [each.negative_gradient(targets_y, F) for each, F in zip(model.LOSSES.values(), before, strict=True)]
)
squares = gradient**2
outlier_share = squares[..., is_outlier][..., 0] / squares.sum(axis=-1)

# A boosted tree keeps only its final leaf values, so the tree as it was grown is fitted again.
grown = boosting.fit(data.X, gradient, learning_rate=1, depth=model.DEPTH, stages=1).predict(data.X)
alone = (grown == grown[..., is_outlier]).sum(axis=-1) == 1

tree = Table(
    x=Column(charts.step_edges(x), "step", precision=0.001),
    gradient=Column(charts.step_heights(grown), loss, stage, "step", precision=0.005),
)
wishes = Table(
    x=Column(x, "point", precision=0.001),
    outlier=Column(is_outlier, "point"),
    residual=Column(residual, loss, stage, "point", precision=0.005),
    gradient=Column(gradient, loss, stage, "point", precision=0.005),
)


def upright(field: str, title: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title).scale(domain=[-2.4, 3.6], nice=False)


def stems(axis: alt.Y, paint: str) -> alt.LayerChart | alt.FacetChart:
    """A stem for each training point, with a ring on the outlier's."""
    base = wishes.chart().encode(charts.x_axis(), axis)
    return alt.layer(
        base.mark_rule(color=paint, opacity=0.6).encode(y2=alt.datum(0)),
        base.mark_circle(color=paint, size=30, opacity=1),
        base.mark_point(color=color.INK, size=200, strokeWidth=1.5, opacity=1).transform_filter(
            "datum.outlier"
        ),
    )


gradient_axis = upright("gradient", "negative gradient")
targets = Figure(
    Panel(
        stems(upright("residual", "residual"), style.TRAIN),
        "Each training point's residual. The outlier's is much the largest.",
        title="How wrong each prediction is",
        key=[Key("residual", style.TRAIN, "dot"), Key("outlier", color.INK, "ring")],
        height=280,
    ),
    Panel(
        stems(gradient_axis, style.NEW_TREE)
        + charts.staircase(tree, charts.named(gradient_axis, "the tree"), color.INK),
        "Each training point's negative gradient. Except under squared loss, the outlier's is no larger than "
        "others.",
        title="What the next tree is fitted to",
        key=[Key("negative gradient", style.NEW_TREE, "dot"), Key("the tree", color.INK)],
        height=280,
    ),
    controls=[loss_choice("absolute"), stage],
    readouts=[
        Readout(
            "share",
            Column(100 * outlier_share, loss, stage, precision=0.1),
            label="Outlier’s share of the squared gradients",
            unit="%",
        )
    ],
    caption="The data of {{ outlier }} with the ringed outlier at {{ chase.height }}, just before this "
    "stage’s tree is grown. Both charts have the same scale.",
)
voice = SimpleNamespace(
    points=len(x),
    stage=stage.default,
    squared=outlier_share[SQUARED, stage.opening],
    huber=outlier_share[HUBER, stage.opening],
    first_alone=stage.values[alone[SQUARED].argmax()],
    late=stage.values[alone[HUBER].argmax()],
)
claim("under squared loss the outlier outweighs ten average points", voice.squared > 10 / len(x))
claim("under absolute loss it has one equal vote", np.allclose(outlier_share[ABSOLUTE], 1 / len(x)))
claim("under Huber loss its share starts small", voice.huber < 0.1)
claim("squared loss soon gives it a leaf of its own", alone[SQUARED].any() and voice.first_alone <= 5)
claim("Huber loss does so much later", voice.late > 2 * stage.default)
claim("absolute loss never does", ~alone[ABSOLUTE])
above = residual[QUANTILE, stage.opening] > 0
claim(
    "few points are above the upper quantile, the outlier among them",
    above.mean() < 0.25 and above[is_outlier].all(),
)
claim(
    "an upper quantile gives high points the longer stems",
    gradient[QUANTILE].max() > -gradient[QUANTILE].min(),
)
