"""Why stumps cannot learn XOR: two slices through their map are always parallel."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Choice, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, plane, style

from . import explorer
from .explorer import accuracy, grid, models, probability, test_loss

HEIGHTS = (0.9, -0.5)
REACH = 7
depth = Choice("depth", [1, 2])
stage = Slider("stage", range(26), default=20, play=True)

_data, _, _rate, _subsample = grid.at(data="xor")
_runs = (_data, slice(len(depth)), _rate, _subsample, slice(len(stage)))
_across = np.linspace(-1, 1, 81)
_spots = np.array([(x1, x2) for x2 in HEIGHTS for x1 in _across])
F = np.stack([each[_data, _rate, _subsample].staged_predict(_spots) for each in models[: len(depth)]])
F = F[:, : len(stage)].reshape(len(depth), len(stage), len(HEIGHTS), -1)
gap = F[:, :, 0] - F[:, :, 1]
left_gap, right_gap = (gap[..., np.abs(_across - x1).argmin()] for x1 in (-0.5, 0.5))

_names = Column(["upper", "lower"], "slice")
_dash = charts.dashes("slice", solid="upper", dotted="lower")
_lines = Table(slice=_names, x2=Column(HEIGHTS, "slice", precision=0.1)).chart()
_slices = Table(
    slice=_names,
    x1=Column(_across, "spot", precision=0.025),
    F=Column(F, depth, stage, "slice", "spot", precision=0.01),
).chart()
_y = alt.Y("F:Q", title="log-odds F").scale(domain=[-REACH, REACH], nice=False).axis(values=[-6, -3, 0, 3, 6])
_even = Table(F=0).chart().mark_rule(color=color.GREY).encode(_y)
_sample = explorer.sample

xor = Figure(
    plane.panel(
        plane.map_layer(plane.raster(probability[_runs], depth, stage))
        + plane.points_layer(plane.points_table(_sample.X[_data], _sample.y[_data]), size=26)
        + _lines.mark_rule(color=style.MODEL, strokeWidth=2).encode(plane.y(), _dash),
        "The XOR points on the probability map, crossed by an upper and a lower horizontal line.",
        title="Probability map",
        height=330,
    ),
    Panel(
        _even + _slices.mark_line(interpolate="step", color=style.MODEL).encode(plane.x(), _y, _dash),
        "The log-odds along the two lines. With stumps they are parallel; with depth 2 they cross.",
        title="Along the two slices",
        key=[Key("upper", style.MODEL), Key("lower", style.MODEL, "dotted")],
        height=330,
        aspect=1,
        margin=plane.MARGIN,
    ),
    wide=False,
    controls=[depth, stage],
    readouts=[
        Readout("left-gap", Column(left_gap, depth, stage, precision=0.01), label="Gap on the left"),
        Readout("right-gap", Column(right_gap, depth, stage, precision=0.01), label="Gap on the right"),
        Readout(
            "accuracy", Column(accuracy[_runs], depth, stage, precision=0.1), label="Test accuracy", unit="%"
        ),
    ],
    caption="The gap is the upper slice's log-odds minus the lower one's, at $x_1 = -0.5$ and $x_1 = 0.5$. "
    "XOR needs it positive on the left and negative on the right.",
)

crossing = SimpleNamespace(
    stumps=test_loss[_data, 0].min(), pairs=accuracy[_runs][1, stage.opening], stage=stage.default
)
claim("the figure's depths are the explorer's first", depth.values == explorer.depth.values[: len(depth)])
claim("with stumps the gap is the same everywhere", np.ptp(gap[0], axis=-1) < 1e-9)
claim("the stumps' slices are far enough apart to see", np.abs(gap[0, stage.opening]) > 0.4)
claim("with depth 2 the lines cross", left_gap[1, stage.opening] > 0 > right_gap[1, stage.opening])
claim("no run of stumps does much better than a coin on XOR", crossing.stumps > 0.98 * np.log(2))
claim("depth 2 learns XOR", crossing.pairs > 85)
claim("the slices stay inside their axis", np.abs(F) < REACH)
