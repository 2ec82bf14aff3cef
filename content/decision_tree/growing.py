"""The builder: the map and the diagram of one tree, growing together."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Button, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import plane, style

from . import diagram, partition, runs
from .runs import at_nodes, data, each, grid, made, min_leaf, noise, of_nodes, splits

node = Slider("node", range(2 * runs.MOST_SPLITS + 1), label="Node")

exists = node.array <= 2 * made[..., None]
# The root stands in for a node that the tree lacks, as it fades no point and has no path above it.
selected = np.where(exists, node.array, 0)
rank = of_nodes("rank")
homes = each(lambda growth, sample: growth.homes(sample.X))
selected_rank = grid.column(at_nodes(rank, selected), splits, node)

# A point's `number` is its leaf's, so that a click on the map selects that leaf.
points = plane.points_table(
    runs.samples.X,
    runs.samples.y,
    data,
    noise,
    number=grid.column(homes, splits, "point"),
    rank=grid.column(at_nodes(rank, homes[..., -1, :]), "point"),
    first=selected_rank,
    after=grid.column(at_nodes(of_nodes("rank_after"), selected), splits, node),
)
inside = "datum.first <= datum.rank && datum.rank < datum.after"
newest = partition.cuts(at_nodes(of_nodes("parent"), 2 * made), made > 0)
selection = Table(where=grid.column(exists, splits, node), **partition.edges_of(selected, splits, node))

is_leaf = np.take_along_axis(runs.leaf, selected, axis=-1)
asked = np.select([~exists, is_leaf], ["not in the tree", "a leaf"], at_nodes(runs.questions, selected))

grower = Figure(
    plane.panel(
        partition.leaves_layer()
        + partition.outline(selection)
        + partition.cut_layer(newest)
        + plane.points_layer(points, opacity=alt.expr(f"{inside} ? 1 : 0.25")),
        "Dots and triangles on a square, which the tree has cut into rectangles. Each rectangle has the "
        "colour of the class that is commoner in it.",
        title="The map",
        key=[*plane.KEYS, Key("newest split", style.NEW_TREE, "dashed")],
        height=350,
        pick={node: "number"},
    ),
    Panel(
        diagram.tree_diagram(Column(node.values, node), selected_rank),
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
        *runs.SCORES,
        Readout("question", grid.column(asked, splits, node), label="Selected node"),
        *(
            Readout(
                name,
                grid.column(np.where(exists, at_nodes(count, selected), np.nan), splits, node),
                label=f"Its {name}",
                color=hue,
            )
            for name, count, hue in zip(
                ("dots", "triangles"), (runs.dots, runs.triangles), style.CLASSES, strict=True
            )
        ),
    ],
    buttons=[Button("Why the next split?", {c: c for c in (*grid.controls, splits)}, opens="search")],
    caption="One tree, drawn twice: each question cuts one rectangle of the map in two. "
    "Click a node or a point to select it: its region is outlined and the "
    "other points fade. The two rows under the tree count each leaf's [dots]{.cyan} and "
    "[triangles]{.red}.",
)

root = (*grid.at(), 0)
grown = SimpleNamespace(
    points=runs.POINTS,
    test_points=runs.TEST_POINTS,
    question=runs.questions[root],
    first_accuracy=runs.train[grid.at()][1],
    splits=made[grid.at()][-1],
    spiral=made[grid.at(data="spiral")][-1],
)
claim("the slider reaches every tree's last split", each(lambda g, _: len(g.tree.splits)) <= runs.MOST_SPLITS)
claim("without a limit, a tree ends with every point right", runs.train[:, :, 0, -1] == 1)
claim("the spiral takes more splits than the moons", grown.spiral > grown.splits)
claim("the first question is about x₂", of_nodes("feature")[root] == 1)
