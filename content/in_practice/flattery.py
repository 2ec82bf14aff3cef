"""How much a score gains when the data that gives it also picks the stage."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Panel, Readout, Slider, Table, claim, color, x_axis, y_axis
from content._shared import style

from . import model
from .contest import score
from .model import booster, splits

BIN, BINS = 5, 12
size = Slider("size", range(6, splits.test.mass.shape[-1] + 1, 6), default=18, label="Penguins in each group")


def curves_by_size(group: model.Birds) -> Floats:
    """The error on the group's first few birds: (size, split, stage)."""
    staged = booster.staged_predict(group.X)
    return np.stack([model.rmse(staged[..., :n], group.mass[:, None, :n]) for n in size.values])


scored = curves_by_size(splits.test)
gap = model.optimism(scored, curves_by_size(splits.validation))
mean_gap = Column(gap.mean(axis=1), size)
honest = Column((scored.min(axis=-1) + gap).mean(axis=1), size)

edges = BIN * np.arange(BINS + 1)
counts = Column([np.histogram(each, [*edges, np.inf])[0] for each in gap], size, "row")
spans = [*(f"{low} to {low + BIN}" for low in edges[:-1]), f"{edges[-1]} or more"]
bars = Table(low=edges, high=edges + BIN, span=spans, splits=counts)
now = Table(birds=Column(size.values, size), mean=mean_gap).rounded(0.1)
last_is_open = f"datum.label + (datum.value == {BIN * BINS} ? '+' : '')"
x = x_axis("low", "optimism (g)", [0, BIN * (BINS + 1)], values=edges[::2], labelExpr=last_is_open)
axes = x.title("from (g)"), y_axis("splits", domain=[0, 40])
histogram = bars.draw("rect", *axes, label="splits", color=style.TEST, opacity=0.75, stroke=color.PAPER)
tooltip = [alt.Tooltip("span:N", title="optimism (g)"), alt.Tooltip("splits:Q")]

trend = Table(birds=size.values, mean=now["mean"].rename(size="row"))
top = 10 * np.ceil(mean_gap.values.max() / 10)
axes = x_axis("birds", "penguins in each group", [0, 70]), y_axis("mean", "mean optimism (g)", [0, top])
flattery = Figure(
    Panel(
        histogram.encode(x2="high:Q", y2=alt.datum(0), tooltip=tooltip)
        + now.draw("rule", x, x=("mean", "mean optimism (g)"), label="mean", color=color.INK, strokeWidth=2),
        "A histogram of the splits' optimism. None is below zero, most are small, and a few are large.",
        title="Split by split",
    ),
    Panel(
        trend.draw("line", *axes, label="mean", color=color.INK)
        + now.draw("circle", *axes, label="this size", color=style.TEST, size=110),
        "The mean optimism falls as the group that picks the stage grows.",
        title="On average",
        drag={size: "x"},
    ),
    controls=[size],
    readouts=[
        Readout("honest", honest, precision=0.1, label="Honest error", unit=" g"),
        Readout("optimism", now["mean"], label="Lowered by peeking", unit=" g", color=style.TEST),
    ],
    caption="The same test penguins are scored twice: at the stage that an equally large validation group "
    "picks, and at their own best stage. The difference is the *optimism*. The readouts are means over all "
    "{{ setup.splits }} splits.",
)

enough = now["mean"].values < 10
peek = SimpleNamespace(
    few=size.values[1],
    few_gap=mean_gap.values[1],
    few_worst=gap[1].max(),
    all=size.values[-1],
    all_gap=mean_gap.values[-1],
    all_share=(mean_gap / honest).values[-1],
    enough=size.values[enough.argmax()],
)
claim("optimism is never negative", gap >= 0)
claim("small groups flatter far more", peek.few_gap > 2 * peek.all_gap)
claim("with every test penguin the optimism is slight", 0 < peek.all_share < 0.03)
claim("every bar fits in the chart", counts <= 40)
claim("peeking would decide between boosting and the forest", peek.all_gap > abs(score.forest_lag))

smallest_group = Challenge(
    flattery,
    "In {{ flattery }}, find the smallest group whose mean optimism is under 10 g.",
    Column(size.array == peek.enough, size),
    answer="[{{ peek.enough }} penguins]({{ flattery.at(size=peek.enough) }}). More data shrinks the "
    "optimism, but never turns it into pessimism.",
)
