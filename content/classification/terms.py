"""The model as a sum: a thumbnail for each tree, one of them enlarged, and the total so far."""

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats
from builder import Choice, Column, Figure, Key, Slider, Table, claim, color
from content._shared import plane, style

from . import explorer
from .explorer import depth, grid, models, probability, residual, sample
from .marks import sized_points

SIDE = 4
SMALL, GAP = 24, 8
"""The pixels across a term's small map, and between two such maps."""
FULL_COLOUR = 2.0
"""The step in log-odds that is drawn in full colour: the most that the first tree can ask for."""

data = plane.data_choice(default="circles")
tree_depth = Choice("depth", depth.values, default=2)
stage = Slider("stage", range(SIDE**2), default=5, play=True)
_runs = (*grid.at(data=slice(None), depth=slice(None)), slice(len(stage)))


def shades() -> Floats:
    """F₀ and each tree as a map from 0 to 1: (data, depth, term, pixel)."""
    _, _, rate, subsample = grid.at()
    trees = np.stack([each[:, rate, subsample].tree_outputs(plane.pixels(SMALL)) for each in models], axis=1)
    terms = np.pad(trees[:, :, : len(stage) - 1], ((0, 0), (0, 0), (1, 0), (0, 0)))  # F₀ is 0
    return 0.5 + terms / (2 * FULL_COLOUR)


def leaves() -> Table:
    """F₀ and each tree as rectangles, as a map's cells would put a point near a cut on its wrong side."""
    found = np.full((len(data), len(depth), len(stage), 2 ** max(depth.values), 5), np.nan)
    found[:, :, 0, 0] = (-1, -1, 1, 1, 0)
    for name, level, index in np.ndindex(len(data), len(depth), len(stage) - 1):
        for place, node in enumerate(models[level][(name, *grid.at()[2:])].tree(index).leaves()):
            corners = np.clip([*node.lower, *node.upper], *datasets.SQUARE)  # outer leaves have no end
            found[name, level, index + 1, place] = (*corners, node.value)
    axes = (data, tree_depth, stage, "leaf")
    return Table(
        where=Column(np.isfinite(found[..., 0]), *axes),
        **{
            field: Column(found[..., index], *axes, precision=plane.PRECISION)
            for index, field in enumerate(["left", "bottom", "right", "top", "value"])
        },
    )


def mosaic(maps: Floats) -> Floats:
    """The terms' small maps as one picture, which a browser swaps far sooner than sixteen."""
    rows = maps.reshape(*maps.shape[:2], SIDE, SIDE, SMALL, SMALL)[:, :, ::-1]  # pictures run upwards
    cells = np.pad(rows, [*[(0, 0)] * 4, (0, GAP), (GAP // 2, GAP // 2)], constant_values=np.nan)
    return cells.swapaxes(3, 4).reshape(*maps.shape[:2], -1)


_row, _column = np.divmod(stage.array, SIDE)
_gap = GAP / (SMALL + GAP)
_subscript = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_cells = Table(
    number=Column(stage.values, "term"),
    label=Column(["F₀", *(f"+ ν h{m}".translate(_subscript) for m in stage.values[1:])], "term"),
    left=Column(_column + _gap / 2, "term", precision=0.005),
    right=Column(_column + 1 - _gap / 2, "term", precision=0.005),
    top=Column(_row + _gap, "term", precision=0.005),
    bottom=Column(_row + 1, "term"),
)
_picture = plane.raster(mosaic(shades()), data, tree_depth, opacity=0.85)
_whole = Table(picture=_picture, left=0, right=SIDE, top=0, bottom=SIDE)
_corner = (
    alt.X("left:Q").scale(domain=[0, SIDE], nice=False).axis(None),
    alt.Y("top:Q").scale(domain=[SIDE, 0], nice=False).axis(None),
)
_box = (*_corner, alt.X2("right:Q"), alt.Y2("bottom:Q"))
_added = "datum.number <= stage"
_sum = alt.layer(
    _whole.chart().mark_image(aspect=False, smooth=False).encode(*_box, url="picture:N"),
    _cells.chart()
    .mark_text(align="left", baseline="bottom", dy=-2, fontSize=13)
    .encode(
        *_corner, text="label:N", color=alt.condition(_added, alt.value(color.INK), alt.value(color.GREY))
    ),
    _cells.chart()
    .mark_rect(fill=color.PAPER)
    .encode(
        *_box,
        fillOpacity=alt.condition(_added, alt.value(0), alt.value(0.75)),
        stroke=alt.condition("datum.number == stage", alt.value(style.NEW_TREE), alt.value(color.RULE)),
        strokeWidth=alt.condition("datum.number == stage", alt.value(3), alt.value(1)),
        tooltip=alt.Tooltip("number:Q", title="stage"),
    ),
)

tree_leaves = leaves()
_tree = (
    tree_leaves.chart()
    .mark_rect(
        fill=alt.expr(f"datum.value < 0 ? '{style.CLASSES[0]}' : '{style.CLASSES[1]}'"),
        fillOpacity=alt.expr(f"0.45 * min(abs(datum.value) / {FULL_COLOUR}, 1)"),
        stroke=color.RULE,
        strokeWidth=1,
        tooltip=None,
    )
    .encode(plane.x("left"), plane.y("bottom"), x2="right:Q", y2="top:Q")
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
        _tree + sized_points(sample, data, _fitted_to, *_axes),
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
