"""Every tree's vote at a spot that the reader picks."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Grid, Key, Readout, Slider, Table, claim, color
from content._shared import plane, style

from . import model
from .model import TREES, data, depth, features, grid

SIDE = 10
PIXELS = 100
"""Cells along a side of the map. With this many, each spot is the centre of one."""
_stops = np.arange(-19, 20, 2) / 20
across = Slider("across", _stops, default=-0.05, label="x₁")
up = Slider("up", _stops, default=0.05, label="x₂")
spots = Grid(data, depth, across, up)

_places = np.array([(x1, x2) for x1 in _stops for x2 in _stops])
_cast = model.by_forest(lambda forest: model.votes(forest, _places))[:, :, features.opening]
votes = _cast.swapaxes(-1, -2).reshape(*spots.shape, TREES)
ayes = votes.sum(axis=-1)

_spot = Table(x1=Column(_stops, across, precision=0.05), x2=Column(_stops, up, precision=0.05)).chart()
_spot = _spot.encode(plane.x(), plane.y())
_ring = _spot.mark_point(size=330, color=color.PAPER, strokeWidth=6, opacity=1) + _spot.mark_point(
    size=330, color=color.INK, strokeWidth=2.5, opacity=1
)

_x = alt.X("left:Q").scale(domain=[0, SIDE], nice=False).axis(None)
_y = alt.Y("top:Q").scale(domain=[SIDE + 1.9, 0], nice=False).axis(None)
_row, _column = np.divmod(np.arange(TREES), SIDE)
_papers = Table(
    tree=Column(np.arange(TREES) + 1, "paper"),
    left=Column(_column + 0.5, "paper", precision=0.5),
    top=Column(_row + 0.5, "paper", precision=0.5),
    label=spots.column(votes.astype(int), "paper"),
).chart()
_divide = SIDE * (1 - ayes / TREES)
_tally = Table(
    label=Column([0, 1], "side"),
    left=Column([0, SIDE], "side"),
    right=spots.column(_divide, precision=0.1),
    top=Column(SIDE + 0.4, precision=0.1),
    bottom=Column(SIDE + 1, precision=0.1),
).chart()
_half = Table(left=SIDE // 2, top=Column(SIDE + 0.2, precision=0.1), bottom=Column(SIDE + 1.2, precision=0.1))
_midway = _half.chart().encode(_x, _y)
_count = alt.layer(
    _papers.mark_point(filled=True, size=alt.expr("pow(width / 21, 2)"), opacity=1).encode(
        _x,
        _y,
        plane.class_color(),
        plane.class_shape(),
        tooltip=["tree:Q", alt.Tooltip("label:N", title="vote")],
    ),
    _tally.mark_rect(tooltip=None).encode(_x, _y, plane.class_color(), x2="right:Q", y2="bottom:Q"),
    _midway.mark_rule(color=color.INK, strokeWidth=2).encode(y2="bottom:Q"),
    _midway.mark_text(text="half", baseline="top", dy=2).encode(y="bottom:Q"),
)


def _shares(X: Floats) -> Floats:
    """The share of votes for triangle: (data, depth, point)."""
    return np.stack([row[features.opening].predict(X, vote=True) for row in model.forests], axis=1)


_marked = np.concatenate([model.sample.X, np.broadcast_to(_places, (len(data), *_places.shape))], axis=1)
share = plane.true_to_points(_shares(plane.pixels(PIXELS)), _marked, _shares(_marked))
ballot = Figure(
    plane.panel(
        plane.map_layer(plane.raster(share, data, depth, levels=TREES + 1))
        + plane.points_layer(model.points, size=26)
        + _ring,
        "The whole forest's vote map, with a ring on the chosen spot.",
        title="Pick a spot",
        key=[*plane.KEYS, Key("the spot", color.INK, "ring")],
        height=330,
        drag={across: "x", up: "y"},
    ),
    plane.panel(
        _count,
        "Each tree's vote at the spot, as a dot or a triangle, above a bar that shows the tally.",
        title="Each tree’s vote",
        height=330,
        margin={"left": 20, "right": 20, "top": 2, "bottom": 4},
    ),
    wide=False,
    controls=[data, depth, across, up],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("noes", spots.column(TREES - ayes), label="Votes for dot", color=style.CLASSES[0]),
        Readout("ayes", spots.column(ayes), label="Votes for triangle", color=style.CLASSES[1]),
        Readout(
            "verdict", spots.column(np.where(2 * ayes > TREES, "triangle", "dot")), label="The forest says"
        ),
    ],
    caption="Click or drag on the map, or use the sliders. The trees are in order, ten to a row, and each "
    "split looks at one feature drawn at random.",
)

_opening = ayes[grid.at()[:2]]
_distance = np.linalg.norm(_places[:, None] - model.sample.X[data.opening], axis=-1)
_gap, _neighbours = _distance.min(axis=-1), (_distance < 0.25).sum(axis=-1)
_margin = np.abs(2 * _opening - TREES).ravel()


def _place(index: np.intp) -> dict[str, float]:
    x1, x2 = _places[index]
    return {"x1": x1, "x2": x2, "majority": (_margin[index] + TREES) // 2}


spot = SimpleNamespace(
    sure=_place(np.where(_margin == TREES, _neighbours, 0).argmax()),
    torn=_place(np.where(_gap < 0.08, _margin, np.inf).argmin()),
    empty=_place(np.where(_gap > 0.3, _margin, -np.inf).argmax()),
)
claim("deep in a class the vote is unanimous", spot.sure["majority"] == TREES)
claim("between the classes the vote is close", spot.torn["majority"] <= 0.55 * TREES)
claim("far from all points the vote can be lopsided", spot.empty["majority"] >= 0.85 * TREES)

_close = (spots[data] == "circles") & (np.abs(2 * ayes - TREES) <= 10)
_close &= np.array([each == "full" for each in depth.values])[:, None, None]
close_vote = Challenge(
    ballot,
    "On the circles, with no depth limit, find a spot where neither class gets more than 55 votes.",
    spots.column(_close),
    answer="Look in the faintest part of the band between the disc and the ring, for instance at "
    "$x_1 = \\val{spot.close[0]}$, $x_2 = \\val{spot.close[1]}$.",
    start={data: "circles", depth: "full", across: 0.05, up: 0.05},
)
_solutions = _places[_close[data.index("circles"), depth.opening].ravel()]
spot.close = _solutions[np.abs(np.hypot(*_solutions.T) - 0.5).argmin()]
claim("the close vote lies between the disc and the ring", 0.3 < np.hypot(*spot.close) < 0.7)
