"""The opening figure: the vote map and the error curves, tree by tree."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, plane, style

from . import model
from .model import data, depth, features, grid, oob_error, test_error, tree_error

trees = Slider("trees", range(1, model.TREES + 1), default=25, play=True)

_names = ["test", "out-of-bag"]
_curves = Table(
    count=Column(trees.values, "step"),
    kind=Column(_names, "curve"),
    error=grid.column(np.stack([test_error, oob_error], axis=-2), "curve", "step", precision=0.1),
).chart()
_lines = _curves.encode(
    model.trees_axis(model.TREES),
    model.error_axis(),
    alt.Color("kind:N").scale(domain=_names, range=[style.TEST, style.VALIDATION]).legend(None),
)
_dash = charts.dashes("kind", solid=_names[0], dotted=_names[1])
_typical = Table(error=grid.column(tree_error.mean(axis=-1), precision=0.1)).chart()
_chart = alt.layer(
    _typical.mark_rule(strokeDash=style.DASHED, tooltip=True).encode(model.error_axis()),
    _lines.mark_line(clip=True).encode(_dash),
    charts.marker("trees"),
)
voting = Figure(
    plane.panel(
        plane.map_layer(plane.raster(model.pixel_share, *grid.controls, trees, levels=17))
        + plane.points_layer(model.points),
        "The training points on a map of the vote. One tree gives hard-edged blocks; as trees are added, the "
        "edges soften into a band that follows the gap between the classes.",
        title="Vote map",
    ),
    Panel(
        _chart,
        "Test and out-of-bag error against the number of trees. With deep trees, both fall below the error "
        "of the average single tree and then level off.",
        title="Error",
        key=[
            Key("test", style.TEST),
            Key("out-of-bag", style.VALIDATION, "dotted"),
            Key("average single tree", color.GREY, "dashed"),
        ],
        height=400,
        aspect=1.55,
        drag={trees: "x"},
    ),
    columns=[2, 3],
    controls=[data, depth, features, trees],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("test-error", grid.column(test_error, trees, precision=0.1), unit="%", color=style.TEST),
        Readout(
            "oob-error",
            grid.column(oob_error, trees, precision=0.1),
            label="Out-of-bag error",
            unit="%",
            color=style.VALIDATION,
        ),
    ],
    caption="Full colour means that the trees are unanimous, and blank that they are evenly split. The "
    "forest answers with the majority; a tie goes to the dots. The out-of-bag error is "
    "explained below.",
)

_opening, _stumps = grid.at(), grid.at(data="xor", depth=1)
forest = SimpleNamespace(
    points=model.POINTS,
    test_points=model.TEST_POINTS,
    trees=model.TREES,
    first=test_error[_opening][0],
    last=test_error[_opening][-1],
    beaten=(tree_error[_opening] > test_error[_opening][-1]).sum(),
    xor_stumps=test_error[_stumps][-1],
    xor_deep=test_error[grid.at(data="xor")][-1],
)
_deep = grid.at(data=slice(None), features=slice(None))
claim("a deep forest beats its average tree", test_error[_deep][..., -1] < tree_error[_deep].mean(axis=-1))
claim("the first tree is a typical one", abs(forest.first - tree_error[_opening].mean()) < 1)
claim("the opening forest beats its first tree", forest.last < forest.first - 2)
claim("the opening forest beats nine in ten of its trees", forest.beaten >= 0.9 * model.TREES)
claim(
    "deep forests have levelled off halfway", np.ptp(test_error[_deep][..., model.TREES // 2 :], axis=-1) < 2
)
claim("a forest of stumps fails on XOR", forest.xor_stumps > 40 > 20 > forest.xor_deep)

_spiral = (grid[data] == "spiral")[..., None]
_small = _spiral & (trees.array <= 15) & (test_error.round(1) < 13)
small_forest = Challenge(
    voting,
    "Get the test error on the spiral below 13% with no more than 15 trees.",
    grid.column(_small, trees),
    answer="Lift the depth limit. No number of shallow trees will do it: they all miss the inner turns.",
    start={data: "spiral", depth: 3, trees: 1},
)
claim(
    "only deep trees learn the spiral",
    test_error[grid.at(data="spiral", depth=slice(2), features=slice(None))] > 13,
)
