"""Any one tree of the forest, with the bootstrap sample that it was grown on."""

from types import SimpleNamespace

import altair as alt

from builder import Column, Figure, Key, Readout, Slider, claim, color
from content._shared import plane, style

from . import model
from .model import data, depth, features, grid, sample, test_error, tree_error

tree = Slider("tree", range(1, model.TREES + 1), play=True)

# One seed draws the same rows for every forest, so they are stored once.
_all_draws = model.by_forest(lambda forest: forest.bootstrap)
draws = _all_draws[grid.at()]
claim("all forests share their bootstrap samples", _all_draws == draws)
left_out = (draws == 0).sum(axis=-1)

_table = plane.points_table(sample.X, sample.y, data, drawn=Column(draws, tree, "point"))
_size = alt.Size("drawn:Q", title="times drawn").scale(domain=[0, 5], range=[0, 190], clamp=True).legend(None)
_in_bag = plane.points_layer(_table).encode(size=_size).transform_filter("datum.drawn > 0")
_out_of_bag = plane.points_layer(_table, filled=False, stroke=alt.Undefined, strokeWidth=1.2, size=32)
one_tree = Figure(
    plane.panel(
        plane.map_layer(plane.raster(model.pixel_votes, *grid.controls, tree, levels=2, opacity=0.3))
        + _out_of_bag.transform_filter("datum.drawn == 0")
        + _in_bag,
        "One tree's rectangles. The points that it drew are solid, and larger if drawn more than once; the "
        "points that it left out are hollow.",
        key=[*plane.KEYS, Key("hollow: not drawn", color.GREY, "ring")],
    ),
    controls=[data, depth, features, tree],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout("left-out", Column(left_out, tree), label="Points not drawn"),
        Readout(
            "tree-error",
            grid.column(tree_error, tree, precision=0.1),
            label="Tree's test error",
            unit="%",
            color=style.NEW_TREE,
        ),
        Readout(
            "forest-error",
            grid.column(test_error[..., -1], precision=0.1),
            label="Forest's test error",
            unit="%",
            color=style.TEST,
        ),
    ],
    caption="One tree and its bootstrap sample. The more often a point was drawn, the larger it is.",
)

_opening = tree_error[grid.at()]
bag = SimpleNamespace(
    expected=(1 - 1 / model.POINTS) ** model.POINTS,
    measured=left_out.mean() / model.POINTS,
    best=_opening.argmin() + 1,
    best_error=_opening.min(),
    worst=_opening.argmax() + 1,
    worst_error=_opening.max(),
)
_wrong = model.by_forest(lambda forest: model.votes(forest, sample.X) != sample.y[:, None])
claim("the share left out is as expected", abs(bag.measured - bag.expected) < 0.01)
claim("a deep tree gets every drawn point right", ~(_wrong[:, depth.index("full")] & (draws > 0)))
