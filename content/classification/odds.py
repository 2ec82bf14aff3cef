"""Ten points on a line: each stump is added to the log-odds, and the sigmoid makes a probability."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from boosting.losses import sigmoid
from builder import Column, Figure, Key, Panel, Sheet, Slider, Table, claim
from content._shared import charts, plane, style

from .model import curvature

x = np.arange(1.0, 11)
y = np.array([0.0, 0, 0, 1, 1, 1, 0, 1, 1, 1])
RATE, REACH = 0.5, 4
stage = Slider("stage", range(1, 21), default=1, play=True)

stumps = boosting.fit(x[:, None], y, RATE, 1, len(stage), "log")
F = stumps.staged_predict(x[:, None])
cut = np.array([stumps.tree(m - 1).splits[0].threshold for m in stage.values])
inside = np.stack([x <= cut[:, None], x > cut[:, None]], axis=1)
pull = (inside * (y - sigmoid(F[:-1]))[:, None]).sum(axis=-1)
bend = (inside * curvature(F[:-1])[:, None]).sum(axis=-1)
step = pull / bend

_x = alt.X("x:Q").scale(domain=[0.5, 10.5], nice=False).axis(values=x.tolist(), format="d")


def change(height: Floats, axis: alt.Y) -> list[alt.Chart]:
    """A staircase before and after each stage, with the difference shaded. `height` is (stage from 0, x)."""
    closed = np.pad(height, ((0, 0), (0, 1)), "edge")
    steps = Table(
        x=Column(np.arange(len(x) + 1) + 0.5, "edge", precision=0.5),
        before=Column(closed[:-1], stage, "edge", precision=0.001),
        after=Column(closed[1:], stage, "edge", precision=0.001),
    ).chart()
    after, before = steps.encode(_x, axis), steps.encode(_x, y="before:Q")
    return [
        after.mark_area(interpolate="step-after", color=style.NEW_TREE, opacity=0.3, tooltip=None).encode(
            y2="before:Q"
        ),
        before.mark_line(
            interpolate="step-after",
            color=style.MODEL,
            strokeWidth=1.5,
            strokeDash=charts.DOTTED,
            tooltip=None,
        ),
        after.mark_line(interpolate="step-after", color=style.MODEL, strokeWidth=2.5),
    ]


_points = Table(
    x=Column(x, "point"),
    label=Column(y, "point"),
    before=Column(sigmoid(F[:-1]), stage, "point", precision=0.001),
).chart()
_points = _points.encode(_x, y="label:Q")
_probability = alt.Y("after:Q", title="probability p").scale(domain=[-0.06, 1.06], nice=False)
_probability = _probability.axis(values=[0, 0.5, 1])
_log_odds = alt.Y("after:Q", title="log-odds F").scale(domain=[-REACH, REACH], nice=False)
_log_odds = _log_odds.axis(values=[-4, -2, 0, 2, 4])

_leaves = Table(
    leaf=Column([[f"x ≤ {each}", f"x > {each}"] for each in cut], stage, "leaf"),
    # Late sums are small, and with fewer digits their ratio would not be the value beside them.
    pull=Column(pull, stage, "leaf", precision=0.0001),
    bend=Column(bend, stage, "leaf", precision=0.0001),
    step=Column(step, stage, "leaf", precision=0.01),
)
log_odds = Figure(
    Panel(
        alt.layer(*change(F, _log_odds)),
        "The log-odds along x. Each stump lowers it on one side of a cut and raises it on the other.",
        title="Add in log-odds…",
        key=[
            Key("before", style.MODEL, "dotted"),
            Key("new stump", style.NEW_TREE, "area"),
            Key("after", style.MODEL),
        ],
        height=240,
    ),
    Panel(
        alt.layer(
            *change(sigmoid(F), _probability),
            _points.mark_rule(color=style.TRAIN, strokeWidth=1.5).encode(y2="before:Q"),
            _points.mark_point(filled=True, size=80, opacity=1).encode(
                plane.class_color(), plane.class_shape()
            ),
        ),
        "The same staircase as a probability between 0 and 1, with ten points and their residuals.",
        title="…and read off a probability",
        key=[*plane.KEYS, Key("residual", style.TRAIN)],
        height=240,
    ),
    Sheet(
        _leaves,
        {"leaf": "Leaf", "pull": r"$\sum r_i$", "bend": r"$\sum p_i(1-p_i)$", "step": "Value"},
        colors={"pull": style.TRAIN, "step": style.NEW_TREE},
        span=2,
    ),
    columns=[1, 1],
    wide=False,
    controls=[stage],
    caption="Ten points, stumps, and a learning rate of {{ line.rate }}. The table works out the new stump's "
    "two leaves from the residuals before the stage.",
)

_scores = np.array([-4.0, -2, 0, 2, 4])
scores = Sheet(
    Table(
        F=_scores,
        p=Column(sigmoid(_scores), "row", precision=0.001),
        loss=Column(boosting.Log().value(np.ones(1), _scores), "row", precision=0.01),
        residual=Column(1 - sigmoid(_scores), "row", precision=0.001),
    ),
    {"F": "Score $F$", "p": "$p$", "loss": "Log loss", "residual": "$y - p$"},
    colors={"F": style.MODEL, "residual": style.TRAIN},
)

_odd = int(np.flatnonzero(y == 0)[-1])
line = SimpleNamespace(
    rate=RATE,
    ones=int(y.sum()),
    share=y.mean(),
    start=F[0, 0],
    cut=cut[0],
    count=inside[0, 0].sum(),
    pull=pull[0, 0],
    bend=bend[0, 0],
    step=step[0, 0],
    score=F[1, 0],
    probability=sigmoid(F[1])[0],
    odd=int(x[_odd]),
    gives_in=int(np.argmax(F[:, _odd] < 0)),
    last=stage.values[-1],
    last_step=F[-2, 0] - F[-1, 0],
    last_change=np.ptp(sigmoid(F[-2:, 0])),
)
claim(
    "the table's leaves are the model's",
    np.allclose(np.diff(F, axis=0), RATE * (inside * step[..., None]).sum(1)),
)
claim("each leaf's division works as written", (pull.round(4) / bend.round(4)).round(2) == step.round(2))
_start, _pull, _bend, _value, _score = np.round([line.start, line.pull, line.bend, line.step, line.score], 2)
claim(
    "the first stage works as written",
    np.round([_pull / _bend, _start + RATE * _value, sigmoid(_score)], 2)
    == [_value, _score, line.probability.round(2)],
)
claim(
    "the table's losses follow from its probabilities as written",
    np.log(sigmoid(_scores).round(3)).round(2) == np.log(sigmoid(_scores)).round(2),
)
claim("the log-odds stay inside their axis", np.abs(F) < REACH)
claim("the first left leaf holds only class 0", y[inside[0, 0]] == 0)
claim(
    "the odd point is the worst predicted", np.abs(y - sigmoid(F[1 : line.gives_in])).argmax(axis=-1) == _odd
)
claim("stumps cut on both sides of it", {line.odd - 0.5, line.odd + 0.5} <= set(cut[: line.gives_in]))
claim("the model comes round to the odd point", line.gives_in > 1)
claim(
    "the last stump moves the leftmost point's log-odds but hardly its probability",
    line.last_step > 0.4 and line.last_change < 0.03,
)
