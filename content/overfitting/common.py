"""The controls, axes and layers that the figures share."""

import altair as alt
import numpy as np
from numpy.typing import NDArray

from boosting import datasets
from boosting.arrays import Floats
from builder import Chart, Choice, Column, Control, Key, Slider, Table
from content._shared import charts, style

from .model import TERMS

degree = Slider("degree", range(TERMS), default=11, play=True)
noise = Slider("noise", np.arange(6) / 10, default=0.3)
size = Choice("size", [20, 40, 80, 160], label="Training points")
ridge = Choice("ridge", {0: "none", 0.001: "0.001", 0.01: "0.01", 0.1: "0.1", 1: "1"}, label="Ridge penalty")
seed = Slider("seed", range(1, 6), default=2, label="Sample")

REACH = 2.5
UP = charts.y_axis(limit=REACH)
DEGREES = alt.X("step:Q", title="degree").scale(domain=[-0.5, TERMS - 0.5], nice=False)
DEGREES = DEGREES.axis(values=degree.values[::3], format="d")
FIT_KEYS = [Key("fit", style.MODEL), charts.TRUTH_KEY, charts.POINTS_KEY]
ERROR_KEYS = [*charts.ERROR_KEYS, Key("noise²", style.TRUTH, "dashed")]


def places(count: int) -> Floats:
    """Where to draw a polynomial: closest together at the ends, where it turns fastest."""
    return np.asarray((1 - np.cos(np.linspace(0, np.pi, count))) / 2).round(4)


def drawn(curves: Floats) -> Floats:
    """Curves cut off well outside the chart, so that a wild one leaves it at the right slope."""
    return np.clip(curves, -8 * REACH, 8 * REACH)


def curve_layer(x: Floats, y: Column, hue: str = style.MODEL) -> alt.Chart:
    """`y` has the row axis "place"."""
    table = Table(x=Column(x, "place", precision=0.0001), y=y)
    line: alt.Chart = table.chart().mark_line(color=hue, strokeWidth=2.5, clip=True, tooltip=None)
    return line.encode(charts.x_axis(), UP)


def sine_layer() -> alt.Chart:
    x = np.linspace(0, 1, 51)
    wave = Table(x=Column(x, "place", precision=0.01), y=Column(datasets.sine(x), "place", precision=0.002))
    return charts.truth(wave, UP)


def error_layers(
    errors: Column, control: Control, across: alt.X, ticks: list[float], floor: Column | float
) -> Chart:
    """Training and test error along a control, on a log scale. One off the scale is an arrow at its edge.

    `errors` has the row axes "kind" and "step".
    """
    low, high = ticks[0], ticks[-1]
    kinds = ["training", "test"]
    table = Table(step=Column(control.values, "step"), kind=Column(kinds, "kind"), error=errors)
    up = alt.Y("shown:Q", title="mean squared error").scale(type="log", domain=[low, high])
    up = up.axis(values=ticks, format="~g")
    base = (
        table.chart()
        .transform_calculate(shown=f"clamp(datum.error, {low}, {high})")
        .encode(
            across, up, alt.Color("kind:N", legend=None).scale(domain=kinds, range=[style.TRAIN, style.TEST])
        )
    )
    now = f"datum.step == {control.name}"
    off_scale = "datum.shown != datum.error"
    shape = f"datum.error > {high} ? 'triangle-up' : datum.error < {low} ? 'triangle-down' : 'circle'"
    dash = charts.dashes("kind", solid="test", dotted="training")
    details = [alt.Tooltip("step:Q", title=control.name), alt.Tooltip("error:Q", format=".3~g"), "kind:N"]
    noise_floor = Table(shown=floor).chart().transform_filter(f"datum.shown >= {low}")
    on_log_scale = base.transform_calculate(shown="max(datum.error, 1e-9)")
    # A long run of dots would only thicken the line.
    dotted = base.transform_filter(now) if len(control) > TERMS else base
    return alt.layer(
        noise_floor.mark_rule(color=style.TRUTH, strokeDash=style.DASHED).encode(up),
        on_log_scale.mark_line(tooltip=None, clip=True).encode(dash),
        dotted.mark_point(
            filled=True,
            opacity=1,
            shape=alt.expr(shape),
            size=alt.expr(f"{now} ? 130 : {off_scale} ? 70 : 18"),
        ).encode(tooltip=details),
    )


def spelled(errors: Floats) -> NDArray[np.str_]:
    """Errors as short text, however large they are."""

    def spell(error: float) -> str:
        return f"{error:.3f}" if error < 10 else f"{error:,.0f}" if error < 1e6 else "over a million"

    return np.reshape([spell(error) for error in errors.ravel().tolist()], errors.shape)
