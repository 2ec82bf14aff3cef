"""The opening figure: the vote map and the error curves, tree by tree."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Panel, Readout, Table, claim, x_axis, y_axis
from content._shared import charts, plane, style

from . import model
from .model import TREES, data, depth, grid, oob_error, test_error, tree_error, trees


def trees_axis(last: int) -> alt.X:
    """A square-root axis, as the first trees matter most."""
    return x_axis("count", "trees", [1, last], scale="sqrt", values=[1, 5, 20, 50, 100, 150])


# Shallow trees can be wrong half the time, so they get a taller axis.
errors = {"error": test_error.rename(trees="row"), "oob": oob_error.rename(trees="row")}
worst = tree_error.combine(np.maximum, errors["error"]).combine(np.maximum, errors["oob"])
deep, shallow = (5 * int(np.ceil(each.values.max() / 5)) for each in (worst.at(depth="full"), worst))
error_axis = y_axis("error", "misclassified (%)", f"[0, depth == 'full' ? {deep} : {shallow}]")

typical = tree_error.reduce(np.mean, "row")
curves, average = Table(count=trees.values, **errors).rounded(0.1), Table(error=typical).rounded(0.1)
axes = trees_axis(TREES), error_axis
oob: dict[str, Any] = {"y": ("oob", "out-of-bag error (%)"), "strokeDash": charts.DOTTED}
voting = Figure(
    plane.panel(
        plane.map_layer(plane.raster(model.pixel_share, *grid.controls, trees, levels=17))
        + plane.points_layer(model.points),
        "The training points on a map of the vote. One tree gives hard-edged blocks; as trees are added, the "
        "edges soften into a band that follows the gap between the classes.",
        title="Vote map",
    ),
    Panel(
        average.draw("rule", error_axis, label="average single tree", strokeDash=style.DASHED, tooltip=True)
        + curves.draw("line", *axes, label="out-of-bag", color=style.VALIDATION, **oob)
        + curves.draw("line", *axes, y=("error", "test error (%)"), label="test", color=style.TEST)
        + charts.marker("trees"),
        "Test and out-of-bag error against the number of trees. With deep trees, both fall below the error "
        "of the average single tree and then level off.",
        title="Error",
        height=400,
        aspect=1.55,
        drag={trees: "x"},
    ),
    columns=[2, 3],
    controls=[*grid.controls, trees],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("test-error", test_error, precision=0.1, unit="%", color=style.TEST),
        Readout("oob-error", oob_error, label="Out-of-bag error", unit="%", color=style.VALIDATION),
    ],
    caption="Full colour means that the trees are unanimous, and blank that they are evenly split. The "
    "forest answers with the majority; a tie goes to the dots. The out-of-bag error is explained below.",
)

final = test_error.at(trees=TREES)
forest = SimpleNamespace(
    points=model.POINTS,
    test_points=model.TEST_POINTS,
    trees=TREES,
    first=test_error.opening(trees=1),
    last=final.opening(),
    beaten=(tree_error > final).opening().sum(),
    xor_stumps=final.opening(data="xor", depth=1),
    xor_deep=final.opening(data="xor"),
)
second_half = test_error.at(depth="full").values[..., TREES // 2 :]
claim("a deep forest beats its average tree", (final < typical).at(depth="full"))
claim("the first tree is a typical one", abs(forest.first - typical.opening()) < 1)
claim("the opening forest beats its first tree", forest.last < forest.first - 2)
claim("the opening forest beats nine in ten of its trees", forest.beaten >= 0.9 * TREES)
claim("deep forests have levelled off halfway", np.ptp(second_half, axis=-1) < 2)
claim("a forest of stumps fails on XOR", forest.xor_stumps > 40 > 20 > forest.xor_deep)

small_forest = Challenge(
    voting,
    "Get the test error on the spiral below 13% with no more than 15 trees.",
    grid.column(grid[data] == "spiral") & Column(trees.array <= 15, trees) & (test_error.rounded(0.1) < 13),
    answer="Lift the depth limit. No number of shallow trees will do it: they all miss the inner turns.",
    start={data: "spiral", depth: 3, trees: 1},
)
claim("only deep trees learn the spiral", [test_error.at(data="spiral", depth=d).values > 13 for d in (1, 3)])
