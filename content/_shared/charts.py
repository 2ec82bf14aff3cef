"""Chart layers for error curves, and for curves fitted to noisy points on 0 ≤ x ≤ 1."""

from collections.abc import Sequence
from typing import Any, cast

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

import builder
from boosting.arrays import Floats
from builder import Table, color
from content._shared import style

ERRORS = ("training", "test")
"""The usual `labels` of `error_curves`."""
DOTTED = [2, 2]
DIAMOND: dict[str, Any] = {"shape": "diamond", "filled": True}


def shown(values: ArrayLike, precision: float) -> Floats:
    """Numbers as a column of this precision shows them. Challenges and written sums start from these."""
    scale = round(1 / precision)
    return np.asarray(np.rint(np.asarray(values) * scale) / scale)


def _spec(channel: alt.X | alt.Y) -> dict[str, Any]:
    return cast(dict[str, Any], channel.to_dict())


def named(y: alt.Y, title: str, field: str | None = None) -> alt.Y:
    """A channel on the axis of `y`, with a title of its own for tooltips and exports."""
    spec = _spec(y)
    axis = {"title": spec.get("title", spec["field"]), **spec.get("axis", {})}
    spec.update(field=field or spec["field"], title=title, axis=axis)
    return alt.Y(**spec)


def x_axis(field: str = "x") -> alt.X:
    return builder.x_axis(field, "x", [0, 1], values=[0, 0.25, 0.5, 0.75, 1], format=".4~r")


def y_axis(field: str = "y", title: str = "y", limit: float = 2) -> alt.Y:
    return builder.y_axis(field, title, [-limit, limit], format=".4~r")


def stage_axis(field: str = "m", last: int = 200) -> alt.X:
    """A logarithmic axis, as most of what happens does so in the first stages."""
    ticks = [tick for tick in (0, 2, 5, 10, 20, 50, 200, 500) if tick <= last]
    return builder.x_axis(field, "stage", [0, last], scale="symlog", values=ticks)


def even_stage_axis(last: int) -> alt.X:
    return builder.x_axis("m", "stage", [0, last])


def dashes(field: str, *, solid: str | int, dotted: str | int) -> alt.StrokeDash:
    """Tells two lines apart without colour, by their values of a field."""
    return alt.StrokeDash(f"{field}:N", legend=None).scale(domain=[solid, dotted], range=[[1, 0], DOTTED])


def points(table: Table, y: alt.Y, label: str = "") -> alt.Chart:
    return table.draw("circle", x_axis(), y, label=label, size=30, color=style.TRAIN, opacity=0.85, clip=True)


def truth(table: Table, y: alt.Y, label: str = "") -> alt.Chart:
    return table.draw("line", x_axis(), y, label=label, **style.TRUTH_LINE, tooltip=None)


def staircase(table: Table, y: alt.Y, stroke: str = style.MODEL, label: str = "") -> alt.Chart:
    """Draws a table whose `x` comes from `step_edges`."""
    return table.draw("line", x_axis(), y, label=label, interpolate="step-after", color=stroke)


def step_edges(x: Floats) -> Floats:
    """Where trees fitted to sorted points can step: at 0, between neighbours, and at 1 to close the line."""
    end = np.ones((*x.shape[:-1], 1))
    return np.concatenate([0 * end, (x[..., :-1] + x[..., 1:]) / 2, end], axis=-1)


def step_heights(at_points: Floats) -> Floats:
    """Values at the points, as heights at their `step_edges`."""
    return np.concatenate([at_points, at_points[..., -1:]], axis=-1)


def error_curves(
    table: Table,
    x: alt.X,
    y: alt.Y,
    tooltip: Sequence[str] = ("train", "test"),
    labels: Sequence[str] = ("", ""),
) -> alt.LayerChart:
    """The fields `train` and `test`, drawn on the scale and axis of `y`."""
    measure = _spec(y).get("title") or "error"
    titles = {f: f"{'training' if f == 'train' else f} {measure}" for f in ("train", "test", *tooltip)}
    tips = [alt.Tooltip(f"{_spec(x)['field']}:Q", title=_spec(x).get("title", alt.Undefined))]
    tips += [alt.Tooltip(f"{field}:Q", title=titles[field]) for field in tooltip]
    train, test = ((field, titles[field]) for field in ("train", "test"))
    return alt.LayerChart(
        layer=[
            table.draw(
                "line", x, y, label=labels[0], color=style.TRAIN, strokeDash=DOTTED, y=train, tooltip=tips
            ),
            table.draw("line", x, y, label=labels[1], color=style.TEST, y=test, tooltip=tips),
        ]
    )


def marker(control: str) -> alt.Chart:
    """An upright rule at a control's value."""
    at = alt.XDatum(alt.ExprRef(control), type="quantitative")
    return Table(one=1).draw("rule", x=at, color=color.INK, opacity=0.55)


def minimum(table: Table, x: alt.X, y: alt.Y, label: str = "") -> alt.Chart:
    """A ring at the lowest point of a test curve."""
    return table.draw("point", x, y, label=label, color=style.TEST, fill=color.PAPER, size=55, strokeWidth=2)
