"""Every tree's vote at a spot that the reader picks."""

from functools import partial
from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Grid, Readout, Slider, Table, claim, color, x_axis, y_axis
from content._shared import plane, style

from . import model
from .bootstrap import forests
from .model import TREES, data, depth

SIDE, PIXELS = 10, 100
"""Votes in a row, and cells along a side of the map. With this many, each spot is the centre of a cell."""
stops = np.arange(-19, 20, 2) / 20
across, up = Slider("across", stops, default=-0.05, label="x₁"), Slider("up", stops, default=0.05, label="x₂")
grid = Grid(data, depth, across, up)

places = np.array([(x1, x2) for x1 in stops for x2 in stops])
cast = np.stack([model.votes(forest, places).swapaxes(1, 2) for forest in forests.values()], axis=1)
votes = grid.column(cast.reshape(*grid.shape, TREES).astype(int), "row")
ayes = votes.reduce(np.sum, "row")
margin = abs(2 * ayes - TREES)


def shares(X: Floats) -> Floats:
    """The share of votes for triangle: (data, depth, point)."""
    return np.stack([forest.predict(X, vote=True) for forest in forests.values()], axis=1)


marked = np.concatenate([model.sample.X, np.broadcast_to(places, (len(data), *places.shape))], axis=1)
share = plane.true_to_points(shares(plane.pixels(PIXELS)), marked, shares(marked))
chosen = Table(x1=Column(stops, across), x2=Column(stops, up)).rounded(0.05)
ring = partial(chosen.draw, "point", plane.x(), plane.y(), size=330)

row, column = np.divmod(np.arange(TREES), SIDE)
papers = Table(tree=np.arange(TREES) + 1, left=column + 0.5, top=row + 0.5, label=votes).rounded(0.5)
divide = (SIDE * (1 - ayes / TREES)).rounded(0.1)
tally = Table(label=[0, 1], left=[0, SIDE], right=divide, top=SIDE + 0.4, bottom=SIDE + 1)
half = Table(left=SIDE // 2, top=SIDE + 0.2, bottom=SIDE + 1.2)
x, y, hue = x_axis("left", None, [0, SIDE]), y_axis("top", None, [SIDE + 1.9, 0]), plane.class_color()
size, details = alt.expr("pow(width / 21, 2)"), ["tree", alt.Tooltip("label:N", title="vote")]
ballot = Figure(
    plane.panel(
        plane.map_layer(plane.raster(share, data, depth, levels=TREES + 1))
        + plane.points_layer(model.points, size=26)
        + ring(color=color.PAPER, strokeWidth=6)
        + ring(label="the spot", color=color.INK, strokeWidth=2.5),
        "The whole forest's vote map, with a ring on the chosen spot.",
        title="Pick a spot",
        height=330,
        drag={across: "x", up: "y"},
    ),
    plane.panel(
        papers.draw("point", x, y, hue, plane.class_shape(), filled=True, size=size, tooltip=details)
        + tally.draw("rect", x, y, hue, x2="right", y2="bottom", tooltip=None)
        + half.draw("rule", x, y, y2="bottom", color=color.INK, strokeWidth=2, style="backdrop")
        + half.draw("text", x, y, y="bottom", text=alt.value("half"), baseline="top", dy=2, style="backdrop"),
        "Each tree's vote at the spot, as a dot or a triangle, above a bar that shows the tally.",
        title="Each tree’s vote",
        height=330,
        margin={"left": 20, "right": 20, "top": 2, "bottom": 4},
    ),
    wide=False,
    controls=grid.controls,
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("noes", TREES - ayes, label="Votes for dot", color=style.CLASSES[0]),
        Readout("ayes", ayes, label="Votes for triangle", color=style.CLASSES[1]),
        Readout("verdict", (2 * ayes > TREES).combine(np.where, "triangle", "dot"), label="The forest says"),
    ],
    caption="Click or drag on the map, or use the sliders. The trees are in order, ten to a row, and each "
    "split looks at one feature drawn at random.",
)

distance = np.linalg.norm(places[:, None] - model.sample.X[data.opening], axis=-1)
gap, neighbours = distance.min(axis=-1), (distance < 0.25).sum(axis=-1)
lead = margin.at(data=data.default, depth=depth.default).values.ravel()
described = [{"x1": x1, "x2": x2, "majority": (lead[i] + TREES) // 2} for i, (x1, x2) in enumerate(places)]
solutions = places[margin.at(data="circles", depth="full").values.ravel() <= 10]
spot = SimpleNamespace(
    sure=described[np.where(lead == TREES, neighbours, 0).argmax()],
    torn=described[np.where(gap < 0.08, lead, np.inf).argmin()],
    empty=described[np.where(gap > 0.3, lead, -np.inf).argmax()],
    close=solutions[np.abs(np.hypot(*solutions.T) - 0.5).argmin()],
)
claim("deep in a class the vote is unanimous", spot.sure["majority"] == TREES)
claim("between the classes the vote is close", spot.torn["majority"] <= 0.55 * TREES)
claim("far from all points the vote can be lopsided", spot.empty["majority"] >= 0.85 * TREES)
claim("the close vote lies between the disc and the ring", 0.3 < np.hypot(*spot.close) < 0.7)

close_vote = Challenge(
    ballot,
    "On the circles, with no depth limit, find a spot where neither class gets more than 55 votes.",
    grid.column((grid[data] == "circles") & (grid[depth] == "full")) & (margin <= 10),
    answer="Look in the faintest part of the band between the disc and the ring, for instance at "
    "$x_1 = \\val{spot.close[0]}$, $x_2 = \\val{spot.close[1]}$.",
    start={data: "circles", depth: "full", across: 0.05, up: 0.05},
)
