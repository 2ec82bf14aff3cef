"""A tree drawn as nodes and branches. Labels appear where the panel's width leaves room for them."""

from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray

from builder import Chart, Column, Table, color
from content._shared import plane, style

from . import partition, runs
from .runs import at_nodes, each, grid, leaf, of_nodes, splits

LABEL_WIDTH, FEWEST_LEVELS = 66, 3
COUNT_ROWS = (24, 39)
"""How many pixels under the deepest leaves their dots and their triangles are counted."""
QUESTION = "(datum.feature ? 'x₂ ≤ ' : 'x₁ ≤ ') + format(datum.threshold, '.2f')"

grown, depth, parent = map(of_nodes, ("grown", "depth", "parent"))
place = each(lambda growth, _: growth.places())
levels = np.maximum((depth[..., None, :] * grown).max(axis=-1), FEWEST_LEVELS)


def elbow_room() -> NDArray[Any]:
    """The width that each node has to itself on its level, as a share of the diagram's."""
    # Laid end to end, with a gap between levels, a node's neighbours are next to it in sorted order.
    line = np.where(grown, place + 2 * depth[..., None, :], -2)
    order = line.argsort(axis=-1)
    gaps = np.diff(np.take_along_axis(line, order, axis=-1), prepend=-9, append=99)
    nearest = np.take_along_axis(np.minimum(gaps[..., :-1], gaps[..., 1:]), order.argsort(axis=-1), axis=-1)
    return np.asarray(np.minimum(nearest, 2 * np.minimum(place, 1 - place)) * grown)


def by_split(array: NDArray[Any], precision: float | None = None) -> Column:
    return grid.column(array, splits, "member", precision=precision)


def by_node(array: NDArray[Any], precision: float | None = None) -> Column:
    return grid.column(array, "member", precision=precision)


def tree_diagram(selected: Column, selected_rank: Column) -> Chart:
    """The tree, with the newest question in orange and a heavy path down to the selected node."""
    nodes = Table(
        where=by_split(grown),
        leaf=by_split(leaf),
        place=by_split(place, 0.001),
        parent_place=by_split(np.take_along_axis(place, parent[..., None, :], axis=-1) * grown, 0.001),
        room=by_split(elbow_room(), 0.005),
        leaves=grid.column(runs.made + 1, splits),
        levels=grid.column(levels, splits),
        newest=grid.column(np.where(runs.made > 0, at_nodes(parent, 2 * runs.made), -1), splits),
        number=Column(np.arange(depth.shape[-1]), "member"),
        label=partition.label,
        threshold=by_node(of_nodes("threshold"), 0.01),
        selected=selected,
        selected_rank=selected_rank,
        **{
            name: by_node(of_nodes(name))
            for name in ("depth", "feature", "dots", "triangles", "rank", "rank_after")
        },
    )
    base = (
        nodes.chart()
        .transform_calculate(
            level="datum.depth / datum.levels",
            parent_level="max(0, datum.depth - 1) / datum.levels",
            pixels="datum.room * width",
            question=f"datum.leaf ? 'none' : {QUESTION}",
        )
        .encode(
            x=alt.X("place:Q", axis=None).scale(domain=[0, 1]),
            y=alt.Y("level:Q", axis=None).scale(domain=[1, 0]),
        )
    )
    details: list[Any] = [alt.Tooltip("number:Q", title="node"), "question:N", "dots:Q", "triangles:Q"]
    marks = base.encode(tooltip=details)
    on_path = "datum.rank <= datum.selected_rank && datum.selected_rank < datum.rank_after"
    labelled = f"!datum.leaf && datum.pixels > {LABEL_WIDTH + 6}"
    chosen = "datum.number == datum.selected"
    edge: dict[str, Any] = {
        "stroke": alt.expr(f"datum.number == datum.newest ? '{style.NEW_TREE}' : '{color.GREY}'"),
        "strokeWidth": alt.expr("datum.number == datum.newest ? 2.5 : 1"),
        "fill": color.PAPER,
    }
    branches = base.mark_rule(
        color=alt.expr(f"{on_path} ? '{color.INK}' : '{color.GREY}'"),
        strokeWidth=alt.expr(f"{on_path} ? 3 : 1"),
    ).encode(x2="parent_place:Q", y2="parent_level:Q")
    ring = base.transform_filter(chosen).mark_rect(
        width=alt.expr(f"{labelled} ? {LABEL_WIDTH + 7} : 25"),
        height=25,
        cornerRadius=12.5,
        fill=color.PAPER,
        stroke=color.INK,
        strokeWidth=2,
        tooltip=None,
    )
    forks = marks.transform_filter("!datum.leaf").mark_rect(
        width=alt.expr(f"{labelled} ? {LABEL_WIDTH} : 9"),
        height=alt.expr(f"{labelled} ? 18 : 9"),
        cornerRadius=9,
        **edge,
    )
    questions = base.transform_filter(labelled).mark_text(fontSize=11).encode(text="question:N")
    leaf_size = alt.expr("clamp(pow(0.75 * width / datum.leaves, 2), 36, 150)")
    leaves = (
        marks.transform_filter("datum.leaf")
        .mark_point(filled=True, opacity=1, size=leaf_size)
        .encode(plane.class_color(), plane.class_shape())
    )
    # The counts stand at the foot, where each leaf has a column to itself however deep the tree is.
    at_leaves = base.transform_filter("datum.leaf")
    leaders = at_leaves.mark_rule(color=color.RULE, strokeWidth=1, y2=alt.expr("height + 14"), tooltip=None)
    cramped = "width / datum.leaves < 15"
    counts = [
        at_leaves.mark_text(
            color=hue,
            fontSize=alt.expr(f"{cramped} ? 10 : 11"),
            angle=alt.expr(f"{cramped} ? 270 : 0"),
            baseline="middle",
        ).encode(y=alt.value(alt.expr(f"height + {drop}")), text=f"{name}:Q")
        for name, hue, drop in zip(("dots", "triangles"), style.CLASSES, COUNT_ROWS, strict=True)
    ]
    heads = (
        Table(label=[0, 1], drop=COUNT_ROWS)
        .chart()
        .mark_point(filled=True, opacity=1, size=36, x=-8, y=alt.expr("height + datum.drop"), tooltip=None)
    )
    row_heads = heads.encode(plane.class_color(), plane.class_shape())
    return alt.layer(leaders, branches, ring, forks, questions, leaves, *counts, row_heads)
