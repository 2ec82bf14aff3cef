"""The sandbox: one sample, one polynomial, and the errors of every degree."""

from functools import partial
from types import SimpleNamespace

import altair as alt
import numpy as np

import builder
from boosting import datasets
from boosting.arrays import Floats
from builder import Button, Challenge, Chart, Column, Control, Figure, Grid, Panel, Readout, Table, claim
from content._shared import charts, style

from . import model
from .model import TOP, degree, noise, ridge, seed, size

UP = charts.y_axis(limit=2.5)
DEGREES = builder.x_axis("step", "degree", [-0.5, TOP + 0.5], values=degree.values[::3], format="d")
even = np.linspace(0, 1, 51)
SINE = charts.truth(Table(x=even, y=datasets.CURVES["sine"](even)).rounded(0.002), UP, "true curve")


def curve_layer(x: Floats, y: Column, label: str = "fit", hue: str = style.MODEL) -> alt.Chart:
    table = Table(x=x, y=y).rounded(0.0001)
    return table.draw("line", charts.x_axis(), UP, label=label, color=hue, strokeWidth=2.5, tooltip=None)


def error_layers(
    train: Column, test: Column, control: Control, across: alt.X, ticks: list[float], floor: Column
) -> Chart:
    """Training and test error along a control, on a log scale, over the noise² where that is not zero."""
    rows, ends = {control.name: "row"}, [ticks[0], ticks[-1]]
    table = Table(step=control.values, train=train.rename(**rows), test=test.rename(**rows))
    up = builder.y_axis("test", "mean squared error", ends, scale="log", values=ticks, format="~g")
    now, step = f"datum.step == {control.name}", alt.Tooltip("step:Q", title=control.name)
    layers = [Table(test=floor, where=floor > 0).draw("rule", up, label="noise²", strokeDash=style.DASHED)]
    for field, label, hue in (("train", "training", style.TRAIN), ("test", "test", style.TEST)):
        draw = partial(table.draw, y=(field, f"{label} error"), color=hue, clip=True, tooltip=None)
        details = [step, alt.Tooltip(f"{field}:Q", title=f"{label} error", format=".3~g")]
        dots = draw("circle", across, up, size=alt.expr(f"{now} ? 130 : 18"), tooltip=details)
        line = draw("line", across, up, label=label, strokeDash=charts.DOTTED if field == "train" else [])
        # A long run of dots would only thicken the line.
        layers += [line, dots.transform_filter(now) if len(control) > len(degree) else dots]
    return alt.layer(*layers)


def spelled(errors: Column) -> Column:
    """Errors as text: three decimals, or whole numbers from 10 up."""
    spell = np.vectorize(lambda error: f"{error:.3f}" if error < 10 else f"{error:,.0f}")
    return errors.combine(lambda exact: spell(exact.round(3)))


def sample(size: int, noise: float, seed: int) -> dict[str, Floats]:
    X, y, _, _ = datasets.regression("sine", noise, seed, n=size)
    return {"x": X[:, 0], "y": y}


grid = Grid(size, ridge, noise, seed)
places = model.places(121)
samples = [datasets.regression("sine", noise.array[:, None], seed.array, n=n) for n in size.values]
fits = np.stack([model.fit(each.X[0, ..., 0], each.y, ridge.array[:, None, None]) for each in samples])
errors = [
    [model.mean_squared_error(fit, X[0, ..., 0], y) for X, y in (each[:2], each[2:])]
    for fit, each in zip(fits, samples, strict=True)
]
train, test = (grid.column(each, degree) for each in np.swapaxes(errors, 0, 1))
best = test.reduce(np.argmin, degree)
largest = grid.column(np.abs(fits[..., TOP, :]).max(axis=-1))

points = builder.sweep(sample, size, noise, seed).rounded(x=0.0005, y=0.005)
curves = grid.column(model.predict(fits, places), degree, "row", precision=0.005)
floor = Column(noise.array**2, noise, precision=0.01)
sandbox = Figure(
    Panel(
        SINE + curve_layer(places, curves) + charts.points(points, UP, "training points"),
        "Noisy points around a sine wave, and the polynomial fitted to them. At high degrees it swings off "
        "the chart where there are no points.",
        title="The fit",
        height=310,
    ),
    Panel(
        error_layers(train, test, degree, DEGREES, [0.001, 0.01, 0.1, 1, 10], floor),
        "Error against degree. Training error only falls. Test error falls, and then rises steeply.",
        title="Error at every degree",
        height=310,
        drag={degree: "x"},
    ),
    columns=[3, 2],
    controls=[size, ridge, degree, noise, seed],
    readouts=[
        Readout("train-mse", spelled(train), label="Training error", color=style.TRAIN),
        Readout("test-mse", spelled(test), label="Test error", color=style.TEST),
        Readout("best-degree", best),
    ],
    buttons=[Button("Jump to best degree", {degree: best})],
    caption="A polynomial fitted to noisy points. Each gridline of the error chart is ten times the one "
    "below.",
)

PENALTY, TAMED = 0.01, 0.36
top = test.at(degree=TOP)
played = SimpleNamespace(
    opening={control.name: control.default for control in grid.controls},
    test_points=samples[0].y_test.shape[-1],
    floor=noise.default**2,
    best=best.opening(),
    train=train.values[grid.at()],
    test=test.values[grid.at()],
    best_degrees=best.rename(seed="row").opening(),
    many=size.values[-1],
    many_test=top.opening(size=size.values[-1]),
    penalty=PENALTY,
    ridge_test=top.opening(ridge=PENALTY),
    heavy_test=top.opening(ridge=1),
    largest=largest.opening(),
    ridge_largest=largest.opening(ridge=PENALTY),
)
claim("without a penalty, training error never rises with degree", np.diff(train.at(ridge=0).values) < 1e-9)
claim("every error has a place on a log scale", (train > 0) & (test > 0))
claim("a line has high errors on both sets", min(played.train[1], played.test[1]) > 1.5 * played.floor)
claim("the best degree is low and comes near the noise", 3 <= played.best <= 6 and played.test.min() < 0.12)
claim("the top degree trains below the noise", played.train[TOP] < played.floor)
claim("the top degree tests far above the noise", played.test[TOP] > 100 * played.floor)
claim("the best degree depends on the sample", np.ptp(played.best_degrees) > 0)
claim("many points tame the top degree", played.many_test < 1.3 * played.floor)
claim("without noise the top degree is all but exact", top.opening(noise=0) < 0.0005)
claim("a light penalty tames the top degree", played.ridge_test < 1.5 * played.test.min())
claim("the heaviest penalty underfits", played.heavy_test > 1.2 * played.ridge_test)
claim("the penalty shrinks the coefficients", played.largest > 100 * played.ridge_largest)

fits_closely = train.rounded(0.001) < 0.01
fooled = Challenge(
    sandbox,
    "Get training error below 0.01 while test error is above 1.",
    fits_closely & (test.rounded(0.001) > 1),
    answer="Use few points, a high degree, a little noise and no penalty. The curve all but touches each "
    "point, and that tells you nothing about the gaps between them.",
)
claim("a little noise fools the training error", fits_closely.at(size=20, ridge=0, noise=0.1, degree=TOP))

hard = grid.column((grid[size] == size.values[0]) & (grid[noise] == 0.5) & (grid[seed] == seed.default))
tamed = Challenge(
    sandbox,
    "Keep degree 15, 20 points, noise 0.5 and sample {{ played.opening.seed }}. Bring test error below "
    f"{TAMED}.",
    hard & Column(degree.array == TOP, degree) & (test.rounded(0.001) < TAMED),
    start={degree: TOP, size: size.values[0], noise: 0.5, seed: seed.default, ridge: 0},
    answer="Only the ridge penalty is left to change. It keeps all the terms, but makes large coefficients "
    "too costly to use.",
)
