"""The lowest test error of every learning rate and depth, on one data set."""

import altair as alt
import numpy as np

from builder import Button, Column, Control, Figure, Key, Panel, Table, claim, color
from content._shared import style

from .model import Runs, shown


def figure(runs: Runs) -> Figure:
    target, rate, depth, noise, seed = runs.grid.controls
    lowest, best = (each.rename(rate="across", depth="down") for each in (runs.lowest, runs.best))
    low, high = (lowest.reduce(end, "across", "down") for end in (np.min, np.max))
    table = Table(
        learning_rate=Column(rate.values, "across"),
        levels=Column(depth.values, "down"),
        error=shown(lowest),
        written=lowest.rounded(0.001),
        best=best,
        # Measured against a quarter of the lowest error at least, so that near-ties look alike.
        shade=0.03 + 0.42 * (lowest - low) / (high - low).combine(np.maximum, low / 4),
        winner=lowest.rounded(0.001).equals(low.rounded(0.001)),
    ).rounded(0.01)
    base = table.chart().encode(
        x=alt.X("learning_rate:O", title="learning rate").axis(ticks=False, domain=False, labelPadding=6),
        y=alt.Y("levels:O", title="depth").axis(grid=False),
        tooltip=[alt.Tooltip("error:Q", title="lowest test error"), alt.Tooltip("best:Q", title="at stage")],
    )
    chosen = base.transform_filter("datum.learning_rate == rate && datum.levels == depth")
    error = base.encode(text=alt.Text("written:Q", title="lowest test error, rounded", format=".3f"))
    size, weight = alt.expr("width < 300 ? 11 : 13"), alt.expr("datum.winner ? 'bold' : 'normal'")
    stage = base.transform_calculate(at="(width < 400 ? '' : 'stage ') + datum.best").encode(text="at:N")
    same: dict[Control, Column | Control] = {control: control for control in runs.grid.controls}
    open_run = Button("Open in the explorer", same | {runs.stage: runs.best}, opens="explorer")
    return Figure(
        Panel(
            base.mark_rect(color=style.TEST).encode(opacity=alt.Opacity("shade:Q", scale=None))
            + base.mark_rect(fill=None, stroke=color.PAPER, strokeWidth=2, style="backdrop")
            + chosen.mark_rect(fill=None, stroke=color.INK, strokeWidth=2, style="backdrop")
            + error.mark_text(dy=-6, fontSize=size, fontWeight=weight)
            + stage.mark_text(dy=10, fontSize=11),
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


def plateau(runs: Runs) -> float:
    """By what share the lowest errors of shallow trees at gentle rates differ, on the opening data."""
    lowest = runs.lowest.at(**{each.name: each.default for each in (runs.target, runs.noise, runs.seed)})
    gentle = lowest.values[runs.rate.array <= 0.3][:, runs.depth.array <= 2]
    spread = float(gentle.max() / gentle.min() - 1)
    claim("on the opening data, shallow trees at gentle rates score alike", spread < 0.12)
    claim("on the opening data, depth 8 is worse than all of those", lowest.at(depth=8) > gentle.max())
    fast, slow = lowest.at(rate=1), lowest.at(rate=0.1)
    claim("on the opening data, rate 1 is worse than rate 0.1 at every depth", fast > slow)
    return spread
