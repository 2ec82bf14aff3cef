"""The calls that `grow` makes for one tree."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from builder import Column, Figure, Panel, Sheet, Slider, Table, claim, color, x_axis, y_axis
from content._shared import style

from .model import booster, small

EDGES = 0.2, 9.2


def calls(tree: Any, box: np.ndarray, depth: int) -> list[dict[str, Any]]:
    """One row for each call, in the order in which they begin. `box` has each column's low and high end."""
    inside = ((box[:, 0] < small.X) & (box[:, 1] >= small.X)).all(axis=1)
    row = {"depth": depth, "rows": inside.sum(), "inside": inside, "box": box}
    if not isinstance(tree, tuple):
        return [row | {"does": f"returns {tree:g}".replace("-", "−"), "cut": np.full((2, 2), np.nan)}]
    column, threshold, left, right = tree
    cut, low, high = box.copy(), box.copy(), box.copy()
    cut[column] = low[column, 1] = high[column, 0] = threshold
    row |= {"does": f"cuts column {column} at {threshold:g}", "cut": cut}
    return [row, *calls(left, low, depth - 1), *calls(right, high, depth - 1)]


_tree = booster.grow(small.X, small.r, 2, 1)
_calls = calls(_tree, np.array([EDGES, EDGES]), 2)
_of = {name: np.array([each[name] for each in _calls]) for name in _calls[0]}
call = Slider("call", range(1, len(_calls) + 1), play=True)
_number, _current = Column(call.values, "row"), Column(call.values, call)


def _corners(name: str, axis: Any) -> dict[str, Column]:
    ends = _of[name].reshape(-1, 4).T
    return {field: Column(end, axis) for field, end in zip(("x", "x2", "y", "y2"), ends, strict=True)}


_x, _y = (
    axis(field, f"column {index}", EDGES, values=range(1, 9), format="d", grid=False)
    for index, (axis, field) in enumerate([(x_axis, "x"), (y_axis, "y")])
)
_is_made = (_number <= _current) & Column(np.isfinite(_of["cut"][:, 0, 0]), "row")
_cuts, _box = Table(where=_is_made, **_corners("cut", "row")), Table(**_corners("box", call))
_points = Table(x=small.X[:, 0], y=small.X[:, 1], residual=small.r, inside=Column(_of["inside"], call, "row"))
_span: dict[str, Any] = {"x2": "x2", "y2": "y2", "tooltip": None}
_ink = alt.expr(f"datum.inside ? {style.TRAIN!r} : {color.GREY!r}")
_log = Table(number=_number, now=_number.equals(_current), **{n: _of[n] for n in ("depth", "rows", "does")})

figure = Figure(
    Panel(
        _box.draw("rect", _x, _y, label="this call’s rows", color=style.NEW_TREE, opacity=0.14, **_span)
        + _cuts.draw("rule", _x, _y, label="cuts so far", color=style.NEW_TREE, strokeWidth=2, **_span)
        + _points.draw("circle", _x, _y, size=60, color=_ink)
        + _points.draw("text", _x, _y, text=alt.Text("residual:Q", format="d"), dy=-11, color=color.INK),
        "The eight rows, by their two columns. Each call works in a rectangle made by earlier cuts.",
        height=290,
        phone_height=215,
    ),
    Sheet(
        _log,
        {"number": "Call", "depth": "`depth`", "rows": "Rows", "does": "What it does"},
        highlight="now",
    ),
    controls=[call],
    caption="The calls of `grow`, in the order in which they begin. Each point is labelled with its "
    "residual. A call with a `depth` of 0 returns the mean of those in its rectangle.",
)

found = SimpleNamespace(calls=len(_calls), start=small.y.mean(), first=booster.ask(_tree, small.X)[0])
claim("calls 3 and 4 are the left leaves, and call 5 begins the right", _of["depth"] == [2, 1, 0, 0, 1, 0, 0])
_fitted = booster.predict(booster.fit(small.X, small.y, 30, 0.5, 2), small.X)
claim("by stage 30 every row has reached its y, to two decimals", _fitted.round(2) == small.y)
