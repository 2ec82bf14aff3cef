"""The builder: one tree's map, whose layers the later figures reuse, and its diagram, growing together."""

from functools import partial
from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats, Ints
from builder import Button, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color, x_axis, y_axis
from content._shared import plane, style

from . import model
from .model import MOST_SPLITS, at_nodes, data, each, grid, made, min_leaf, noise, of_nodes, questions, splits

node = Slider("node", range(2 * MOST_SPLITS + 1), label="Node")

lower, upper = (np.clip(of_nodes(corner), *datasets.SQUARE) for corner in ("lower", "upper"))
EDGES = {"left": lower[..., 0], "right": upper[..., 0], "bottom": lower[..., 1], "top": upper[..., 1]}
sides = {side: grid.column(edge, "member", precision=plane.PRECISION) for side, edge in EDGES.items()}
majority, leaf = grid.column(of_nodes("label"), "member"), grid.column(of_nodes("leaf"), splits, "member")
regions = Table(where=leaf, label=majority, **sides)
leaf_map = plane.boxes(regions, plane.class_color(), fillOpacity=0.17, stroke=color.GREY, strokeWidth=0.7)
outline = partial(plane.boxes, filled=False, stroke=color.INK, strokeWidth=2)


def region(nodes: Ints, shown: Column, *axes: Slider) -> Table:
    """One node for each number of splits, and along any more axes: its edges and its question."""
    arrays = EDGES | {name: of_nodes(name) for name in ("feature", "threshold")}
    columns = {field: grid.column(at_nodes(array, nodes), splits, *axes) for field, array in arrays.items()}
    return Table(where=shown, **columns).rounded(plane.PRECISION)


def cut_line(region: Table, label: str = "") -> alt.Chart:
    """A dashed line across a region, at its `threshold` on its `feature`."""
    ends = {
        side: region["feature"].equals(feature).combine(np.where, region["threshold"], region[side])
        for side, feature in (("left", 0), ("right", 0), ("bottom", 1), ("top", 1))
    }
    line = Table(where=region.where, **ends).rounded(plane.PRECISION)
    return plane.boxes(
        line, mark="rule", label=label, color=style.NEW_TREE, strokeWidth=2.5, strokeDash=[7, 4]
    )


# The diagram. Its labels appear where the panel's width leaves room for them.
LABEL_WIDTH, FEWEST_LEVELS = 66, 3
COUNT_ROWS = (24, 39)
"""How many pixels under the deepest leaves their dots and their triangles are counted."""
ON_PATH = "datum.rank <= datum.selected_rank && datum.selected_rank < datum.rank_after"
LABELLED = f"!datum.leaf && datum.room * width > {LABEL_WIDTH + 6}"
CRAMPED = "width / datum.leaves < 15"
DERIVED = {
    "level": "datum.depth / datum.levels",
    "parent_level": "max(0, datum.depth - 1) / datum.levels",
    "question": "datum.leaf ? 'none' : (datum.feature ? 'x₂ ≤ ' : 'x₁ ≤ ') + format(datum.threshold, '.2f')",
}

present, depth, parent = map(of_nodes, ("grown", "depth", "parent"))
place = each(lambda growth, _: growth.places())


def elbow_room() -> Floats:
    """The width that each node has to itself on its level, as a share of the diagram's."""
    # Laid end to end, with a gap between levels, a node's neighbours are next to it in sorted order.
    line = np.where(present, place + 2 * depth[..., None, :], -2)
    order = line.argsort(axis=-1)
    gaps = np.diff(np.take_along_axis(line, order, axis=-1), prepend=-9, append=99)
    nearest = np.take_along_axis(np.minimum(gaps[..., :-1], gaps[..., 1:]), order.argsort(axis=-1), axis=-1)
    return np.asarray(np.minimum(nearest, 2 * np.minimum(place, 1 - place)) * present)


def tree_diagram(**chosen: Column) -> alt.LayerChart | alt.FacetChart:
    """The tree, with the `newest` question in orange and a heavy path to `selected`, of `selected_rank`."""
    fixed = ("depth", "feature", "threshold", "dots", "triangles", "rank", "rank_after")
    above = np.take_along_axis(place, parent[..., None, :], axis=-1) * present
    nodes = Table(
        where=grid.column(present, splits, "member"),
        leaf=leaf,
        place=grid.column(place, splits, "member", precision=0.001),
        parent_place=grid.column(above, splits, "member", precision=0.001),
        room=grid.column(elbow_room(), splits, "member", precision=0.005),
        leaves=made + 1,
        levels=grid.column((depth[..., None, :] * present).max(axis=-1).clip(FEWEST_LEVELS), splits),
        number=Column(range(depth.shape[-1]), "member"),
        label=majority,
        **{name: grid.column(of_nodes(name), "member") for name in fixed},
        **chosen,
    ).rounded(threshold=0.01)

    def draw(mark: Any, where: str, *channels: Any, **options: Any) -> alt.Chart:
        """A mark at each node for which `where` holds. Those at the edge reach into the margin."""
        x, y = x_axis("place", None, [0, 1]), y_axis("level", None, [1, 0])
        layer = nodes.draw(mark, x, y, *channels, clip=False, **options)
        return layer.transform_calculate(**DERIVED).transform_filter(where)

    def either(test: str, yes: str | float, no: str | float) -> Any:
        return alt.expr(f"{test} ? {yes!r} : {no!r}")

    details = [alt.Tooltip("number:Q", title="node"), "question:N", "dots", "triangles"]
    classes = plane.class_color(), plane.class_shape()
    to_parent = alt.X2("parent_place:Q"), alt.Y2("parent_level:Q")
    path = {"color": either(ON_PATH, color.INK, color.GREY), "strokeWidth": either(ON_PATH, 3, 1)}
    ring = {"width": either(LABELLED, LABEL_WIDTH + 7, 25), "height": 25, "cornerRadius": 12.5}
    fork = {"width": either(LABELLED, LABEL_WIDTH, 9), "height": either(LABELLED, 18, 9), "cornerRadius": 9}
    newest, selected = "datum.number == datum.newest", "datum.number == datum.selected"
    edge = {"stroke": either(newest, style.NEW_TREE, color.GREY), "strokeWidth": either(newest, 2.5, 1)}
    leaf_size = alt.expr("clamp(pow(0.75 * width / datum.leaves, 2), 36, 150)")
    # The counts stand at the foot, where each leaf has a column to itself however deep the tree is.
    small = {"fontSize": either(CRAMPED, 10, 11), "angle": either(CRAMPED, 270, 0), "baseline": "middle"}
    counts = [
        draw("text", "datum.leaf", y=alt.value(alt.expr(f"height + {drop}")), text=name, color=hue, **small)
        for name, hue, drop in zip(("dots", "triangles"), style.CLASSES, COUNT_ROWS, strict=True)
    ]
    heads, below = Table(label=[0, 1], drop=COUNT_ROWS), alt.expr("height + datum.drop")
    return alt.layer(
        draw("rule", "datum.leaf", color=color.RULE, strokeWidth=1, y2=alt.expr("height + 14"), tooltip=None),
        draw("rule", "true", *to_parent, **path),
        draw("rect", selected, fill=color.PAPER, stroke=color.INK, strokeWidth=2, tooltip=None, **ring),
        draw("rect", "!datum.leaf", fill=color.PAPER, tooltip=details, **fork, **edge),
        draw("text", LABELLED, text="question:N", fontSize=11),
        draw("point", "datum.leaf", *classes, filled=True, size=leaf_size, tooltip=details),
        *counts,
        heads.draw("point", *classes, filled=True, size=36, x=-8, y=below, tooltip=None),
    )


exists = 2 * made >= node
# The root stands in for a node that the tree lacks, as it fades no point and has no path above it.
selected = np.where(exists.values, node.array, 0)
newest = at_nodes(of_nodes("parent"), 2 * made.values)
marked = grid.column(np.where(made.values > 0, newest, -1), splits)
missing = exists.combine(np.where, 0, np.nan)
rank, after, dots, triangles = (
    grid.column(at_nodes(of_nodes(name), selected), splits, node)
    for name in ("rank", "rank_after", "dots", "triangles")
)
is_leaf = np.take_along_axis(of_nodes("leaf"), selected, axis=-1)
asked = np.select([~exists.values, is_leaf], ["not in the tree", "a leaf"], at_nodes(questions, selected))

# A point's `number` is its leaf's, so that a click on the map selects that leaf.
homes = each(lambda growth, sample: growth.homes(sample.X))
number = grid.column(homes, splits, "point")
home_rank = grid.column(at_nodes(of_nodes("rank"), homes[..., -1, :]), "point")
points = Table(**model.points.columns, number=number, rank=home_rank, first=rank, after=after)
fade = alt.expr("datum.first <= datum.rank && datum.rank < datum.after ? 1 : 0.25")

trained, tested = ((100 * share).rounded(0.1) for share in (model.train, model.test))
SCORES = [
    Readout("status", model.fully_grown.combine(np.where, "fully grown", "growing"), label="The tree is"),
    Readout("leaves", made + 1),
    Readout("train-accuracy", trained, label="Training accuracy", unit="%", color=style.TRAIN),
    Readout("test-accuracy", tested, unit="%", color=style.TEST),
]
grower = Figure(
    plane.panel(
        leaf_map
        + outline(region(selected, exists, node))
        + cut_line(region(newest, made > 0), "newest split")
        + plane.points_layer(points, opacity=fade),
        "Dots and triangles on a square, which the tree has cut into rectangles. Each rectangle has the "
        "colour of the class that is commoner in it.",
        title="The map",
        height=350,
        pick={node: "number"},
    ),
    Panel(
        tree_diagram(newest=marked, selected=Column(node.values, node), selected_rank=rank),
        "The same tree as a diagram. Each fork is a question about one feature, and each leaf is one "
        "rectangle of the map.",
        title="The tree: yes goes left",
        key=[Key("newest split", style.NEW_TREE, "ring"), Key("selected", color.INK, "ring")],
        height=350,
        margin={"top": 16, "bottom": 48, "left": 16, "right": 6},
        pick={node: "number"},
    ),
    columns=[2, 3],
    controls=[data, min_leaf, splits, noise, node],
    thumbnails=plane.thumbnails(data),
    readouts=[
        *SCORES,
        Readout("question", grid.column(asked, splits, node), label="Selected node"),
        Readout("dots", dots + missing, label="Its dots", color=style.CLASSES[0]),
        Readout("triangles", triangles + missing, label="Its triangles", color=style.CLASSES[1]),
    ],
    buttons=[Button("Why the next split?", {c: c for c in (*grid.controls, splits)}, opens="search")],
    caption="One tree, drawn twice: each question cuts one rectangle of the map in two. Click a node or a "
    "point to select it: its region is outlined and the other points fade. The two rows under the tree count "
    "each leaf's [dots]{.cyan} and [triangles]{.red}.",
)

grown = SimpleNamespace(
    points=model.POINTS,
    test_points=model.TEST_POINTS,
    question=questions[grid.at()][0],
    first_accuracy=model.train.opening(splits=1),
    splits=made.opening(splits=MOST_SPLITS),
    spiral=made.opening(data="spiral", splits=MOST_SPLITS),
)
claim("the slider reaches every tree's last split", each(lambda g, _: len(g.tree.splits)) <= MOST_SPLITS)
claim("without a limit, a tree gets every point right", model.train.at(min_leaf=1, splits=MOST_SPLITS) >= 1)
claim("the spiral takes more splits than the moons", grown.spiral > grown.splits)
claim("the first question is about x₂", grown.question.startswith("x₂"))
