"""What the page's figures share."""

from typing import cast

import altair as alt

from builder import Key, Slider, Table
from content._shared import style

from .examples import VIEW
from .families import PRICE

price = Slider(
    "price", {p: f"{p}%" for p in range(0, 62, 2)}, default=round(100 * PRICE), label="Price of a parameter"
)
KEY = [Key("sketch", style.TRAIN), Key("equation", style.MODEL)]
AXES = {"x": alt.X("x:Q").scale(domain=VIEW["x"]), "y": alt.Y("y:Q").scale(domain=VIEW["y"])}


def ink(table: Table) -> alt.Chart:
    chart = table.chart().mark_line(
        color=style.TRAIN,
        strokeWidth=6,
        opacity=0.5,
        strokeCap="round",
        strokeJoin="round",
        clip=True,
        order=False,  # as drawn, not sorted by x
        tooltip=None,
    )
    return cast(alt.Chart, chart.encode(**AXES))


def line(table: Table) -> alt.Chart:
    chart = table.chart().mark_line(color=style.MODEL, strokeWidth=2, clip=True)
    return cast(alt.Chart, chart.encode(**AXES))
