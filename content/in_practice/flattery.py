"""How much a score gains when the data that gives it also picks the stage."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .contest import score
from .runs import booster, splits

BIN, BINS = 5, 12
size = Slider("size", range(6, splits.test.mass.shape[-1] + 1, 6), default=18, label="Penguins in each group")


def curves_by_size(group: model.Birds) -> Floats:
    """The error on the group's first few birds: (size, split, stage)."""
    staged = booster.staged_predict(group.X)
    return np.stack([model.rmse(staged[..., :n], group.mass[:, None, :n]) for n in size.values])


scored = curves_by_size(splits.test)
gap = model.optimism(scored, curves_by_size(splits.validation))
mean_gap, honest = gap.mean(axis=1), (scored.min(axis=-1) + gap).mean(axis=1)

edges = BIN * np.arange(BINS + 1)
counts = np.array([np.histogram(each, [*edges, np.inf])[0] for each in gap])
bars = Table(
    low=edges,
    span=[*(f"{low} to {low + BIN}" for low in edges[:-1]), f"{edges[-1]} or more"],
    splits=Column(counts, size, "row"),
)
now = Table(birds=Column(size.values, size), mean=Column(mean_gap, size, precision=0.1))


def across(field: str, title: str) -> alt.X:
    axis = alt.Axis(
        title="optimism (g)",
        values=list(range(0, BIN * BINS + 1, 2 * BIN)),
        labelExpr=f"datum.label + (datum.value == {BIN * BINS} ? '+' : '')",
    )
    return alt.X(f"{field}:Q", title=title, axis=axis).scale(domain=[0, BIN * (BINS + 1)], nice=False)


histogram = alt.layer(
    bars.chart()
    .transform_calculate(high=f"datum.low + {BIN}")
    .mark_rect(color=style.TEST, opacity=0.75, stroke=color.PAPER)
    .encode(
        across("low", "from (g)"),
        alt.Y("splits:Q", title="splits").scale(domain=[0, 40]),
        x2="high:Q",
        y2=alt.datum(0),
        tooltip=[alt.Tooltip("span:N", title="optimism (g)"), "splits:Q"],
    ),
    now.chart().mark_rule(color=color.INK, strokeWidth=2).encode(across("mean", "mean optimism (g)")),
)
trend = Table(birds=Column(size.values, "along"), mean=Column(mean_gap, "along", precision=0.1))
by_size = (
    alt.X("birds:Q", title="penguins in each group").scale(domain=[0, 70]),
    alt.Y("mean:Q", title="mean optimism (g)").scale(domain=[0, 10 * np.ceil(mean_gap.max() / 10)]),
)
flattery = Figure(
    Panel(
        histogram,
        "A histogram of the splits' optimism. None is below zero, most are small, and a few are large.",
        title="Split by split",
        key=[Key("splits", style.TEST, "area"), Key("mean", color.INK)],
    ),
    Panel(
        trend.chart().mark_line(color=color.INK).encode(*by_size)
        + now.chart().mark_circle(color=style.TEST, size=110, opacity=1).encode(*by_size),
        "The mean optimism falls as the group that picks the stage grows.",
        title="On average",
        key=[Key("mean", color.INK), Key("this size", style.TEST, "dot")],
        drag={size: "x"},
    ),
    controls=[size],
    readouts=[
        Readout("honest", Column(honest, size, precision=0.1), label="Honest error", unit=" g"),
        Readout("optimism", now["mean"], label="Lowered by peeking", unit=" g", color=style.TEST),
    ],
    caption="The same test penguins are scored twice: at the stage that an equally large validation group "
    "picks, and at their own best stage. The difference is the *optimism*. The readouts are means over all "
    "{{ setup.splits }} splits.",
)

enough = charts.shown(mean_gap, 0.1) < 10
peek = SimpleNamespace(
    few=size.values[1],
    few_gap=mean_gap[1],
    few_worst=gap[1].max(),
    all=size.values[-1],
    all_gap=mean_gap[-1],
    all_share=mean_gap[-1] / honest[-1],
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
