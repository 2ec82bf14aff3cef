"""Any one tree of the forest, with the bootstrap sample that it was grown on."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Column, Figure, Grid, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import plane, style

from . import model
from .model import data, depth, features, sample

tree = Slider("tree", range(1, model.TREES + 1), play=True)
trees = Grid(data, depth, tree)
forests = [row[features.opening] for row in model.forests]
tree_error = model.tree_error[:, :, features.opening]
forest_error = model.test_error[:, :, features.opening, -1]

# One seed draws the same rows for every forest, so they are stored once.
draws = forests[0].bootstrap[0]
claim("all forests share their bootstrap samples", [forest.bootstrap == draws for forest in forests])
left_out = (draws == 0).sum(axis=-1)

# Rectangles, as a deep tree's strips can be thinner than the pixels of a map.
_boxes = model.leaf_boxes(forests)
_leaves = Table(
    where=trees.column(~np.isnan(_boxes[..., 0]), "leaf"),
    **{
        field: trees.column(_boxes[..., index], "leaf", precision=plane.PRECISION)
        for index, field in enumerate(["left", "bottom", "right", "top", "label"])
    },
).chart()
_map = _leaves.mark_rect(fillOpacity=0.2, stroke=color.PAPER, strokeWidth=0.6, tooltip=None).encode(
    plane.x("left"), plane.y("bottom"), plane.class_color(), x2="right:Q", y2="top:Q"
)
_table = plane.points_table(sample.X, sample.y, data, drawn=Column(draws, tree, "point"))
_size = alt.Size("drawn:Q", title="times drawn").scale(domain=[0, 5], range=[0, 170]).legend(None)
_in_bag = plane.points_layer(_table).encode(size=_size).transform_filter("datum.drawn > 0")
_out_of_bag = plane.points_layer(_table, filled=False, stroke=alt.Undefined, strokeWidth=1, size=24)

_y = model.error_axis()
_errors = Table(
    number=Column(tree.values, "each"), error=Column(tree_error, data, depth, "each", precision=0.1)
).chart()
_errors = _errors.encode(alt.X("number:Q", title="tree").scale(domain=[0, model.TREES + 1], nice=False), _y)
_forest = Table(error=Column(forest_error, data, depth, precision=0.1))
_scatter = alt.layer(
    _errors.mark_circle(size=22, color=color.GREY, clip=True),
    _forest.chart().mark_rule(color=style.TEST, strokeWidth=2).encode(_y),
    _errors.mark_point(
        shape="diamond", filled=True, size=130, opacity=1, color=style.NEW_TREE
    ).transform_filter("datum.number == tree"),
)
one_tree = Figure(
    plane.panel(
        _map + _out_of_bag.transform_filter("datum.drawn == 0") + _in_bag,
        "One tree's rectangles. The points that it drew are solid, and larger if drawn more than once; the "
        "points that it left out are hollow.",
        title="One tree",
        key=[*plane.KEYS, Key("not drawn", color.GREY, "ring")],
        height=330,
    ),
    Panel(
        _scatter,
        "The test error of each tree alone. With no depth limit, nearly all lie above the forest's.",
        title="Test error",
        key=[
            Key("this tree", style.NEW_TREE, "diamond"),
            Key("others", color.GREY, "dot"),
            Key("forest", style.TEST),
        ],
        height=330,
        aspect=1,
        margin=plane.MARGIN,
        drag={tree: "x"},
    ),
    wide=False,
    controls=[data, depth, tree],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("left-out", Column(left_out, tree), label="Points not drawn"),
        Readout(
            "tree-error",
            trees.column(tree_error, precision=0.1),
            label="This tree’s error",
            unit="%",
            color=style.NEW_TREE,
        ),
        Readout("forest-error", _forest["error"], label="Forest’s error", unit="%", color=style.TEST),
    ],
    caption="One tree and its bootstrap sample. The more often a point was drawn, the larger it is.",
)

_opening = tree_error[data.opening, depth.opening]
bag = SimpleNamespace(
    expected=(1 - 1 / model.POINTS) ** model.POINTS,
    measured=left_out.mean() / model.POINTS,
    best=_opening.argmin() + 1,
    best_error=_opening.min(),
    worst=_opening.argmax() + 1,
    worst_error=_opening.max(),
)
_wrong = model.votes(forests[depth.index("full")], sample.X) != sample.y[:, None]
claim("the share left out is as expected", abs(bag.measured - bag.expected) < 0.01)
claim("a deep tree gets every drawn point right", ~(_wrong & (draws > 0)))
