"""Figures that compare runs: across learning rates, and across the whole grid."""

import altair as alt
import numpy as np

from builder import Button, Column, Control, Figure, Key, Panel, Readout, Slider, Table, color
from content._shared import charts, style

from .runs import Runs, shown

_FINE = 0.0001


def error_axis(lowest: float, top: float) -> alt.Y:
    """A close look at where test curves turn."""
    scale = alt.Scale(domain=[round(0.9 * lowest, 3), round(top, 3)], nice=False, zero=False)
    return alt.Y("error:Q", title="test error", scale=scale).axis(format=".4~r")


def rate_curves(runs: Runs) -> Figure:
    rate = Slider("rate", runs.rate.values, default=runs.rate.default, label=runs.rate.label)
    seed = runs.seed
    at = runs.grid.at(rate=slice(None), seed=slice(None))
    test, best, lowest = shown(runs.test[at]), runs.best[at], shown(runs.lowest[at])
    top = 1.5 * test[..., -1].max()
    x, y = charts.stage_axis(last=runs.stage.values[-1]), error_axis(lowest.min(), top)
    # On a logarithmic axis, the late stages lie too close together to need drawing one by one.
    drawn = np.unique([0, *np.geomspace(1, runs.stage.values[-1], 70).round().astype(int)])
    others = Table(
        learning_rate=Column(rate.values, "curve"),
        m=Column(drawn, "m"),
        error=Column(test[..., drawn], "curve", seed, "m", precision=_FINE),
    )
    chosen = Table(m=Column(runs.stage.values, "m"), error=Column(test, rate, seed, "m", precision=_FINE))
    minimum = Table(m=Column(best, rate, seed), error=Column(lowest, rate, seed, precision=_FINE))

    # Each curve is named where it falls through a height of its own, so that the names stay apart.
    share = np.resize([0.95, 0.86], len(rate))
    height = np.broadcast_to(share[:, None] * top, lowest.shape)
    after = np.maximum(1, (test < height[..., None]).argmax(axis=-1))
    high, low = (np.take_along_axis(test, (after - back)[..., None], -1)[..., 0] for back in (1, 0))
    crossing = after * (1 + 1 / after) ** ((high - height) / (high - low)) - 1
    names = (
        Table(
            learning_rate=Column(rate.values, "curve"),
            m=Column(crossing, "curve", seed, precision=0.01),
            error=Column(height, "curve", seed, precision=0.001),
        )
        .chart()
        .encode(x=x, y=y)
    )
    is_chosen = "datum.learning_rate == rate"
    return Figure(
        Panel(
            others.chart()
            .mark_line(color=style.TEST, strokeWidth=1, opacity=0.45, clip=True)
            .encode(x=x, y=y, detail=alt.Detail("learning_rate:N", title="learning rate"))
            + chosen.chart().mark_line(color=style.TEST, strokeWidth=2.5, clip=True).encode(x=x, y=y)
            + charts.minimum(minimum, x, charts.named(y, "lowest test error"))
            + names.mark_point(
                shape="M-1.7,-1H1.7V1H-1.7Z",
                size=230,
                filled=True,
                color=color.PAPER,
                opacity=1,
                tooltip=None,
            )
            + names.mark_text(tooltip=None).encode(
                text="learning_rate:Q",
                color=alt.condition(is_chosen, alt.value(style.TEST), alt.value(color.GREY)),
            ),
            "Test error by stage for each learning rate. Smaller rates trace much the same dip, further "
            "right.",
            title="Test error for each learning rate",
            height=290,
            pick={rate: "learning_rate"},
        ),
        controls=[seed, rate],
        readouts=[
            Readout("best-stage", minimum["m"]),
            Readout("lowest", minimum["error"], label="Lowest test error", color=style.TEST),
        ],
        caption="A close-up of the dips, on the explorer’s opening data. The stage axis is logarithmic, "
        "so a curve "
        "that takes twice as long is the same shape moved to the right.",
    )


def grid_map(runs: Runs) -> Figure:
    target, rate, depth, noise, seed = runs.grid.controls

    def cells(values: np.ndarray, precision: float | None = None) -> Column:
        return Column(values, target, "across", "down", noise, seed, precision=precision)

    low, high = (end(runs.lowest, axis=(1, 2), keepdims=True) for end in (np.min, np.max))
    written = charts.shown(runs.lowest, 0.001)
    table = Table(
        learning_rate=Column(rate.values, "across"),
        levels=Column(depth.values, "down"),
        error=cells(shown(runs.lowest), _FINE),
        written=cells(written, 0.001),
        best=cells(runs.best),
        # Measured against a quarter of the lowest error at least, so that near-ties look alike.
        shade=cells(0.03 + 0.42 * (runs.lowest - low) / np.maximum(high - low, low / 4), 0.01),
        winner=cells(written == written.min(axis=(1, 2), keepdims=True)),
    )
    base = table.chart().encode(
        x=alt.X("learning_rate:O", title="learning rate").axis(ticks=False, domain=False, labelPadding=6),
        y=alt.Y("levels:O", title="depth").axis(grid=False),
        tooltip=[alt.Tooltip("error:Q", title="lowest test error"), alt.Tooltip("best:Q", title="at stage")],
    )
    chart = (
        base.mark_rect(color=style.TEST).encode(opacity=alt.Opacity("shade:Q", scale=None))
        + base.mark_rect(fill=None, stroke=color.PAPER, strokeWidth=2)
        + base.mark_rect(fill=None, stroke=color.INK, strokeWidth=2).transform_filter(
            "datum.learning_rate == rate && datum.levels == depth"
        )
        + base.mark_text(
            dy=-6,
            fontSize=alt.ExprRef("width < 300 ? 11 : 13"),
            fontWeight=alt.ExprRef("datum.winner ? 'bold' : 'normal'"),
        ).encode(text=alt.Text("written:Q", title="lowest test error, rounded", format=".3f"))
        + base.mark_text(dy=10, fontSize=11)
        .transform_calculate(at="(width < 400 ? '' : 'stage ') + datum.best")
        .encode(text="at:N")
    )
    same: dict[Control, Column | Control] = {control: control for control in runs.grid.controls}
    open_run = Button(
        "Open in the explorer", same | {runs.stage: runs.grid.column(runs.best)}, opens="explorer"
    )
    return Figure(
        Panel(
            chart,
            "A table of the lowest test error, and the stage that reaches it, for each learning rate and "
            "depth.",
            title="Lowest test error, and its stage",
            key=[Key("stronger shading is worse", style.TEST, "area")],
            height=270,
            margin={"left": 36, "right": 2},
            pick={rate: "learning_rate", depth: "levels"},
            then=open_run,
        ),
        controls=[target, noise, seed, rate, depth],
        buttons=[open_run],
        caption="Every cell is a whole run, stopped at its best stage; the lowest is in bold. Click one "
        "to open it in the explorer.",
    )
