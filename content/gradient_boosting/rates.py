"""The opening data's test curve at each learning rate."""

import altair as alt
import numpy as np

from builder import Column, Figure, Panel, Readout, Table, claim, color, y_axis
from content._shared import charts, style

from .model import PRECISION, Runs, shown


def error_axis(lowest: Column, top: float) -> alt.Y:
    """A close look at where test curves turn."""
    return y_axis("error", "test error", [round(0.9 * lowest.values.min(), 3), round(top, 3)], format=".4~r")


def figure(runs: Runs) -> Figure:
    rate, seed = runs.rate.slider(), runs.seed
    opening = {control.name: control.default for control in (runs.target, runs.depth, runs.noise)}
    best, lowest, curves = (each.at(**opening) for each in (runs.best, runs.lowest, runs.test))
    claim("on the opening sample rate 1 bottoms out sooner", best.opening(rate=1) < best.opening())
    claim("on the opening sample rate 1 bottoms out higher", lowest.opening(rate=1) > lowest.opening())
    slower = best.opening(rate=rate.default / 2) / best.opening()
    claim("on the opening sample half the rate takes about twice the stages", 1.5 < slower < 2.7)

    test = shown(curves).values
    top = 1.5 * test[..., -1].max()
    x, y = charts.stage_axis(last=runs.last), error_axis(shown(lowest), top)
    each_rate = Column(rate.values, "curve")
    # On a logarithmic axis, the late stages lie too close together to need drawing one by one.
    drawn = np.unique([0, *np.geomspace(1, runs.last, 70).round().astype(int)])
    sparse = Column(test[..., drawn], "curve", seed, "row", precision=PRECISION)
    others = Table(learning_rate=each_rate, m=drawn, error=sparse)
    chosen = Table(m=runs.stage.values, error=shown(curves).rename(stage="row"))
    minimum = Table(m=best, error=shown(lowest))

    # Each curve is named where it falls through a height of its own, so that the names stay apart.
    height = top * np.resize([0.95, 0.86], (len(rate), 1))
    after = np.maximum(1, (test < height[..., None]).argmax(axis=-1))
    high, low = (np.take_along_axis(test, (after - back)[..., None], -1)[..., 0] for back in (1, 0))
    crossing = Column(after * (1 + 1 / after) ** ((high - height) / (high - low)) - 1, "curve", seed)
    names = Table(learning_rate=each_rate, m=crossing.rounded(0.01), error=Column(height[:, 0], "curve"))
    ink = alt.condition("datum.learning_rate == rate", alt.value(style.TEST), alt.value(color.GREY))
    by_rate = alt.Detail("learning_rate:N", title="learning rate")
    backing = names.draw("point", x, y, shape=alt.value("M-1.7,-1H1.7V1H-1.7Z"), size=alt.value(230))
    return Figure(
        Panel(
            others.draw("line", x, y, by_rate, color=style.TEST, strokeWidth=1, opacity=0.45)
            + chosen.draw("line", x, y, color=style.TEST, strokeWidth=2.5)
            + charts.minimum(minimum, x, y.title("lowest test error"))
            + backing.mark_point(filled=True, color=color.PAPER, opacity=1, tooltip=None, style="backdrop")
            + names.draw("text", x, y, text="learning_rate", color=ink, tooltip=None, style="backdrop"),
            "Test error by stage for each learning rate. Smaller rates trace much the same dip, further "
            "right.",
            title="Test error for each learning rate",
            height=290,
            pick={rate: "learning_rate"},
        ),
        controls=[seed, rate],
        readouts=[
            Readout("best-stage", best),
            Readout("lowest", minimum["error"], label="Lowest test error", color=style.TEST),
        ],
        caption="A close-up of the dips, on the explorer’s opening data. The stage axis is logarithmic, "
        "so a curve that takes twice as long is the same shape moved to the right.",
    )
