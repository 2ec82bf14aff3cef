"""Fits to many samples, and the split of their error into bias², variance and noise."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Grid, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import common, model
from .common import noise, ridge, size

SHOWN, SIMULATED, TEST_POINTS = 10, 400, 200
PARTS = {"noise²": color.GREY, "variance": style.MODEL, "bias²": style.NEW_TREE}

degree = Slider("degree", common.degree.values, default=12, play=True)
grid = Grid(size, ridge, noise)
places = common.places(55)
x_test = (np.arange(TEST_POINTS) + 0.5) / TEST_POINTS
truth_test = datasets.sine(x_test)


def experiment(n: int, penalty: float) -> tuple[Floats, Floats, Floats, Floats]:
    """For each noise and degree: some fits, the average fit, the exact parts and the simulated test error."""
    x, draw = np.linspace(0, 1, n), np.random.default_rng(n)
    truth, scale = datasets.sine(x), noise.array[:, None, None]
    y = truth + scale * draw.standard_normal((SIMULATED, n))
    y_test = truth_test + scale * draw.standard_normal((SIMULATED, TEST_POINTS))
    # A fit is linear in y, so each sample's is a weighted sum of the fits to single points.
    fits = np.tensordot(y, model.fit(x, np.eye(n), penalty), axes=1)
    return (
        model.predict(fits[:, :SHOWN], places).swapaxes(1, 2),
        model.predict(model.fit(x, truth, penalty), places),
        np.stack(model.error_parts(x, truth, x_test, truth_test, noise.array, penalty)),
        model.mean_squared_error(fits, x_test, y_test).mean(axis=1),
    )


fits, average, parts, measured = (
    np.reshape(results, grid.shape[:2] + results[0].shape)
    for results in zip(
        *(experiment(n, penalty) for n in size.values for penalty in ridge.values), strict=True
    )
)
bias, variance, floor = np.moveaxis(parts, 2, 0)
expected = bias + variance + floor
written = parts.round(3).sum(axis=2).round(3)
"""The sum of the parts as they are shown, so that it adds up."""

curves = Table(
    sample=Column(range(SHOWN), "sample"),
    x=Column(places, "place", precision=0.0001),
    y=grid.column(fits, degree, "sample", "place", precision=0.01),
)
many = curves.chart().mark_line(color=style.MODEL, strokeWidth=1.2, opacity=0.45, clip=True, tooltip=None)
mean_fit = Column(average, size, ridge, degree, "place", precision=0.005)

stacked = np.stack([floor, variance, bias], axis=-2)
steps = Column(degree.values, "step")
bars = Table(
    step=steps,
    part=Column(list(PARTS), "part"),
    amount=grid.column(stacked, "part", "step", precision=0.0001),
    top=grid.column(stacked.cumsum(axis=-2), "part", "step", precision=0.0001),
)
up = alt.Y("top:Q", title="mean squared error").scale(domain=[0, 1])
bar_layer = (
    bars.chart()
    .transform_calculate(bottom="datum.top - datum.amount")
    .mark_bar(
        width=alt.expr(f"0.8 * width / {len(degree)}"),
        opacity=alt.expr("datum.step == degree ? 1 : 0.5"),
        stroke=color.PAPER,
        strokeWidth=0.5,
        clip=True,
    )
    .encode(
        common.DEGREES,
        up,
        alt.Color("part:N", legend=None).scale(domain=list(PARTS), range=list(PARTS.values())),
        y2="bottom:Q",
        tooltip=[
            alt.Tooltip("step:Q", title="degree"),
            "part:N",
            alt.Tooltip("amount:Q", title="size of the part"),
        ],
    )
)
dots = Table(step=steps, top=grid.column(measured, "step", precision=0.0001)).chart()
dots = dots.mark_point(shape="diamond", filled=True, size=60, opacity=1, color=style.TEST, clip=True)


def readout(name: str, label: str, values: Floats, hue: str | None = None) -> Readout:
    return Readout(name, grid.column(values, degree, precision=0.001), label=label, color=hue)


resamples = Figure(
    Panel(
        many.encode(charts.x_axis(), common.UP, detail="sample:N")
        + common.curve_layer(places, mean_fit, style.NEW_TREE)
        + common.sine_layer(),
        "Polynomials fitted to different samples, with their average and the true wave. At low degrees "
        "they agree but miss the wave. At high degrees they scatter around it.",
        title=f"Fits to {SHOWN} samples",
        key=[Key("one fit", style.MODEL), Key("average fit", style.NEW_TREE), charts.TRUTH_KEY],
        height=310,
    ),
    Panel(
        bar_layer + dots.encode(common.DEGREES, up),
        "A bar for each degree stacks noise, variance and squared bias, from the bottom up. Bias shrinks "
        "with degree and variance grows. The measured test error lies at the top of each bar.",
        title="Where the test error comes from",
        key=[
            *(Key(part, hue, "area") for part, hue in reversed(PARTS.items())),
            Key("measured", style.TEST, "diamond"),
        ],
        height=310,
        drag={degree: "x"},
    ),
    controls=[size, ridge, degree, noise],
    readouts=[
        readout("bias", "Bias²", bias, PARTS["bias²"]),
        readout("variance", "+ Variance", variance, PARTS["variance"]),
        readout("floor", "+ Noise²", floor),
        readout("expected", "= Expected error", written),
        readout("measured", "Measured", measured, style.TEST),
    ],
    caption="Each bar stacks noise², variance and bias², from the bottom up, all calculated exactly. The "
    "diamonds are a check: the mean test error of {{ split.simulated }} simulated fits.",
)

at, top = grid.at(), degree.values[-1]
split = SimpleNamespace(
    simulated=SIMULATED,
    bias=bias[at].round(3),
    variance=variance[at].round(3),
    floor=floor[at][0],
    expected=written[at],
    measured=measured[at],
    best=expected[at].argmin(),
    ridge_variance=variance[grid.at(ridge=0.1)][top],
    ridge_bias=bias[grid.at(ridge=0.1)][top],
)
claim("the parts add up to the measured error", np.isclose(measured, expected, rtol=0.12, atol=1e-9))
claim("the written sum is off by rounding alone", np.abs(written - expected) <= 0.001)
claim("the bottom of the U has the lowest written sum", split.expected[split.best] == written[at].min())
claim("without a penalty, bias never rises with degree", np.diff(bias[at]) < 1e-6)
claim("without a penalty, variance grows with degree", np.diff(variance[at]) > 0)
claim("a line is mostly bias", split.bias[1] > 10 * split.variance[1])
claim("the top degree is all variance and no bias", bias[at][top] < 0.0005 < 0.5 < split.variance[top])
claim(
    "a penalty trades much variance for a little bias",
    bias[at][top] < split.ridge_bias < split.variance[top] / 10,
)
claim("the penalty removes most of the variance", split.ridge_variance < split.variance[top] / 10)
claim("even degrees do nothing for the bias", np.isclose(bias[at][1:-1:2], bias[at][2::2], atol=1e-9))

close = (grid[noise] == noise.default)[..., None] & (written <= 1.05 * floor)
near_floor = Challenge(
    resamples,
    "At noise 0.3, bring the expected error within 5% of the noise².",
    grid.column(close, degree),
    answer="It takes the most points and a middling degree, such as 5. The degree removes the bias, and the "
    "points pay for the variance that comes with it.",
)
claim("only the most points come close to the noise", not close[:-1].any() and close[grid.at(size=160)][5])
