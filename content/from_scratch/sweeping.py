"""The search of one column: a cut moves right, and a running sum gives each gain."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from builder import Challenge, Choice, Figure, Panel, Readout, Slider, claim, color, sweep, x_axis, y_axis
from content._shared import style

from .model import booster, small

ROWS = len(small.r)
column = Choice("column", {0: "Column 0", 1: "Column 1"}, label="Sort by")
left = Slider("left", range(1, ROWS), default=3, label="Rows on the left", play=True)

_x, _r = np.sort(small.X, axis=0).T, small.r[small.X.argsort(axis=0)].T
_cuts, _sums, _counts = (_x[:, 1:] + _x[:, :-1]) / 2, _r.cumsum(axis=1)[:, :-1], left.array
gains = _sums**2 / _counts + _sums**2 / (ROWS - _counts)
claim("the residuals add up to 0, so the right sum mirrors the left", small.r.sum() == 0)
for _values, _gains in zip(small.X.T, gains, strict=True):
    claim(
        "best_cut finds the tallest bar", np.isclose(booster.best_cut(_values, small.r, 1)[0], _gains.max())
    )


def _points(column: int, left: int) -> dict[str, Any]:
    return {"x": _x[column], "residual": _r[column], "passed": np.arange(ROWS) < left}


def _sides(column: int, left: int) -> dict[str, Any]:
    total, cut, gain = _sums[column, left - 1], _cuts[column, left - 1], gains[column, left - 1]
    terms = " + ".join(f"{abs(total):.0f}²/{count}" for count in (left, ROWS - left))
    return {
        "x": [0.5, cut],
        "end": [cut, ROWS + 0.5],
        "residual": [total / left, -total / (ROWS - left)],
        "cut": cut,
        "left_sum": int(total),
        "right_sum": -int(total),
        "working": f"{terms} = {gain:.1f}",
        "gain": gain,
    }


def _tried(column: int, left: int) -> dict[str, Any]:
    return {"x": _cuts[column, :left], "gain": gains[column, :left], "now": _counts[:left] == left}


_rows, _now, _bars = (sweep(each, column, left, precision=0.1) for each in (_points, _sides, _tried))
_across = x_axis("x", "value in the column", [0.5, ROWS + 0.5], values=_x[0].tolist(), format="d", grid=False)
_residual = y_axis("residual", "residual", [-10.5, 14], values=[-10, 0, 10])
_gain = y_axis("gain", "gain", [0, 180], values=[0, 50, 100, 150])
_fade = alt.expr("datum.passed ? 1 : 0.55")
_ink = alt.expr(f"datum.now ? {style.NEW_TREE!r} : {color.GREY!r}")

figure = Figure(
    Panel(
        _now.draw("rule", _across, x="cut", color=color.INK, strokeDash=style.DASHED, tooltip=None)
        + _now.draw("rule", _across, _residual, x2="end", label="means", color=style.NEW_TREE, strokeWidth=2)
        + _rows.draw("circle", _across, _residual, size=70, color=style.TRAIN, opacity=_fade)
        + _rows.draw(
            "text", _across, y=alt.value(6), text=alt.Text("residual:Q", format="d"), fontWeight=600
        ),
        "Eight residuals in the order of one column, a cut between two of them, and the mean on each side.",
        title="The sorted residuals",
        phone_height=190,
    ),
    Panel(
        _bars.draw("bar", _across, _gain, size=20, color=_ink)
        + _bars.draw("text", _across, _gain, text=alt.Text("gain:Q", format=".1f"), dy=-8),
        "A bar for the gain of each cut that the sweep has reached.",
        title="The gains so far",
        phone_height=140,
    ),
    controls=[column, left],
    readouts=[
        Readout("left-sum", _now["left_sum"], color=style.TRAIN),
        Readout("right-sum", _now["right_sum"]),
        Readout("gain", _now["working"], color=style.NEW_TREE),
    ],
    caption="Press play to search for a split. Each time the cut passes a row, that row’s residual moves "
    "from the right sum to the left. The two sums and their counts are all that the gain needs.",
)

found = SimpleNamespace(
    residuals=_r[0], sum=_sums[0, 3], gains=gains.max(axis=1), best=gains.argmax(axis=1) + 1
)
claim("column 0 is best cut after its fourth row", found.best[0] == 4)
claim("column 0 beats column 1", found.gains[0] > found.gains[1])

useless_cut = Challenge(
    figure,
    "**A useless cut.** Find the cut that gains nothing at all.",
    _now["gain"].equals(0),
    answer="It is where the running sum comes back to 0. Both sides then have the same mean as all eight "
    "rows, so no prediction changes.",
)
