"""Six points and four stumps: small enough to follow with a pencil."""

import altair as alt
import numpy as np

import boosting
from builder import Column, Figure, Key, Panel, Readout, Sheet, Slider, Table, claim, color
from content._shared import charts, style

RATE = 0.5
STAGES = 4
_UNIT = 10_000

x = np.linspace(0, 1, 6).round(1)
y = np.sin(2 * np.pi * x).round(3) + 0.0
_model = boosting.fit(x[:, None], y, RATE, depth=1, stages=STAGES)
F = _model.staged_predict(x[:, None])
r = y - F[:-1]
h = _model.tree_outputs(x[:, None])
mse = _model.staged_loss(x[:, None], y)
splits = np.array([_model.tree(index).splits[0].threshold for index in range(STAGES)])
_candidates = [boosting.split_gains(x[:, None], residuals)[0] for residuals in r]
thresholds = _candidates[0].threshold
gains = np.array([each.gain for each in _candidates])

claim("the hand example starts at zero", np.allclose(F[0], 0))
claim("stumps 1, 2 and 4 split in the middle", np.allclose([splits[0], splits[1], splits[3]], 0.5))
claim("the second stump is half the first", np.allclose(h[1], h[0] / 2))
claim(
    "at stage 3 the two outer splits tie, and the lower wins",
    np.allclose([gains[2, 0], splits[2]], [gains[2, -1], thresholds[0]]),
)


def _on_paper() -> np.ndarray:
    """F before, r, h and F after, by stage. Each is worked from the others' four decimals, so rows add up."""
    rows, after = [], np.zeros(len(x))
    for split in splits:
        before, left = after, x <= split
        residual = np.rint(y * _UNIT) - before
        stump = np.rint(np.where(left, residual[left].mean(), residual[~left].mean()))
        after = np.rint(before + RATE * stump)
        rows.append([before, residual, stump, after])
    return np.swapaxes(np.divide(rows, _UNIT), 0, 1)


written = _on_paper()
claim("the table is right to within its last digit", abs(written - [F[:-1], r, h, F[1:]]) < 1 / _UNIT)

summary = {
    "rate": RATE,
    "mse": mse,
    "splits": splits,
    "left": h[:, 0],
    "right": h[:, -1],
    "residuals": r[0, :3],
    "F": F[:, 0],
    "tied": thresholds[-1],
    "gain": gains[0].max(),
}


def stepper() -> Figure:
    stage = Slider("stage", range(1, STAGES + 1), play=True)

    def staged(values: np.ndarray, axis: str = "row") -> Column:
        return Column(values, stage, axis, precision=1 / _UNIT)

    before, residual, stump, after = written
    rows = Table(
        x=Column(x, "row", precision=0.1),
        y=Column(y, "row", precision=0.001),
        before=staged(before),
        residual=staged(residual),
        stump=staged(stump),
        after=staged(after),
    )
    edges = Column(charts.step_edges(x), "step", precision=0.1)
    lines = Table(
        x=edges,
        **{
            name: staged(charts.step_heights(values), "step")
            for name, values in [("before", before), ("y", after), ("residual", stump)]
        },
        where=None,
    )
    height = charts.y_axis(limit=1.1)
    fit = (
        charts.staircase(lines, charts.named(height, "ensemble before", "before")).encode(
            opacity=alt.value(0.5), strokeDash=alt.value(charts.DOTTED)
        )
        + charts.staircase(lines, charts.named(height, "ensemble after"))
        + _points(rows, height)
    )
    return Figure(
        Panel(
            _stump_and_gains(stage, rows, lines),
            "The six residuals and the stump fitted to them. Below, a bar for the gain of each possible "
            "split.",
            title="Fit a stump",
            key=[Key("residuals", style.TRAIN, "dot"), Key("stump", style.NEW_TREE)],
            height=270,
        ),
        Sheet(
            rows,
            {
                "x": "$x$",
                "y": "$y$",
                "before": "$F_{m-1}$",
                "residual": r"$\green{r}$",
                "stump": r"$\orange{h_m}$",
                "after": r"$\blue{F_m}$",
            },
            title="Do the sums",
            colors={"residual": style.TRAIN, "stump": style.NEW_TREE, "after": style.MODEL},
        ),
        Panel(
            fit,
            "The six points, and the ensemble before and after this stage.",
            title="Add half of it",
            key=[Key("before", style.MODEL, "dotted"), Key("after", style.MODEL)],
            height=270,
        ),
        controls=[stage],
        readouts=[
            Readout("split", Column(splits, stage, precision=0.1), label="Split at", color=style.NEW_TREE),
            Readout("before", Column(mse[:-1], stage, precision=1e-6), label="Error before"),
            Readout("after", Column(mse[1:], stage, precision=1e-6), label="Error after", color=style.TRAIN),
        ],
        caption="Each stage on paper. In every row, $r = y - F_{m-1}$ and $F_m = F_{m-1} + "
        "\\val{by_hand.rate}\\, h_m$. Each result is rounded to four decimals, halves to the even digit, "
        "and carried on.",
    )


def _points(rows: Table, height: alt.Y) -> alt.Chart:
    layer: alt.Chart = (
        rows.chart().mark_circle(size=60, color=style.TRAIN, opacity=1).encode(x=charts.x_axis(), y=height)
    )
    return layer


def _stump_and_gains(stage: Slider, rows: Table, lines: Table) -> alt.LayerChart:
    """The gains stand under the residuals, in the lower part of the same chart, to share its x axis."""
    floor = -2.5
    scale = alt.Scale(domain=[floor, 1.1], nice=False)
    residual = alt.Y("residual:Q", title=None, scale=scale).axis(values=[-1, 0, 1], format="d")
    bars = (
        Table(
            x=Column(thresholds, "row", precision=0.1),
            gain=Column(gains, stage, "row", precision=0.001),
            chosen=Column(np.isclose(thresholds, splits[:, None]), stage, "row"),
        )
        .chart()
        .transform_joinaggregate(largest="max(gain)")
        .transform_calculate(residual=f"{floor} + 0.7 * datum.gain / datum.largest")
        .encode(
            x=charts.x_axis(),
            y=residual,
            color=alt.condition("datum.chosen", alt.value(style.NEW_TREE), alt.value(color.GREY)),
            tooltip=[alt.Tooltip("x:Q", title="split at"), "gain:Q"],
        )
    )
    heading = (
        Table(residual=-1.33)
        .chart()
        .mark_text(align="left", color=color.GREY, text="gain of each split", tooltip=None)
    )
    return alt.LayerChart(
        layer=[
            bars.mark_bar(size=14).encode(y2=alt.datum(floor)),
            bars.mark_text(dy=-8).encode(text=alt.Text("gain:Q", format=".3f")),
            heading.encode(x=alt.value(0), y=residual),
            charts.staircase(lines, charts.named(residual, "stump"), style.NEW_TREE),
            _points(rows, residual),
        ]
    )
