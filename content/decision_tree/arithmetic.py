"""A split's gain, worked out in a table or drawn beside its rivals."""

from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray

from builder import Chart, Column, Grid, Key, Sheet, Slider, Table, color
from content._shared import style

from .model import impurity

WINNER_KEY = Key("winner", style.NEW_TREE, "ring")


def gain(dots: NDArray[Any], triangles: NDArray[Any]) -> NDArray[Any]:
    """From the counts of a node, its yes side and its no side along the last axis.

    It subtracts the impurities as the table shows them, so that the table adds up.
    """
    return np.asarray(impurity(dots, triangles).round(2) @ [1, -1, -1]).round(2)


def gain_layers(candidates: Table, winner: Table, across: alt.X, top: int, *channels: Any) -> Chart:
    """A curve of the candidates' `gain` with a ring on the winner, on an axis that is stretched near zero."""
    ticks = [tick for tick in (0, 1, 5, 10, 20, 40, 60) if tick <= top]
    up = alt.Y("gain:Q", title="gain").scale(type="sqrt", domain=[0, top]).axis(values=ticks)
    curve = candidates.chart().mark_line(color=color.INK, strokeWidth=1.6).encode(across, up, *channels)
    ring = winner.chart().mark_point(color=style.NEW_TREE, size=130, strokeWidth=2.5, opacity=1)
    return alt.layer(curve, ring.encode(across, up))


def working(dots: list[int], triangles: list[int]) -> list[str | None]:
    if not dots[0] + triangles[0]:
        return [None] * 4
    sums = [f"2×{a}×{b}/{a + b}" if a + b else "empty" for a, b in zip(dots, triangles, strict=True)]
    return [*sums, " − ".join(f"{part:.2f}" for part in impurity(dots, triangles).round(2))]


def gain_sheet(
    dots: NDArray[Any], triangles: NDArray[Any], grid: Grid, last: Slider, title: str, span: int = 1
) -> Sheet:
    """The counts are (*grid, last, 3), as for `gain`. A node without points gives a table of dashes."""
    blank = np.where((dots + triangles)[..., :1] > 0, 0, np.nan)
    pairs = zip(dots.reshape(-1, 3).tolist(), triangles.reshape(-1, 3).tolist(), strict=True)
    text = np.array([working(*pair) for pair in pairs], dtype=object).reshape(*dots.shape[:-1], 4)

    def column(groups: NDArray[Any], below: NDArray[Any], precision: float) -> Column:
        return grid.column(np.concatenate([groups, below], axis=-1) + blank, last, "row", precision=precision)

    table = Table(
        group=["Before", "Yes", "No", "Gain"],
        dots=column(dots, blank * np.nan, 1),
        triangles=column(triangles, blank * np.nan, 1),
        working=grid.column(text, last, "row"),
        impurity=column(impurity(dots, triangles), gain(dots, triangles)[..., None], 0.01),
        total=[False, False, False, True],
    )
    return Sheet(
        table,
        {"group": "Group", "dots": "$a$ ●", "triangles": "$b$ ▲", "working": "$2ab/n$", "impurity": "$I$"},
        title=title,
        span=span,
        colors=dict(zip(("dots", "triangles"), style.CLASSES, strict=True)),
        highlight="total",
    )
