"""The reader cuts the whole square once, and sees the cut scored."""

from types import SimpleNamespace

import numpy as np

from builder import Challenge, Choice, Column, Figure, Grid, Key, Readout, Slider, Table, claim, color
from content._shared import plane, style

from . import arithmetic, partition, runs
from .runs import data, noise

feature = Choice("feature", dict(zip(("x1", "x2"), runs.FEATURES, strict=True)), label="Ask about")
threshold = Slider("threshold", np.arange(-19, 20) / 20, default=0.5)

grid = Grid(data, feature)
X, y = runs.samples.X[:, noise.opening], runs.samples.y[:, noise.opening]
yes = X.swapaxes(1, 2)[:, :, None] <= threshold.array[:, None]
groups = np.stack([np.ones_like(yes), yes, ~yes], axis=-2)
dots, triangles = ((groups & (y == label)[:, None, None, None]).sum(axis=-1) for label in (0, 1))
gain = arithmetic.gain(dots, triangles)
best = gain.max(axis=(1, 2))

cut = Table(
    feature=Column([0, 1], feature),
    threshold=Column(threshold.values, threshold, precision=0.01),
    left=-1,
    right=1,
    bottom=-1,
    top=1,
)
yes_side = partition.boxes(cut, color=style.NEW_TREE, opacity=0.1).transform_calculate(
    right="datum.feature ? 1 : datum.threshold", top="datum.feature ? datum.threshold : 1"
)
cutter = Figure(
    plane.panel(
        partition.boxes(cut, filled=False, stroke=color.RULE, strokeWidth=1)
        + yes_side
        + partition.cut_layer(cut)
        + plane.points_layer(plane.points_table(X, y, data)),
        "The training points, with one straight cut across the square.",
        key=[*plane.KEYS, Key("yes side", style.NEW_TREE, "area")],
        height=320,
    ),
    arithmetic.gain_sheet(dots, triangles, grid, threshold, "Your cut, scored"),
    wide=False,
    controls=[data, feature, threshold],
    readouts=[
        Readout("gain", grid.column(gain, threshold, precision=0.01), color=style.NEW_TREE),
        Readout("best-gain", Column(best, data, precision=0.01), label="Best you can reach"),
    ],
    caption="Your own first question. The gain is the impurity before the cut, less that of both sides.",
)

at = (*grid.at(), threshold.opening)
feature_at, threshold_at = np.unravel_index(gain[data.opening].argmax(), gain.shape[1:])
own = SimpleNamespace(
    question=runs.question(feature.opening, threshold.default),
    dots=dots[at],
    triangles=triangles[at],
    gain=gain[at],
    best=best[data.opening],
    feature=feature.values[feature_at],
    threshold=threshold.values[threshold_at],
    blobs=best[data.index("blobs")],
)
claim("no cut is shown to lose", gain >= 0)
claim("the opening cut can be bettered", own.gain < 0.8 * own.best)

blobs = data.index("blobs")
best_cut = Challenge(
    cutter,
    "On the blobs, find the cut with the largest gain.",
    grid.column((grid[data] == "blobs")[..., None] & (gain == best[blobs]), threshold),
    start={data: "blobs"},
    answer="It gains {{ own.blobs | fixed(2) }}, and passes between the two blobs. A diagonal would do "
    "better still, but a question is about one feature.",
)
