"""The search for a leaf's best step, and the share of it that the learning rate takes."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .common import ABSOLUTE, HUBER, NAMES, QUANTILE, SQUARED, loss_choice

RESIDUALS = np.array([0.3, 0.5, 0.6, 0.9, 3.2])
SAMPLES, STAGES, NOISE = 20, 60, 0.3
loss = loss_choice()
rate = Slider("rate", np.arange(1, 11) / 10, default=0.3, label="Learning rate")

losses = model.LOSSES.values()
best = np.array([each.leaf_value(RESIDUALS, 0.0) for each in losses])
taken = best[:, None] * rate.array
tried = np.linspace(0, 3.5, 71)


def leaf_loss(steps: np.typing.ArrayLike) -> Floats:
    """The leaf's loss after each of (loss, step), as a percentage of its loss before."""
    each_loss = zip(losses, np.asarray(steps), strict=True)
    shares: Floats = np.array(
        [L.value(RESIDUALS, s[:, None]).sum(-1) / L.value(RESIDUALS, np.zeros(1)).sum() for L, s in each_loss]
    )
    return 100 * shares


valley = leaf_loss([tried] * len(loss))
lowest = leaf_loss(best[:, None])[:, 0]
curve = Table(step=Column(tried, "along", precision=0.01), left=Column(valley, loss, "along", precision=0.2))
bottom = Table(step=Column(best, loss, precision=0.01), left=Column(lowest, loss, precision=0.2))
move = Table(
    step=Column(taken, loss, rate, precision=0.01), left=Column(leaf_loss(taken), loss, rate, precision=0.2)
)
search = (
    alt.X("step:Q", title="step added to the leaf")
    .scale(domain=[0, 3.5], nice=False)
    .axis(values=[0, 1, 2, 3], format="d"),
    alt.Y("left:Q", title="loss (% of no step)").scale(domain=[0, 125], nice=False),
)
search_chart = alt.layer(
    curve.chart().mark_line(color=color.INK, clip=True).encode(*search),
    Table(step=RESIDUALS, left=0).chart().mark_circle(color=style.TRAIN, size=50, opacity=1).encode(*search),
    bottom.chart().mark_rule(strokeDash=charts.DOTTED).encode(*search, y2=alt.datum(0)),
    bottom.chart().mark_point(color=color.INK, size=220, strokeWidth=1.5, opacity=1).encode(*search),
    move.chart()
    .mark_point(color=style.NEW_TREE, shape="diamond", filled=True, size=170, opacity=1)
    .encode(*search),
)

data = datasets.regression("sine", NOISE, np.arange(SAMPLES), n_test=200)
runs = model.fit_each_loss(data.X, data.y, STAGES, rate.array[:, None])
test = np.stack([each.staged_loss(data.X_test, data.y_test).mean(axis=1) for each in runs])
test *= 100 / test[:, -1:].min(axis=-1, keepdims=True)
outcome = Table(
    stages=Column(range(STAGES + 1), "along"),
    chosen=Column(test, loss, rate, "along", precision=0.1),
    full=Column(test[:, -1], loss, "along", precision=0.1),
)
over_stages = outcome.chart().encode(alt.X("stages:Q", title="stage").scale(domain=[0, STAGES]))
relative = alt.Y("chosen:Q", title="test loss (%)").scale(domain=[70, 150], nice=False)
outcome_chart = alt.layer(
    over_stages.mark_line(color=color.GREY, strokeDash=charts.DOTTED, clip=True).encode(
        charts.named(relative, "test loss with full steps (%)", "full")
    ),
    over_stages.mark_line(color=style.TEST, strokeWidth=2.5, clip=True).encode(relative),
)

leaf = Figure(
    Panel(
        search_chart,
        "One leaf's loss against the step added to it. The step taken is a fraction of the step to the "
        "bottom.",
        title="One leaf: how far to go",
        key=[
            Key("residuals", style.TRAIN, "dot"),
            Key("best step", color.INK, "ring"),
            Key("step taken", style.NEW_TREE, "diamond"),
        ],
    ),
    Panel(
        outcome_chart,
        "Test loss by stage, for the chosen learning rate and for full steps. Shorter steps reach a lower "
        "minimum.",
        title="A whole run: why to stop short",
        key=[Key("this learning rate", style.TEST), Key("full steps", color.GREY, "dotted")],
    ),
    controls=[loss, rate],
    readouts=[
        Readout("best", bottom["step"], label="Best step"),
        Readout("taken", move["step"], label="Step taken", color=style.NEW_TREE),
        Readout(
            "lowest",
            Column(test.min(axis=-1), loss, rate, precision=1),
            label="Lowest test loss",
            unit="%",
            color=style.TEST,
        ),
    ],
    caption="The first chart is a leaf of five points, one of them far off. The second is the mean test loss "
    "on {{ steps.samples }} samples of a sine with noise {{ steps.noise }} and no outlier, where 100% is the "
    "best that full steps reach.",
)
steps = SimpleNamespace(
    samples=SAMPLES,
    noise=NOISE,
    residuals=RESIDUALS,
    rate=rate.default,
    best=dict(zip(NAMES, best, strict=True)),
    saved=dict(zip(NAMES, 1 - charts.shown(test[:, rate.opening].min(axis=-1), 1) / 100, strict=True)),
)
claim("each best step is at the bottom of its valley", lowest <= valley.min(axis=-1) + 0.2)
claim("the mean is above all residuals but one", best[SQUARED] > RESIDUALS[:-1])
claim("Huber's step is near the median", abs(best[HUBER] - best[ABSOLUTE]) < 0.1)
claim("the upper quantile of this leaf is its largest residual", best[QUANTILE] == RESIDUALS.max())
claim("shorter steps reach a lower test loss under every loss", test[:, rate.opening].min(axis=-1) < 100)
claim("they gain more under squared than absolute loss", steps.saved["squared"] > 2 * steps.saved["absolute"])
