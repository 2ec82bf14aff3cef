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
    """Training and test error along a control, on a log scale.

    `errors` has the row axes "kind" and "step".
    """
    low, high = ticks[0], ticks[-1]
    kinds = ["training", "test"]
    table = Table(step=Column(control.values, "step"), kind=Column(kinds, "kind"), error=errors)
    up = alt.Y("error:Q", title="mean squared error").scale(type="log", domain=[low, high])
    up = up.axis(values=ticks, format="~g")
    hue = alt.Color("kind:N", title="points", legend=None)
    base = table.chart().encode(across, up, hue.scale(domain=kinds, range=[style.TRAIN, style.TEST]))
    now = f"datum.step == {control.name}"
    dash = charts.dashes("kind", solid="test", dotted="training")
    details = [
        alt.Tooltip("step:Q", title=control.name),
        alt.Tooltip("error:Q", title="mean squared error", format=".3~g"),
        alt.Tooltip("kind:N", title="points"),
    ]
    # A log scale has no place for zero.
    noise_floor = Table(error=floor).chart().transform_filter("datum.error > 0")
    # A long run of dots would only thicken the line.
    dotted = base.transform_filter(now) if len(control) > TERMS else base
    return alt.layer(
        noise_floor.mark_rule(color=style.TRUTH, strokeDash=style.DASHED).encode(up),
        base.mark_line(tooltip=None, clip=True).encode(dash),
        dotted.mark_circle(opacity=1, size=alt.expr(f"{now} ? 130 : 18"), clip=True).encode(tooltip=details),
    )


def spelled(errors: Floats) -> NDArray[np.str_]:
    """Errors as text: three decimals, or whole numbers from 10 up."""

    def spell(error: float) -> str:
        return f"{error:.3f}" if error < 10 else f"{error:,.0f}"

    return np.reshape([spell(error) for error in errors.round(3).ravel().tolist()], errors.shape)
