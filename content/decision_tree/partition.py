"""A tree's regions, drawn on the square."""

from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray

from boosting import datasets
from builder import Chart, Column, Control, Table, color
from content._shared import plane, style

from .runs import at_nodes, grid, leaf, of_nodes, splits

_lower, _upper = (np.clip(of_nodes(corner), *datasets.SQUARE) for corner in ("lower", "upper"))
EDGES = {"left": _lower[..., 0], "right": _upper[..., 0], "bottom": _lower[..., 1], "top": _upper[..., 1]}
label = grid.column(of_nodes("label"), "member")
regions = Table(
    where=grid.column(leaf, splits, "member"),
    label=label,
    **{side: grid.column(edge, "member", precision=plane.PRECISION) for side, edge in EDGES.items()},
)


def edges_of(nodes: NDArray[Any], *axes: Control) -> dict[str, Column]:
    """The four edges of the given nodes' regions."""
    return {
        side: grid.column(at_nodes(edge, nodes), *axes, precision=plane.PRECISION)
        for side, edge in EDGES.items()
    }


def cuts(nodes: NDArray[Any], shown: NDArray[Any]) -> Table:
    """One node for each number of splits: its region and its question."""
    return Table(
        where=grid.column(shown, splits),
        feature=grid.column(at_nodes(of_nodes("feature"), nodes), splits),
        threshold=grid.column(at_nodes(of_nodes("threshold"), nodes), splits, precision=plane.PRECISION),
        **edges_of(nodes, splits),
    )


def boxes(table: Table, **mark: Any) -> alt.Chart:
    """A rectangle for each row's left, right, bottom and top."""
    layer: alt.Chart = table.chart().mark_rect(tooltip=None, **mark)
    return layer.encode(plane.x("left"), plane.y("bottom"), x2="right:Q", y2="top:Q")


def leaves_layer() -> Chart:
    """Each leaf's region in the colour of the class that it predicts."""
    outlined = boxes(regions, fillOpacity=0.17, stroke=color.GREY, strokeWidth=0.7)
    return outlined.encode(plane.class_color())


def outline(table: Table) -> alt.Chart:
    return boxes(table, filled=False, stroke=color.INK, strokeWidth=2)


def cut_layer(table: Table) -> alt.Chart:
    """A dashed line across a region, at the row's `threshold` on its `feature`."""
    ends = {
        side: f"datum.feature == {feature} ? datum.threshold : datum.{side}"
        for side, feature in (("left", 0), ("right", 0), ("bottom", 1), ("top", 1))
    }
    line: alt.Chart = table.chart().mark_rule(color=style.NEW_TREE, strokeWidth=2.5, strokeDash=[7, 4])
    return line.transform_calculate(**ends).encode(
        plane.x("left"), plane.y("bottom"), x2="right:Q", y2="top:Q"
    )
