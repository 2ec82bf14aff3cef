"""The reader's points beside their loss surface, and what the prose says about each preset."""

from typing import Any

import altair as alt
import numpy as np

from builder import Challenge, Column, Editor, Figure, Panel, Script, Table, claim, color, x_axis, y_axis
from content._shared import style

from . import model
from .model import DOMAINS, PRESETS, data, intercept, slope

presets = Column([PRESETS[name] for name in data.values], data, "point", "axis", precision=0.01)
points = Table(x=presets.at(axis=0), y=presets.at(axis=1))
settings = {"domains": DOMAINS, "close": model.CLOSE}
script = Script("playground.js", {"points": points}, data=settings, controls=model.CONTROLS)
names = ("residuals", "best_line", "current_line", "contours", "bottom", "path")
residuals, best_line, current_line, contours, bottom, path = (script.table(n, precision=0.001) for n in names)
claim("the opening run is still descending", "on its way" in script.opening["readouts"]["remark"])

xy = x_axis("x", "x", DOMAINS["x"]), y_axis("y", "y", DOMAINS["y"], grid=True)
line: dict[str, Any] = {"style": "endless", "tooltip": None}
dotted: dict[str, Any] = {"strokeWidth": 3, "strokeDash": [1, 5], "strokeCap": "round"}
dot: dict[str, Any] = {"color": style.TRAIN, "stroke": color.PAPER, "strokeWidth": 1}
scatter = alt.layer(
    residuals.draw("rule", *xy, y2="fitted", color=style.TRAIN, strokeWidth=1.5),
    best_line.draw("line", *xy, label="best line", color=style.MODEL, strokeWidth=2.5, **line),
    current_line.draw("line", *xy, label="descent’s line", color=style.NEW_TREE, **dotted, **line),
    points.draw("circle", *xy, label="point and residual", size=90, **dot),
)

on_map = x_axis("slope", domain=DOMAINS["slope"]), y_axis("intercept", "", DOMAINS["intercept"], grid=False)
tips = [alt.Tooltip(f"{field}:Q", format=".3f") for field in ("slope", "intercept", "error")]
shade: dict[str, Any] = {"fill": style.MODEL, "fillOpacity": 0.025, "strokeOpacity": 0.25}
rings = contours.draw("line", *on_map, interpolate="cardinal-closed", stroke=style.MODEL, **shade, **line)
diamond: dict[str, Any] = {"shape": "diamond", "filled": True, "color": style.MODEL, "size": 170}
descent: dict[str, Any] = {"color": style.NEW_TREE, "tooltip": None}
start = path.draw("point", *on_map, label="start (drag it)", size=260, strokeWidth=2, **descent)
steps = path.draw("circle", *on_map, label="steps", color=style.NEW_TREE, clip=True)
surface = alt.layer(
    rings.encode(detail="radius:N", order="turn:Q"),
    bottom.draw("point", *on_map, label="best line", clip=True, tooltip=tips, **diamond),
    path.draw("line", *on_map, order="step", strokeWidth=1.5, **descent),
    steps.encode(size=alt.condition("datum.last", alt.value(110), alt.value(22)), tooltip=["step:Q", *tips]),
    start.transform_filter("datum.step == 0"),
)

playground = Figure(
    Panel(
        scatter,
        "Points that you can add, drag and erase, with the least-squares line, its residuals, and the line "
        "that gradient descent has reached.",
        title="Your points",
        height=380,
        aspect=1.42,
        editor=Editor(points, limit=100),
    ),
    Panel(
        surface,
        "A contour map of the error over slope and intercept. It is a bowl with the best line at the bottom, "
        "and gradient descent zigzags down into it.",
        title="The error of every line",
        height=380,
        aspect=1.42,
        drag={slope: "x", intercept: "y"},
    ),
    controls=model.CONTROLS,
    readouts=[
        script.readout("line", label="Best line", color=style.MODEL),
        script.readout("r2", 0.001, label="R²"),
        script.readout("least", 0.001, label="Least error", color=style.MODEL),
        script.readout("error", 0.001, label="Descent’s error", color=style.NEW_TREE),
        script.readout("limit", 0.001, label="Step size limit"),
        script.readout("remark", label="", sentence=True),
    ],
    script=script,
    caption="Each line in the first chart is one place on the map. A ring joins lines of equal error, "
    "and the error falls towards the middle.",
)

count, best = len(model.SAMPLE), model.best_line(model.SAMPLE)
shown_limit = script.opening["readouts"]["limit"]
slopes = {name: model.best_line(points)[0] for name, points in PRESETS.items()}
explained = {name: model.r_squared(points) for name, points in PRESETS.items()}
claim("the outlier flattens the line", 0 < slopes["outlier"] < 0.7 * slopes["rising"])
claim("one point differs", np.any(PRESETS["outlier"] != PRESETS["rising"], axis=1).sum() == 1)
claim("a line explains almost none of the curve", explained["curve"] < 0.02)
without_lever = model.r_squared(PRESETS["lever"][:-1])
claim("the lone point makes most of its R²", explained["lever"] > 0.8 and without_lever < 0.3)
lowered = np.vstack([PRESETS["lever"][:-1], [3.5, 0]])
claim("lowering the lone point tips the line", model.best_line(lowered)[0] < 0)
claim("no preset settles at step size 0.45", max(map(model.size_limit, PRESETS.values())) < 0.45)

tip = Challenge(
    playground,
    "Choose *Lone point* and make the best line slope downhill. Moving one point is enough.",
    "tipped",
    answer="Drag the point on the right down. It is far from the others along $x$, so it has a long lever, "
    "and the line follows it almost wherever it goes.",
)
tame = Challenge(
    playground,
    "Place five or more points so that descent arrives with a step size of 0.45 or more.",
    "tamed",
    answer="Clear the chart and keep the points between $x = -1$ and $x = 1$, on both sides of zero. The "
    "valley becomes a rounder bowl and the limit rises. This is why features are centred and scaled before "
    "descent.",
)
