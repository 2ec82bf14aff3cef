"""The reader cuts the whole square once, and sees the cut scored."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from boosting.arrays import Ints
from builder import Challenge, Choice, Column, Figure, Grid, Readout, Sheet, Slider, Table, claim, sweep
from content._shared import plane, style

from . import model
from .growing import cut_line
from .model import data, gain_of, impurity, noise, samples

feature = Choice("feature", dict(zip(("x1", "x2"), model.FEATURES, strict=True)), label="Ask about")
threshold = Slider("threshold", np.arange(-19, 20) / 20, default=0.5)
grid = Grid(data, feature, threshold)


def gain_sheet(counts: Ints, states: Grid, title: str, span: int = 1) -> Sheet:
    """A split's gain, worked out in each state. A node without points gives a table of dashes."""

    def working(**state: Any) -> dict[str, Any]:
        dots, triangles = found = counts[:, *states.at(**state)]
        if not found.any():
            return dict.fromkeys(("dots", "triangles", "impurity"), [np.nan] * 4) | {"working": [None] * 4}
        parts, gain = impurity(dots, triangles).round(2), gain_of(found)
        sums = [f"2×{a}×{b}/{a + b}" if a + b else "empty" for a, b in found.T.tolist()]
        numbers = {"dots": [*dots, np.nan], "triangles": [*triangles, np.nan], "impurity": [*parts, gain]}
        return numbers | {"working": [*sums, " − ".join(f"{part:.2f}" for part in parts)]}

    worked = sweep(working, *states.controls).rounded(impurity=0.01).columns
    table = Table(group=["Before", "Yes", "No", "Gain"], total=[False, False, False, True], **worked)
    heads = {"group": "Group", "dots": "$a$ ●", "triangles": "$b$ ▲", "working": "$2ab/n$", "impurity": "$I$"}
    hues = dict(zip(("dots", "triangles"), style.CLASSES, strict=True))
    return Sheet(table, heads, title=title, span=span, colors=hues, highlight="total")


X, y = samples.X[:, noise.opening], samples.y[:, noise.opening]
counts = model.counts(X.swapaxes(1, 2)[:, :, None] <= threshold.array[:, None], y[:, None, None, None])
gain = grid.column(gain_of(counts), precision=0.01)
best = gain.reduce(np.max, feature, threshold)

upright, at = Column([True, False], feature), Column(threshold.values, threshold)
cut = Table(feature=Column([0, 1], feature), threshold=at, **plane.WHOLE)
right, top = upright.combine(np.where, at, 1), upright.combine(np.where, 1, at)
yes_side = Table(left=-1, bottom=-1, right=right, top=top).rounded(0.01)
cutter = Figure(
    plane.panel(
        plane.boxes(cut, **plane.FRAME)
        + plane.boxes(yes_side, label="yes side", color=style.NEW_TREE, opacity=0.1)
        + cut_line(cut)
        + plane.points_layer(plane.points_table(X, y, data)),
        "The training points, with one straight cut across the square.",
        height=320,
    ),
    gain_sheet(counts, grid, "Your cut, scored"),
    wide=False,
    controls=grid.controls,
    readouts=[
        Readout("gain", gain, color=style.NEW_TREE),
        Readout("best-gain", best, precision=0.01, label="Best you can reach"),
    ],
    caption="Your own first question. The gain is the impurity before the cut, less that of both sides.",
)

best_feature, best_threshold = np.argwhere(gain.equals(best).at(data=data.default).values)[0]
own = SimpleNamespace(
    question=model.question(feature.opening, threshold.default),
    dots=counts[0][grid.at()],
    triangles=counts[1][grid.at()],
    gain=gain.opening(),
    feature=feature.values[best_feature],
    threshold=threshold.values[best_threshold],
)
claim("no cut is shown to lose", gain >= 0)
claim("the opening cut can be bettered", own.gain < 0.8 * best.opening())

best_cut = Challenge(
    cutter,
    "On the blobs, find the cut with the largest gain.",
    grid.column(grid[data] == "blobs") & gain.equals(best),
    start={data: "blobs"},
    answer=f"It gains {best.opening(data='blobs'):.2f}, and passes between the two blobs. A diagonal would "
    "do better still, but a question is about one feature.",
)
