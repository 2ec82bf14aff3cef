"""Why stumps cannot learn XOR: two slices through their map are always parallel."""

from types import SimpleNamespace

import numpy as np

from builder import Choice, Column, Figure, Key, Readout, Slider, Table, claim, color, y_axis
from content._shared import charts, plane, style

from . import model

HEIGHTS, REACH = (0.9, -0.5), 7
depth = Choice("depth", [1, 2])
stage = Slider("stage", range(26), default=20, play=True)

runs = (*model.grid.at(data="xor", depth=slice(len(depth))), slice(len(stage)))
accuracy = Column(model.accuracy.values[runs], depth, stage, precision=0.1)
across = np.linspace(-1, 1, 81)
spots = np.array([(x1, x2) for x2 in HEIGHTS for x1 in across])
heights = np.stack([model.one_run("xor", each).staged_predict(spots)[: len(stage)] for each in depth.values])
F = Column(heights.reshape(len(depth), len(stage), len(HEIGHTS), -1), depth, stage, "slice", "row")
gap = F.at(slice=0) - F.at(slice=1)
left_gap, right_gap = (gap.at(row=np.abs(across - x1).argmin()) for x1 in (-0.5, 0.5))

names, dash = Column(["upper", "lower"], "slice"), charts.dashes("slice", solid="upper", dotted="lower")
lines = Table(slice=names, x2=Column(HEIGHTS, "slice"))
slices = Table(slice=names, x1=across, F=F).rounded(0.01, x1=0.025)
y = y_axis("F", "log-odds F", [-REACH, REACH], values=[-6, -3, 0, 3, 6])
xor = Figure(
    plane.panel(
        plane.map_layer(plane.raster(model.probability[runs], depth, stage))
        + plane.points_layer(plane.points_table(*model.draw("xor")[:2]), size=26)
        + lines.draw("rule", plane.y(), dash, color=style.MODEL, strokeWidth=2),
        "The XOR points on the probability map, crossed by an upper and a lower horizontal line.",
        title="Probability map",
        height=330,
    ),
    plane.panel(
        Table(F=0).draw("rule", y, color=color.GREY, style="backdrop")
        + slices.draw("line", plane.x(), y, dash, interpolate="step", color=style.MODEL),
        "The log-odds along the two lines. With stumps they are parallel; with depth 2 they cross.",
        title="Along the two slices",
        key=[Key("upper", style.MODEL), Key("lower", style.MODEL, "dotted")],
        height=330,
    ),
    wide=False,
    controls=[depth, stage],
    readouts=[
        Readout("left-gap", left_gap, precision=0.01, label="Gap on the left"),
        Readout("right-gap", right_gap, precision=0.01, label="Gap on the right"),
        Readout("accuracy", accuracy, label="Test accuracy", unit="%"),
    ],
    caption="The gap is the upper slice's log-odds minus the lower one's, at $x_1 = -0.5$ and $x_1 = 0.5$. "
    "XOR needs it positive on the left and negative on the right.",
)

lowest = model.test_loss.at(data="xor", depth=1).values.min()
crossing = SimpleNamespace(stumps=lowest, pairs=accuracy.opening(depth=2), stage=stage.default)
claim("the figure's depths are the explorer's first", depth.values == model.depth.values[: len(depth)])
claim("with stumps the gap is the same everywhere", gap.at(depth=1).reduce(np.ptp, "row") < 1e-9)
claim("the stumps' slices are far enough apart to see", abs(gap.opening(depth=1)) > 0.4)
claim("with depth 2 the lines cross", left_gap.opening(depth=2) > 0 > right_gap.opening(depth=2))
claim("no run of stumps does much better than a coin on XOR", crossing.stumps > 0.98 * np.log(2))
claim("depth 2 learns XOR", crossing.pairs > 85)
claim("the slices stay inside their axis", abs(F) < REACH)
