"""Two classes on the square [−1, 1]² of `boosting.datasets`: axes, maps, points, and a data set picker."""

from collections.abc import Iterable
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from boosting import datasets
from boosting.arrays import Floats
from builder import Chart, Choice, Column, Control, Key, Panel, Raster, Table, color

from . import style

PIXELS = 48
"""Cells along each side of a map."""
PRECISION = 0.002
"""A rounding step for coordinates: under half a pixel."""
NAMES = {"blobs": "Blobs", "moons": "Moons", "circles": "Circles", "xor": "XOR", "spiral": "Spiral"}
KEYS = [Key("dots", style.CLASSES[0], "dot"), Key("triangles", style.CLASSES[1], "triangle")]
MARGIN = {"left": 42, "bottom": 42, "right": 8, "top": 8}
"""Equal both ways, so that a square panel has a square plot."""
# Vega's own triangle has half the area of its circle, which makes class 1 look the lesser.
_TRIANGLE = "M0,-1.5L1.35,0.9L-1.35,0.9Z"


def _channel(title: str, axis: bool, **look: Any) -> dict[str, Any]:
    return {
        "type": "quantitative",
        "title": title,
        "scale": {"domain": list(datasets.SQUARE), "nice": False},
        "axis": {"values": [-1, -0.5, 0, 0.5, 1], "format": "~g", "grid": False, **look} if axis else None,
    }


def x(field: str = "x1", *, axis: bool = True) -> alt.X:
    """The horizontal channel, x₁."""
    return alt.X(field, **_channel("x₁", axis))


def y(field: str = "x2", *, axis: bool = True) -> alt.Y:
    """The vertical channel, x₂."""
    return alt.Y(
        field, **_channel("x₂", axis, titleAngle=0, titleX=-22, titleAlign="right", titleBaseline="middle")
    )


def class_color(field: str = "label") -> alt.Color:
    """The colour of a field that holds 0 or 1."""
    scale = {"domain": [0, 1], "range": list(style.CLASSES)}
    return alt.Color(field, type="nominal", title="class", scale=scale, legend=None)


def class_shape(field: str = "label") -> alt.Shape:
    """A circle for 0 and a triangle for 1."""
    scale = {"domain": [0, 1], "range": ["circle", _TRIANGLE]}
    return alt.Shape(field, type="nominal", title="class", scale=scale, legend=None)


def pixels(size: int = PIXELS) -> Floats:
    """Where to evaluate a model for a map: (size², 2)."""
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
    flat = np.asarray(probability)
    size = round(flat.shape[-1] ** 0.5)
    pictures = flat.reshape(*flat.shape[:-1], size, size)
    return Raster(pictures, *axes, colors=style.CLASSES, levels=levels, opacity=opacity)


def map_table(picture: Raster) -> Table:
    """A picture with the square's edges, for a script that replaces it."""
    low, high = datasets.SQUARE
    return Table(picture=picture, left=low, right=high, bottom=low, top=high)


def map_layer(picture: Raster | Table, *, axis: bool = True) -> Chart:
    """A picture, or its `map_table`, filling the square inside a frame."""
    square = (picture if isinstance(picture, Table) else map_table(picture)).chart()
    square = square.encode(x("left", axis=axis), y("bottom", axis=axis), x2="right:Q", y2="top:Q")
    image = square.mark_image(aspect=False, smooth=False).encode(url="picture:N")
    framed: Chart = image + square.mark_rect(filled=False, stroke=color.RULE, strokeWidth=1, tooltip=None)
    return framed


def points_table(X: ArrayLike, labels: ArrayLike, *axes: Control | str, **more: Any) -> Table:
    """The fields x1, x2 and label, for X of shape (*axes, point, 2). `more` adds columns, or `where`."""
    X = np.asarray(X)
    return Table(
        x1=Column(X[..., 0], *axes, "point", precision=PRECISION),
        x2=Column(X[..., 1], *axes, "point", precision=PRECISION),
        label=Column(np.broadcast_to(labels, X.shape[:-1]), *axes, "point"),
        **more,
    )


def points_layer(table: Table, *, axis: bool = True, **mark: Any) -> alt.Chart:
    """The points of a table with x1, x2 and label. `mark` overrides the mark's properties."""
    look: dict[str, Any] = {
        "filled": True,
        "size": 42,
        "opacity": 1,
        "stroke": color.PAPER,
        "strokeWidth": 0.5,
    }
    layer: alt.Chart = table.chart().mark_point(**look | mark)
    return layer.encode(x(axis=axis), y(axis=axis), class_color(), class_shape())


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
    table = points_table(sample.X, sample.y, choice)
    return {choice: points_layer(table, axis=False, size=16, strokeWidth=0)}
