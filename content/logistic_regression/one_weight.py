"""The model with one feature and one weight, where the whole loss can be drawn."""

import altair as alt
import numpy as np

from boosting import sigmoid
from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, plane, style

from . import model

X = np.array([-0.9, -0.75, -0.55, -0.4, -0.25, -0.1, 0.1, 0.2, 0.35, 0.55, 0.7, 0.9])
SEPARATE = (X > 0).astype(float)
MIXED = np.array([0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 1.0])
LINE = np.linspace(-1, 1, 101)

weight = Slider("weight", np.arange(-4, 41) / 2, default=8)
penalty = Slider("penalty", np.arange(21) / 1000, default=0.01, label="L2 penalty")


def _sigmoid_chart(labels: Floats, weights: Floats, control: Slider) -> alt.LayerChart:
    """The points at heights 0 and 1, their residuals, and the curve for each of a control's weights."""

    def chance(x: Floats) -> Column:
        return Column(sigmoid(np.outer(weights, x)), control, "row", precision=0.001)

    across = alt.X("x:Q").scale(domain=[-1, 1]).axis(format="~g")
    up = (
        alt.Y("p:Q", title="probability of a triangle")
        .scale(domain=[0, 1])
        .axis(values=[0, 0.5, 1], format="~g")
    )
    points = Table(x=X, p=labels, label=labels, fitted=chance(X)).chart().encode(across, up)
    curve = Table(x=LINE.round(2), p=chance(LINE)).chart().encode(across, up)
    return alt.LayerChart(
        layer=[
            points.mark_rule(color=style.TRAIN).encode(y2="fitted:Q"),
            curve.mark_line(color=style.MODEL, strokeWidth=2.5),
            points.mark_point(filled=True, size=80, opacity=1).encode(
                plane.class_color(), plane.class_shape()
            ),
        ]
    )


def _against_weight(table: Table, field: str = "loss", title: str = "log loss") -> alt.Chart:
    return table.chart().encode(
        alt.X("weight:Q").scale(domain=[-2, 20], nice=False),
        alt.Y(f"{field}:Q", title=title).scale(domain=[0, 1.25], nice=False).axis(format="~g", title="loss"),
    )


KEYS = [*plane.KEYS, Key("model", style.MODEL)]

mixed_loss = model.log_loss(np.outer(weight.array, X), MIXED)
best_weight = weight.values[mixed_loss.argmin()]
guessing = float(mixed_loss[weight.index(0)])
claim("mixed classes have a best weight", 0 < best_weight < 10)
claim("a very steep curve is worse than guessing", mixed_loss[-1] > guessing)
valley = _against_weight(Table(weight=weight.values, loss=Column(mixed_loss, "row", precision=0.001)))

curve = Figure(
    Panel(
        _sigmoid_chart(MIXED, weight.array, weight),
        "An S-shaped curve runs between dots at height 0 and triangles at height 1. The weight steepens it.",
        title="The curve and its misses",
        key=KEYS,
    ),
    Panel(
        valley.mark_line(color=style.TRAIN)
        + valley.mark_circle(color=style.MODEL, size=120, opacity=1).transform_filter(
            "datum.weight == weight"
        ),
        "The log loss falls as the weight rises from zero, reaches one lowest point, and climbs again.",
        title="Log loss",
        key=[Key("any weight", style.TRAIN), Key("this weight", style.MODEL, "dot")],
        drag={weight: "x"},
    ),
    controls=[weight],
    readouts=[Readout("loss", Column(mixed_loss, weight, precision=0.001), label="Log loss")],
    caption="One feature and one weight: $F = wx$. Two of the points lie among the other class.",
)
claim("two points are on the wrong side", np.sum(MIXED != SEPARATE) == 2)

PENALISED = "log loss + penalty"
FINE = np.arange(-40, 401) / 20
separate_loss = model.log_loss(np.outer(FINE, X), SEPARATE)
total = separate_loss + np.outer(penalty.array, FINE**2) / 2
chosen = FINE[total.argmin(axis=1)]
held_at = chosen[penalty.opening]
claim("without a penalty the loss only falls", np.diff(separate_loss) < 0)
claim("any penalty makes a bottom, and a larger one a smaller weight", np.diff(chosen) < 0)
sums = Table(
    weight=FINE[::5],
    plain=Column(separate_loss[::5], "row", precision=0.001),
    loss=Column(total[:, ::5], penalty, "row", precision=0.001),
)
bottom = Table(
    weight=Column(chosen, penalty, precision=0.05), loss=Column(total.min(axis=1), penalty, precision=0.001)
)

leash = Figure(
    Panel(
        _sigmoid_chart(SEPARATE, chosen, penalty),
        "Dots on the left and triangles on the right. The best curve is steeper the smaller the penalty.",
        title="The best curve",
        key=KEYS,
    ),
    Panel(
        alt.layer(
            _against_weight(sums, "plain").mark_line(color=style.TRAIN, strokeDash=charts.DOTTED, clip=True),
            _against_weight(sums, title=PENALISED).mark_line(color=color.INK, clip=True),
            _against_weight(bottom, title=PENALISED).mark_circle(color=style.MODEL, size=120, opacity=1),
        ),
        "The log loss alone keeps falling as the weight grows. With the penalty added it has a lowest point.",
        title="Loss",
        key=[
            Key("log loss", style.TRAIN, "dotted"),
            Key("with penalty", color.INK),
            Key("lowest", style.MODEL, "dot"),
        ],
    ),
    controls=[penalty],
    readouts=[
        Readout(
            "weight",
            Column(["none", *(f"{each:.1f}" for each in chosen[1:])], penalty),
            label="Best weight",
        )
    ],
    caption="The same places, with the classes now apart. With no penalty a larger weight is always "
    "better, and only the edge of the chart stops it.",
)
worse = (weight.array > 0) & (mixed_loss.round(3) > round(guessing, 3))
too_sure = Challenge(
    curve,
    "Find a positive weight whose loss is worse than saying one half everywhere.",
    Column(worse, weight),
    answer="Any weight from {{ reckless }} up. The boundary has not moved and the accuracy is the same, but "
    "the model is now almost certain about the two points that it gets wrong.",
)
reckless = weight.values[worse.argmax()]
claim(
    "every weight from the first reckless one up is worse than guessing", worse == (weight.array >= reckless)
)
