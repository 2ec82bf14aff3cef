"""The playground: the reader's points beside their loss surface. playground.js redraws all but the points."""

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Choice, Column, Editor, Figure, Key, Panel, Readout, Script, Slider, Table, claim, color
from content._shared import signs, style

from . import model

DOMAINS = {"x": [-2, 4], "y": [-2, 6], "slope": [-3, 3], "intercept": [-3, 5]}
RADII = np.arange(1, 13) * 0.75
ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
DOTTED = [1, 5]
REMARKS = {
    "empty": "There are no points. Press the first chart to add some.",
    "single": "Any line through one point fits it exactly. The flat one is shown.",
    "stacked": "The points share one x, so every slope fits equally well. The flat line is shown.",
    "outside": "The best line lies beyond the edge of the map, and descent heads for it.",
    "descending": "Descent is still on its way down.",
    "arrived": "Descent has arrived: its line is as good as the best one.",
    "bouncing": "The step size is exactly at the limit, so descent bounces for ever.",
    "diverging": "The step size is over the limit, so descent diverges. Make it smaller.",
}

data = Choice("data", {"rising": "Rising", "outlier": "Outlier", "lever": "Lone point", "curve": "Curve"})
step = Slider("step", range(61), default=4, play=True)
size = Slider("size", np.arange(1, 51) / 100, default=0.21, label="Step size")
slope = Slider("slope", np.arange(-30, 31) / 10, default=-2.5, label="Start slope")
intercept = Slider("intercept", np.arange(-15, 26) / 5, default=3.8, label="Start intercept")

presets = np.array([model.PRESETS[name] for name in data.values])
sample = presets[data.opening]
start = [slope.default, intercept.default]
best = model.best_line(sample)
least = float(model.error(sample, best))
limit = model.size_limit(sample)
shown_limit = np.floor(1000 * limit) / 1000
walk = model.descend(sample, start, size.default, step.default)
walk_error = model.error(sample, walk)
claim(
    "the opening run is still descending",
    size.default < limit and not model.has_arrived(walk_error[-1], least),
)


def _fine(values: Floats, *axes: str) -> Column:
    return Column(values, *axes, precision=0.001)


def _line(line: Floats) -> Table:
    return Table(x=DOMAINS["x"], y=_fine(np.vander(DOMAINS["x"], 2) @ line, "row"))


x, y = sample.T
tilt = np.outer(RADII, np.cos(ANGLES)) / x.std()
points = Table(
    x=Column(presets[..., 0], data, "point", precision=0.01),
    y=Column(presets[..., 1], data, "point", precision=0.01),
)
tables = {
    "points": points,
    "best_line": _line(best),
    "current_line": _line(walk[-1]),
    "residuals": Table(x=x, y=y, fitted=_fine(np.polyval(best, x), "row")),
    "bottom": Table(slope=best[0], intercept=best[1], error=least),
    "contours": Table(
        radius=Column(RADII, "ring"),
        turn=Column(range(len(ANGLES)), "turn"),
        slope=_fine(best[0] + tilt, "ring", "turn"),
        intercept=_fine(best[1] - tilt * x.mean() + np.outer(RADII, np.sin(ANGLES)), "ring", "turn"),
    ),
    "path": Table(
        step=range(len(walk)),
        slope=walk[:, 0],
        intercept=walk[:, 1],
        error=walk_error,
        last=np.arange(len(walk)) == step.default,
    ),
}


def on_axes(table: Table, across: str = "x", up: str = "y") -> alt.Chart:
    """A chart of two fields, each on its fixed scale."""
    return table.chart().encode(
        alt.X(f"{across}:Q", title=across).scale(domain=DOMAINS[across], nice=False),
        alt.Y(f"{up}:Q", title=up).scale(domain=DOMAINS[up], nice=False).axis(grid=across == "x"),
    )


def _on_surface(name: str) -> alt.Chart:
    return on_axes(tables[name], "slope", "intercept")


scatter = alt.layer(
    on_axes(tables["residuals"])
    .mark_rule(color=style.TRAIN, strokeWidth=1.5, clip=True)
    .encode(y2="fitted:Q"),
    on_axes(tables["best_line"]).mark_line(color=style.MODEL, strokeWidth=2.5, clip=True, tooltip=None),
    on_axes(tables["current_line"]).mark_line(
        color=style.NEW_TREE, strokeWidth=3, strokeDash=DOTTED, strokeCap="round", clip=True, tooltip=None
    ),
    on_axes(points).mark_circle(color=style.TRAIN, size=90, opacity=1, stroke=color.PAPER, strokeWidth=1),
)
values = [alt.Tooltip(f"{field}:Q", format=".3f") for field in ("slope", "intercept", "error")]
trail = _on_surface("path").encode(order="step:Q")
surface = alt.layer(
    _on_surface("contours")
    .mark_line(interpolate="cardinal-closed", fill=style.MODEL, fillOpacity=0.025, clip=True, tooltip=None)
    .encode(detail="radius:N", order="turn:Q", stroke=alt.value(style.MODEL))
    .encode(strokeOpacity=alt.value(0.25)),
    _on_surface("bottom")
    .mark_point(shape="diamond", filled=True, color=style.MODEL, size=170, opacity=1, clip=True)
    .encode(tooltip=values),
    trail.mark_line(color=style.NEW_TREE, strokeWidth=1.5, clip=True, tooltip=None),
    _on_surface("path")
    .mark_circle(color=style.NEW_TREE, opacity=1, clip=True)
    .encode(size=alt.condition("datum.last", alt.value(110), alt.value(22)), tooltip=["step:Q", *values]),
    _on_surface("path")
    .mark_point(color=style.NEW_TREE, size=260, strokeWidth=2, opacity=1, tooltip=None)
    .transform_filter("datum.step == 0"),
)

playground = Figure(
    Panel(
        scatter,
        "Points that you can add, drag and erase, with the least-squares line, its residuals, and the line "
        "that gradient descent has reached.",
        title="Your points",
        key=[
            Key("best line", style.MODEL),
            Key("point and residual", style.TRAIN, "dot"),
            Key("descent’s line", style.NEW_TREE, "dotted"),
        ],
        height=380,
        aspect=1.42,
        editor=Editor(points, limit=100),
    ),
    Panel(
        surface,
        "A contour map of the error over slope and intercept. It is a bowl with the best line at the bottom, "
        "and gradient descent zigzags down into it.",
        title="The error of every line",
        key=[
            Key("best line", style.MODEL, "diamond"),
            Key("start (drag it)", style.NEW_TREE, "ring"),
            Key("steps", style.NEW_TREE, "dot"),
        ],
        height=380,
        aspect=1.42,
        drag={slope: "x", intercept: "y"},
    ),
    controls=[data, step, size, slope, intercept],
    readouts=[
        Readout("line", f"ŷ = {signs.weighted_sum(best, ['x', ''])}", label="Best line", color=style.MODEL),
        Readout("r2", Column(model.r_squared(sample), precision=0.001), label="R²"),
        Readout("least", Column(least, precision=0.001), label="Least error", color=style.MODEL),
        Readout(
            "error", Column(walk_error[-1], precision=0.001), label="Descent’s error", color=style.NEW_TREE
        ),
        Readout("limit", Column(shown_limit, precision=0.001), label="Step size limit"),
        Readout("remark", REMARKS["descending"], label="", sentence=True),
    ],
    script=Script(
        "playground.js",
        tables,
        data={"domains": DOMAINS, "radii": RADII, "angles": ANGLES, "close": model.CLOSE, "remarks": REMARKS},
    ),
    caption="Each line in the first chart is one place on the map. A ring joins lines of equal error, "
    "and the error falls towards the middle.",
)
