"""A leaf's value as the bottom of a parabola, and what XGBoost's penalty does to it."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from boosting.losses import sigmoid
from builder import Challenge, Choice, Column, Figure, Grid, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import style

from . import model

y = np.array([1.0, 1, 1, 0])
penalty = Choice("penalty", [0, 1], label="Penalty λ")
score = Slider("score", np.arange(-2.75, 3.75, 0.25), default=-1.75, label="Log-odds before")
grid = Grid(penalty, score)


def leaf_loss(F: Floats) -> Floats:
    """The total loss of the leaf's points when all of them have the log-odds F."""
    return np.asarray(boosting.Log().value(y, F[..., None]).sum(axis=-1))


before = grid[score]
pull = y.sum() - len(y) * sigmoid(before)
bend = len(y) * model.curvature(before) + grid[penalty]
after = before + pull / bend
worse = leaf_loss(after).round(2) > leaf_loss(before).round(2)

_F = np.linspace(-5, 10, 121)
_step = _F - before[..., None]
_parabola = leaf_loss(before)[..., None] - pull[..., None] * _step + bend[..., None] * _step**2 / 2
_x = alt.X("F:Q", title="log-odds F").scale(domain=[_F[0], _F[-1]], nice=False)
_y = alt.Y("loss:Q", title="the leaf's loss").scale(domain=[-9, 15], nice=False)
_curve = Column(_F, "spot", precision=0.125)


def _dot(F: Floats, **more: Column) -> alt.Chart:
    table = Table(
        where=None, F=grid.column(F, precision=0.01), loss=grid.column(leaf_loss(F), precision=0.01), **more
    )
    return table.chart().encode(_x, _y)


_landing = _dot(after, bottom=grid.column(leaf_loss(before) - pull**2 / (2 * bend), precision=0.01))
_chart = alt.layer(
    Table(F=_curve, loss=Column(leaf_loss(_F), "spot", precision=0.01))
    .chart()
    .mark_line(color=style.TRAIN)
    .encode(_x, _y),
    Table(F=_curve, loss=grid.column(_parabola, "spot", precision=0.01))
    .chart()
    .mark_line(color=style.NEW_TREE, strokeDash=style.DASHED, clip=True, tooltip=None)
    .encode(_x, _y),
    _landing.mark_rule(color=style.NEW_TREE).encode(y2="bottom:Q"),
    _dot(before).mark_point(size=110, color=style.MODEL, fill=color.PAPER, strokeWidth=2, opacity=1),
    _landing.mark_circle(size=110, color=style.MODEL, opacity=1),
)
newton_step = Figure(
    Panel(
        _chart,
        "A leaf's loss against its log-odds, and the parabola that touches it at the current value. Far from "
        "the minimum the parabola is nearly flat, and its bottom lies far beyond the loss's.",
        key=[
            Key("log loss", style.TRAIN),
            Key("parabola", style.NEW_TREE, "dashed"),
            Key("before", style.MODEL, "ring"),
            Key("after", style.MODEL, "dot"),
        ],
        height=300,
        drag={score: "x"},
    ),
    controls=[penalty, score],
    readouts=[
        Readout("step", grid.column(after - before, precision=0.01), color=style.NEW_TREE),
        Readout("loss-before", grid.column(leaf_loss(before), precision=0.01)),
        Readout("loss-after", grid.column(leaf_loss(after), precision=0.01)),
    ],
    caption="One leaf with three triangles and one dot, all with the same log-odds. The step "
    "goes to the bottom of the parabola, here at a learning rate of 1.",
)
overshoot = Challenge(
    newton_step,
    "Start the leaf too *high*, so that Newton's step goes down and still leaves the loss worse than it was.",
    grid.column(worse & (after < before)),
    answer="With no penalty, start at {{ leaf.too_high }} or above. The model is sure of a triangle there, "
    "so $p(1-p)$ is small, and the one dot flings the whole leaf across the valley.",
)

_spiral = model.sample("spiral")
_plain, _damped = (
    boosting.fit(_spiral.X, _spiral.y, 1, 2, 60, loss, subsample=0.5, seed=np.arange(20)).staged_loss(
        _spiral.X_test, _spiral.y_test
    )[:, -1]
    for loss in (boosting.Log(), model.Damped(1))
)
leaf = SimpleNamespace(
    best=np.log(y.mean() / (1 - y.mean())),
    far=score.values[0],
    far_lands=after[0, 0],
    too_high=before[0][(worse & (after < before))[0]].min(),
    runs=len(_plain),
    exploded=(_plain > 100).sum(),
    worst_damped=_damped.max(),
)
claim("from even odds one step all but finds the minimum", abs(after[grid.at(score=0)] - leaf.best) < 0.15)
claim("from far away the step makes the loss worse", worse[0, 0])
claim("with the penalty no step makes the loss worse", (leaf_loss(after) <= leaf_loss(before))[1])
claim("every start from the answer's upwards overshoots", worse[0, score.index(leaf.too_high) :])
claim("every landing is inside the axes", (after > _F[0]) & (after < _F[-1]) & (leaf_loss(after) < 15))
claim("every parabola's bottom is inside the axes", _parabola > -9)
claim("unguarded runs explode", leaf.exploded > 1)
claim("damped runs all beat a coin", leaf.worst_damped < np.log(2))
