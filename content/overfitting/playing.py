"""The sandbox: one sample, one polynomial, and the errors of every degree."""

from types import SimpleNamespace

import numpy as np

from boosting import datasets
from builder import Button, Challenge, Column, Figure, Grid, Panel, Readout, Table, claim
from content._shared import charts, style

from . import common, model
from .common import degree, noise, ridge, seed, size

grid = Grid(size, ridge, noise, seed)
places = common.places(121)
samples = [datasets.regression("sine", noise.array[:, None], seed.array, n=n) for n in size.values]
fits = [model.fit(each.X[0, ..., 0], each.y, ridge.array[:, None, None]) for each in samples]
train, test = np.stack(
    [
        [model.mean_squared_error(fit, X[0, ..., 0], y) for X, y in (each[:2], each[2:])]
        for fit, each in zip(fits, samples, strict=True)
    ],
    axis=1,
)
coefficients = np.stack(fits)
best = test.argmin(axis=-1)

padded = np.full((2, len(size), len(noise), len(seed), max(size.values)), np.nan)
for position, each in enumerate(samples):
    padded[:, position, ..., : size.values[position]] = each.X[..., 0], each.y
points = Table(
    where=Column(np.isfinite(padded[0, :, 0, 0]), size, "point"),
    x=Column(padded[0, :, 0], size, seed, "point", precision=0.0005),
    y=Column(padded[1], size, noise, seed, "point", precision=0.005),
)
curves = grid.column(model.predict(coefficients, places), degree, "place", precision=0.005)
errors = grid.column(np.stack([train, test], axis=-2), "kind", "step")

sandbox = Figure(
    Panel(
        common.sine_layer() + common.curve_layer(places, curves) + charts.points(points, common.UP),
        "Noisy points around a sine wave, and the polynomial fitted to them. At high degrees it swings off "
        "the chart where there are no points.",
        title="The fit",
        key=common.FIT_KEYS,
        height=310,
    ),
    Panel(
        common.error_layers(
            errors,
            degree,
            common.DEGREES,
            [0.001, 0.01, 0.1, 1, 10],
            Column(noise.array**2, noise, precision=0.01),
        ),
        "Error against degree. Training error only falls. Test error falls, and then rises steeply.",
        title="Error at every degree",
        key=common.ERROR_KEYS,
        height=310,
        drag={degree: "x"},
    ),
    columns=[3, 2],
    controls=[size, ridge, degree, noise, seed],
    readouts=[
        Readout(
            "train-mse", grid.column(common.spelled(train), degree), label="Training error", color=style.TRAIN
        ),
        Readout("test-mse", grid.column(common.spelled(test), degree), label="Test error", color=style.TEST),
        Readout("best-degree", grid.column(best)),
    ],
    buttons=[Button("Jump to best degree", {degree: grid.column(best)})],
    caption="A polynomial fitted to noisy points. Each gridline of the error chart is ten times the one "
    "below.",
)

at, top = grid.at(), degree.values[-1]
PENALTY, TAMED = 0.01, 0.36
played = SimpleNamespace(
    opening={control.name: control.default for control in grid.controls},
    test_points=samples[0].y_test.shape[-1],
    floor=noise.default**2,
    best=best[at],
    train=train[at],
    test=test[at],
    best_degrees=best[grid.at(seed=slice(None))],
    many=size.values[-1],
    many_test=test[grid.at(size=size.values[-1])][top],
    clean_test=test[grid.at(noise=0)][top],
    penalty=PENALTY,
    tamed=TAMED,
    ridge_test=test[grid.at(ridge=PENALTY)][top],
    heavy_test=test[grid.at(ridge=1)][top],
    largest=np.abs(coefficients[at][top]).max(),
    ridge_largest=np.abs(coefficients[grid.at(ridge=PENALTY)][top]).max(),
)
claim("without a penalty, training error never rises with degree", np.diff(train[:, 0]) < 1e-9)
claim("every error has a place on a log scale", np.minimum(train, test) > 0)
claim("a line has high errors on both sets", min(played.train[1], played.test[1]) > 1.5 * played.floor)
claim("the best degree is low and comes near the noise", 3 <= played.best <= 6 and test[at].min() < 0.12)
claim(
    "the top degree trains below the noise and tests far above",
    train[at][top] < played.floor < test[at][top] / 100,
)
claim("the best degree depends on the sample", np.ptp(played.best_degrees) > 0)
claim("many points tame the top degree", played.many_test < 1.3 * played.floor)
claim("without noise the top degree is all but exact", played.clean_test < 0.0005)
claim("a light penalty tames the top degree", played.ridge_test < 1.5 * test[at].min())
claim("the heaviest penalty underfits", played.heavy_test > 1.2 * played.ridge_test)
claim("the penalty shrinks the coefficients", played.largest > 100 * played.ridge_largest)

fooled = Challenge(
    sandbox,
    "Get training error below 0.01 while test error is above 1.",
    grid.column((train.round(3) < 0.01) & (test.round(3) > 1), degree),
    answer="Use few points, a high degree, a little noise and no penalty. The curve all but touches each "
    "point, and that tells you nothing about the gaps between them.",
)
claim("a little noise and a high degree fool the training error", train[0, 0, 1, :, top].round(3) < 0.01)

hard = (grid[size] == size.values[0]) & (grid[noise] == 0.5) & (grid[seed] == seed.default)
tamed = Challenge(
    sandbox,
    "Keep degree 15, 20 points, noise 0.5 and sample {{ played.opening.seed }}. Bring test error below "
    "{{ played.tamed }}.",
    grid.column(hard[..., None] & (degree.array == top) & (test.round(3) < TAMED), degree),
    start={degree: top, size: size.values[0], noise: 0.5, seed: seed.default, ridge: 0},
    answer="Only the ridge penalty is left to change. It keeps all the terms, but makes large coefficients "
    "too costly to use.",
)
