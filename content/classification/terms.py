"""The model as a sum: a thumbnail for each tree, one of them enlarged, and the total so far."""

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Choice, Column, Figure, Key, Slider, Table, claim, color
from content._shared import plane, style

from . import explorer
from .explorer import depth, grid, models, probability, residual, sample
from .marks import sized_points

SIDE = 4
FULL_COLOUR = 2.0
"""The step in log-odds that is drawn in full colour: the most that the first tree can ask for."""

data = plane.data_choice(default="circles")
tree_depth = Choice("depth", depth.values, default=2)
stage = Slider("stage", range(SIDE**2), default=5, play=True)
_runs = (*grid.at(data=slice(None), depth=slice(None)), slice(len(stage)))


def shades(size: int) -> Floats:
    """F₀ and each tree as a map from 0 to 1: (data, depth, term, pixel)."""
    _, _, rate, subsample = grid.at()
    trees = np.stack([each[:, rate, subsample].tree_outputs(plane.pixels(size)) for each in models], axis=1)
    terms = np.pad(trees[:, :, : len(stage) - 1], ((0, 0), (0, 0), (1, 0), (0, 0)))  # F₀ is 0
    return 0.5 + terms / (2 * FULL_COLOUR)


_row, _column = np.divmod(stage.array, SIDE)
_subscript = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_cells = Table(
    number=Column(stage.values, "term"),
    label=Column(["F₀", *(f"+ ν h{m}".translate(_subscript) for m in stage.values[1:])], "term"),
    left=Column(_column + 0.13, "term", precision=0.01),
    right=Column(_column + 0.87, "term", precision=0.01),
    top=Column(_row + 0.24, "term", precision=0.01),
    bottom=Column(_row + 0.98, "term", precision=0.01),
    picture=plane.raster(shades(24), data, tree_depth, "term", opacity=0.85),
).chart()
_corner = _cells.encode(
    alt.X("left:Q").scale(domain=[0, SIDE], nice=False).axis(None),
    alt.Y("top:Q").scale(domain=[SIDE, 0], nice=False).axis(None),
)
_box = _corner.encode(x2="right:Q", y2="bottom:Q")
_added = "datum.number <= stage"
_sum = alt.layer(
    _box.mark_image(aspect=False, smooth=False).encode(
        url="picture:N", opacity=alt.condition(_added, alt.value(1), alt.value(0.25))
    ),
    _corner.mark_text(align="left", baseline="bottom", dy=-2, fontSize=13).encode(
        text="label:N", color=alt.condition(_added, alt.value(color.INK), alt.value(color.GREY))
    ),
    _box.mark_rect(fill="transparent").encode(
        stroke=alt.condition("datum.number == stage", alt.value(style.NEW_TREE), alt.value(color.RULE)),
        strokeWidth=alt.condition("datum.number == stage", alt.value(3), alt.value(1)),
        tooltip=alt.Tooltip("number:Q", title="stage"),
    ),
)

# Tree m is fitted to the residuals of stage m − 1.
_fitted_to = residual[_runs][:, :, np.maximum(stage.array - 1, 0)]
_axes = (data, tree_depth, stage)
_left = residual[_runs]
# Even odds count as a vote for the dots, as they do in the accuracy.
_wrong = Column((_left >= 0.5) | (_left < -0.5), *_axes, "point")
_mistakes = plane.points_table(sample.X, sample.y, data, where=_wrong)
tree_sum = Figure(
    plane.panel(
        _sum,
        "The start and the first trees as small maps, joined by plus signs. Each tree is a few rectangles.",
        title="The sum",
        key=[Key("this stage", style.NEW_TREE, "area")],
        margin=dict.fromkeys(plane.MARGIN, 3),
        height=360,
        pick={stage: "number"},
    ),
    plane.panel(
        plane.map_layer(plane.raster(shades(plane.PIXELS), *_axes))
        + sized_points(sample, data, _fitted_to, *_axes),
        "The chosen tree's rectangles, under the points that it was fitted to. Large points decide its cuts.",
        title="This stage’s tree",
        key=[Key("lowers F", style.CLASSES[0], "area"), Key("raises F", style.CLASSES[1], "area")],
        height=360,
    ),
    plane.panel(
        plane.map_layer(plane.raster(probability[_runs], *_axes)) + plane.points_layer(_mistakes, size=60),
        "The probability map of all the trees up to the chosen one, under the points that it gets wrong.",
        title="The total, and its mistakes",
        height=360,
    ),
    controls=[data, tree_depth, stage],
    thumbnails=plane.thumbnails(data),
    caption="Click a tree to stop the sum there. Over the tree, points are sized by the residuals that the "
    "tree was fitted to. The total shows only the points that it still gets wrong; "
    "even odds count as a dot. The learning rate is {{ sum_rate }}.",
)
sum_rate = explorer.rate.default

_shown = models[tree_depth.opening][(data.opening, *grid.at()[2:])]
claim("the second tree cuts the other way", len({_shown.tree(m).splits[0].feature for m in (0, 1)}) == 2)
_circles = residual[grid.at(data=data.default, depth=tree_depth.default)]
claim(
    "the trees shown put nine in ten of the circles' points on the right side",
    np.mean(np.abs(_circles[stage.values[-1]]) < 0.5) > 0.9,
)
