"""Two classes on the square [−1, 1]² of `boosting.datasets`: axes, maps, points, and a data set picker."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from boosting import datasets
from boosting.arrays import Floats
from builder import Chart, Choice, Column, Control, Key, Panel, Raster, Table, color, x_axis, y_axis

from . import style

PRECISION = 0.002
"""A rounding step for coordinates: under half a pixel."""
NAMES = {"blobs": "Blobs", "moons": "Moons", "circles": "Circles", "xor": "XOR", "spiral": "Spiral"}
KEYS = [Key("dots", style.CLASSES[0], "dot"), Key("triangles", style.CLASSES[1], "triangle")]
MARGIN = {"left": 42, "bottom": 42, "right": 8, "top": 8}
"""Equal both ways, so that a square panel has a square plot."""
WHOLE: dict[str, Any] = dict(zip(("left", "right", "bottom", "top"), 2 * datasets.SQUARE, strict=True))
FRAME: dict[str, Any] = {"filled": False, "stroke": color.RULE, "strokeWidth": 1, "style": "backdrop"}
_TICKS: dict[str, Any] = {"values": [-1, -0.5, 0, 0.5, 1], "format": "~g", "grid": False}
_UPRIGHT: dict[str, Any] = {"titleAngle": 0, "titleX": -22, "titleAlign": "right", "titleBaseline": "middle"}
# Vega's own triangle has half the area of its circle, which makes class 1 look the lesser.
_SHAPES = ["circle", "M0,-1.5L1.35,0.9L-1.35,0.9Z"]


def x(field: str = "x1", *, axis: bool = True) -> alt.X:
    return x_axis(field, "x₁", datasets.SQUARE).axis(alt.Axis(**_TICKS) if axis else None)


def y(field: str = "x2", *, axis: bool = True) -> alt.Y:
    return y_axis(field, "x₂", datasets.SQUARE).axis(alt.Axis(**_TICKS, **_UPRIGHT) if axis else None)


def class_color(field: str = "label") -> alt.Color:
    """The colour of a field that holds 0 or 1."""
    return alt.Color(f"{field}:N", title="class", legend=None).scale(domain=[0, 1], range=style.CLASSES)


def class_shape(field: str = "label") -> alt.Shape:
    """A circle for 0 and a triangle for 1."""
    return alt.Shape(f"{field}:N", title="class", legend=None).scale(domain=[0, 1], range=_SHAPES)


def pixels(size: int = 48) -> Floats:
    """Where to evaluate a model for a map of `size` cells a side: (size², 2)."""
    return datasets.square_grid(size)


def true_to_points(probability: Floats, X: Floats, at_points: Floats) -> Floats:
    """Maps (data, ..., pixel) on which no point of X (data, point, 2) lies on the colour it is not given.

    A cell shows the model at its centre, but a border can pass between that and a point. Such a cell takes
    the point's value from `at_points` (data, ..., point), or is blank if a border divides its points.
    """
    maps, size = probability.copy(), round(probability.shape[-1] ** 0.5)
    drawn = np.rint(X / PRECISION) * PRECISION
    homes = np.minimum((drawn + 1) * size / 2, size - 1).astype(int) @ [1, size]
    for pictures, cells, values in zip(maps, homes, at_points, strict=True):
        for cell in np.unique(cells):
            held, centre = values[..., cells == cell], pictures[..., cell]
            value = np.where(np.ptp(np.sign(held - 0.5), axis=-1) == 0, held.mean(axis=-1), 0.5)
            pictures[..., cell] = np.where(np.sign(centre - 0.5) == np.sign(value - 0.5), centre, value)
    return maps


def raster(probability: ArrayLike, *axes: Control | str, levels: int = 33, opacity: float = 0.45) -> Raster:
    """Pictures of the probability of class 1, given at `pixels()` along the last, unnamed axis."""
    *runs, cells = np.shape(probability)
    pictures = np.reshape(probability, (*runs, round(cells**0.5), -1))
    return Raster(pictures, *axes, colors=style.CLASSES, levels=levels, opacity=opacity)


def map_table(picture: Raster) -> Table:
    """A picture with the square's edges, for a script that replaces it."""
    return Table(picture=picture, **WHOLE)


def boxes(table: Table, *channels: Any, mark: Any = "rect", axis: bool = True, **options: Any) -> alt.Chart:
    """A rectangle, or another mark, from each row's left and bottom to its right and top."""
    corner = x("left", axis=axis), y("bottom", axis=axis)
    return table.draw(mark, *corner, *channels, x2="right", y2="top", tooltip=None, **options)


def map_layer(picture: Raster | Table, *, axis: bool = True) -> Chart:
    """A picture, or its `map_table`, filling the square inside a frame."""
    square = picture if isinstance(picture, Table) else map_table(picture)
    image = boxes(square, mark="image", axis=axis, url="picture", aspect=False, smooth=False)
    return alt.layer(image, boxes(square, axis=axis, **FRAME))


def points_table(X: ArrayLike, labels: ArrayLike, *axes: Control | str, **more: Any) -> Table:
    """The fields x1, x2 and label, for X of shape (*axes, point, 2). `more` adds columns, or `where`."""
    x1, x2 = (Column(each, *axes, "point", precision=PRECISION) for each in np.moveaxis(np.asarray(X), -1, 0))
    return Table(
        x1=x1, x2=x2, label=Column(np.broadcast_to(labels, np.shape(X)[:-1]), *axes, "point"), **more
    )


def points_layer(table: Table, *, axis: bool = True, **options: Any) -> alt.Chart:
    """The points of a table with x1, x2 and label. `options` are those of `Table.draw`."""
    look: dict[str, Any] = {"filled": True, "size": 42, "stroke": color.PAPER, "strokeWidth": 0.5}
    return table.draw("point", x(axis=axis), y(axis=axis), class_color(), class_shape(), **look | options)


def panel(chart: Chart, description: str, **options: Any) -> Panel:
    """A square panel with the classes' key. `options` are Panel's."""
    defaults: dict[str, Any] = {"key": KEYS, "height": 400, "aspect": 1, "margin": MARGIN}
    return Panel(chart, description, **defaults | options)


def data_choice(names: Iterable[str] = NAMES, default: str = "moons") -> Choice:
    """The control `data`, whose values are names for `datasets.classification`."""
    return Choice("data", {name: NAMES[name] for name in names}, default=default, label="Data")


def thumbnails(choice: Control) -> dict[Control, Chart]:
    """For a figure's `thumbnails=`: a small, clean sample of each pattern of a `data_choice`."""
    sample = datasets.classification(choice.array, noise=0, n=90, n_test=1)
    return {
        choice: points_layer(points_table(sample.X, sample.y, choice), axis=False, size=16, strokeWidth=0)
    }
