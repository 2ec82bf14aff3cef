"""Why "least squares": the squared residuals, drawn as squares."""

import altair as alt
import numpy as np

from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import style

from . import model
from .playground import DOMAINS, on_axes, sample

slope = Slider("slope", np.arange(-10, 41) / 20, default=0.2)

x, y = sample.T
lines = np.column_stack([slope.array, y.mean() - slope.array * x.mean()])
errors = model.error(sample, lines)
claim(
    "the best line passes through the centre",
    np.isclose(np.polyval(model.best_line(sample), x.mean()), y.mean()),
)
best_slope = slope.values[errors.argmin()]
claim("the error has its bottom within the slider's reach", 0 < errors.argmin() < len(slope) - 1)

misses = Table(
    x=Column(x, "point"),
    y=Column(y, "point"),
    fitted=Column(lines @ model.design(sample).T, slope, "point", precision=0.005),
)
line = Table(x=DOMAINS["x"], y=Column(lines @ np.vander(DOMAINS["x"], 2).T, slope, "row", precision=0.005))
parabola = Table(slope=slope.values, error=Column(errors, "row", precision=0.001))

# A side is as many pixels wide as it is tall, whatever the chart's shape, and lies away from the line.
side = f"(datum.fitted - datum.y) * height / width * {np.ptp(DOMAINS['x']) / np.ptp(DOMAINS['y'])}"
tiles = alt.layer(
    on_axes(misses)
    .transform_calculate(edge=f"datum.x + {side} * (slope < 0 ? -1 : 1)")
    .mark_rect(
        color=style.TRAIN, fillOpacity=0.14, stroke=style.TRAIN, strokeWidth=0.7, clip=True, tooltip=None
    )
    .encode(x2="edge:Q", y2="fitted:Q"),
    on_axes(line).mark_line(color=style.MODEL, strokeWidth=2.5, clip=True, tooltip=None),
    on_axes(misses).mark_circle(color=style.TRAIN, size=55, opacity=1, stroke=color.PAPER, strokeWidth=1),
)
curve = parabola.chart().encode(
    alt.X("slope:Q").scale(nice=False), alt.Y("error:Q", title="mean squared error").scale(domain=[0, 5])
)

squares = Figure(
    Panel(
        tiles,
        "A line through the centre of the points, with a square built on each residual.",
        title="A square on each residual",
        key=[Key("line", style.MODEL), Key("squared residual", style.TRAIN, "area")],
        height=320,
        aspect=1.4,
    ),
    Panel(
        curve.mark_line(color=style.TRAIN)
        + curve.mark_circle(color=style.MODEL, size=130, opacity=1).transform_filter("datum.slope == slope"),
        "The mean squared error against the slope is a parabola with one lowest point.",
        title="Their average area",
        key=[Key("any slope", style.TRAIN), Key("this slope", style.MODEL, "dot")],
        height=320,
        aspect=1.7,
        drag={slope: "x"},
    ),
    controls=[slope],
    columns=[5, 6],
    readouts=[Readout("error", Column(errors, slope, precision=0.001), label="Mean squared error")],
    caption="The line pivots on the centre of the points. Turn it until the squares are as small as they "
    "get.",
)
