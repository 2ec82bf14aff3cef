"""Ten points on a line: each stump is added to the log-odds, and the sigmoid makes a probability."""

from functools import partial
from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from builder import Chart, Column, Figure, Panel, Sheet, Slider, Table, claim, labelled, x_axis, y_axis
from content._shared import charts, plane, style

from .model import sigmoid

examples = np.array([-4.0, -2, 0, 2, 4])
chance = sigmoid(examples)
scores = Sheet(
    Table(F=examples, p=chance, loss=-np.log(chance), residual=1 - chance).rounded(0.001, loss=0.01),
    {"F": "Score $F$", "p": "$p$", "loss": "Log loss", "residual": "$y - p$"},
    colors={"F": style.MODEL, "residual": style.TRAIN},
)
claim("each loss follows from p as written", np.log(chance.round(3)).round(2) == np.log(chance).round(2))

x = np.arange(1.0, 11)
y = np.array([0.0, 0, 0, 1, 1, 1, 0, 1, 1, 1])
RATE, REACH = 0.5, 4
stage = Slider("stage", range(1, 21), default=1, play=True)

stumps = boosting.fit(x[:, None], y, RATE, 1, len(stage), "log")
F, p = stumps.staged_predict(x[:, None]), stumps.staged_probability(x[:, None])
cut = np.array([stumps.tree(m - 1).splits[0].threshold for m in stage.values])
inside = np.stack([x <= cut[:, None], x > cut[:, None]], axis=1)
pull, bend = ((inside * each[:-1, None]).sum(axis=-1) for each in (y - p, p * (1 - p)))
step = pull / bend

across = x_axis("x", "x", [0.5, 10.5], values=x, format="d")
chances = y_axis("after", "probability p", [-0.06, 1.06], values=[0, 0.5, 1])


def change(height: Floats, up: alt.Y, labels: tuple[str, str, str] = ("", "", "")) -> Chart:
    """A staircase before and after each stage, with the difference shaded. `height` is (stage from 0, x)."""
    before, after = (Column(charts.step_heights(each), stage, "row") for each in (height[:-1], height[1:]))
    steps = Table(x=np.arange(len(x) + 1) + 0.5, before=before, after=after).rounded(0.001)
    draw = partial(steps.draw, interpolate="step-after", color=style.MODEL, tooltip=None)
    return alt.layer(
        draw("area", across, up, y2="before", label=labels[0], color=style.NEW_TREE, opacity=0.3),
        draw("line", across, up, y="before", label=labels[1], strokeWidth=1.5, strokeDash=charts.DOTTED),
        draw("line", across, up, label=labels[2], strokeWidth=2.5, tooltip=True),
    )


points = Table(x=x, label=y, before=Column(p[:-1], stage, "row", precision=0.001))
residuals = points.draw("rule", across, y="label", y2="before", color=style.TRAIN, strokeWidth=1.5)
classes = plane.class_color(), plane.class_shape()
sides = Column([[f"x ≤ {each}", f"x > {each}"] for each in cut], stage, "leaf")
pulls, bends = Column(pull, stage, "leaf"), Column(bend, stage, "leaf")
# Late sums are small, and with fewer digits their ratio would not be the value beside them.
leaves = Table(leaf=sides, pull=pulls, bend=bends, step=pulls / bends).rounded(0.0001, step=0.01)
odds = y_axis("after", "log-odds F", [-REACH, REACH], values=[-4, -2, 0, 2, 4])
log_odds = Figure(
    Panel(
        change(F, odds, ("new stump", "before", "after")),
        "The log-odds along x. Each stump lowers it on one side of a cut and raises it on the other.",
        title="Add in log-odds…",
        height=240,
    ),
    Panel(
        change(p, chances)
        + labelled(residuals, "residual")
        + points.draw("point", across, *classes, y="label", filled=True, size=80),
        "The same staircase as a probability between 0 and 1, with ten points and their residuals.",
        title="…and read off a probability",
        key=plane.KEYS,
        height=240,
    ),
    Sheet(
        leaves,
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

odd = int(np.flatnonzero(y == 0)[-1])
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
    probability=p[1, 0],
    odd=int(x[odd]),
    gives_in=int(np.argmax(F[:, odd] < 0)),
    last=stage.values[-1],
    last_step=F[-2, 0] - F[-1, 0],
    last_change=np.ptp(p[-2:, 0]),
)
added = RATE * (inside * step[..., None]).sum(axis=1)
claim("the table's leaves are the model's", np.allclose(np.diff(F, axis=0), added))
claim("each leaf's division works as written", (pull.round(4) / bend.round(4)).round(2) == step.round(2))
start, total, curvature, value, score = np.round([line.start, line.pull, line.bend, line.step, line.score], 2)
worked = np.round([total / curvature, start + RATE * value, sigmoid(score)], 2)
claim("the first stage works as written", worked == [value, score, line.probability.round(2)])
claim("the log-odds stay inside their axis", np.abs(F) < REACH)
claim("the first left leaf holds only class 0", y[inside[0, 0]] == 0)
claim("the odd point is the worst predicted", np.abs(y - p[1 : line.gives_in]).argmax(axis=-1) == odd)
claim("stumps cut on both sides of it", {line.odd - 0.5, line.odd + 0.5} <= set(cut[: line.gives_in]))
claim("the model comes round to the odd point", line.gives_in > 1)
claim("the last stump moves the leftmost point's log-odds", line.last_step > 0.4)
claim("it hardly moves that point's probability", line.last_change < 0.03)
