"""A polynomial and a boosted ensemble on the same points."""

from types import SimpleNamespace

import numpy as np

import boosting
from boosting import datasets
from builder import Button, Choice, Column, Figure, Grid, Panel, Readout, Slider, Table, claim
from content._shared import charts, style

from . import common, model
from .common import seed

NOISE, RATE, DEPTH, STAGES = 0.3, 0.3, 2, 100
TICKS = [0.05, 0.1, 0.2, 0.4, 0.8]

target = Choice("target", {name: name.capitalize() for name in datasets.CURVES}, label="True curve")
degree = Slider("degree", common.degree.values, default=common.degree.values[-1])
stage = Slider("stage", range(STAGES + 1), default=STAGES)

grid = Grid(target, seed)
X, y, X_test, y_test = datasets.regression(grid[target], NOISE, grid[seed])
x = X[..., 0]
fits = model.fit(x, y)
ensemble = boosting.fit(X, y, RATE, DEPTH, STAGES)
by_degree = np.stack(
    [model.mean_squared_error(fits, x, y), model.mean_squared_error(fits, X_test[..., 0], y_test)], -2
)
by_stage = np.stack([ensemble.staged_loss(X, y), ensemble.staged_loss(X_test, y_test)], axis=-2)
polynomial_test, boosting_test = by_degree[..., 1, :], by_stage[..., 1, :]

places = common.places(121)
fine = np.linspace(0, 1, 101)
truths = Table(
    x=Column(fine, "place", precision=0.01),
    y=Column([curve(fine) for curve in datasets.CURVES.values()], target, "place", precision=0.005),
)
backdrop = charts.truth(truths, common.UP)
points = Table(x=grid.column(x, "point", precision=0.0005), y=grid.column(y, "point", precision=0.005))
dots = charts.points(points, common.UP)
polynomial = grid.column(model.predict(fits, places), degree, "place", precision=0.005)
staircase = Table(
    x=grid.column(charts.step_edges(x), "step", precision=0.0005),
    y=grid.column(charts.step_heights(ensemble.staged_predict(X)), stage, "step", precision=0.005),
)
stages = charts.stage_axis("step", STAGES)

versus = Figure(
    Panel(
        backdrop + common.curve_layer(places, polynomial) + dots,
        "A polynomial fitted to the points. It overfits with wide swings.",
        title="Polynomial",
        key=common.FIT_KEYS,
        height=230,
    ),
    Panel(
        backdrop + charts.staircase(staircase, common.UP) + dots,
        "A boosted ensemble fitted to the same points. It overfits with a narrow step at each point.",
        title="Boosting",
        key=common.FIT_KEYS,
        height=230,
    ),
    Panel(
        common.error_layers(grid.column(by_degree, "kind", "step"), degree, common.DEGREES, TICKS, NOISE**2),
        "The polynomial's errors against degree. Test error makes a U with a steep right side.",
        title="Polynomial: error by degree",
        key=common.ERROR_KEYS,
        height=230,
        drag={degree: "x"},
    ),
    Panel(
        common.error_layers(
            grid.column(by_stage, "kind", "step", precision=0.00001), stage, stages, TICKS, NOISE**2
        ),
        "The ensemble's errors against stage, on the same scale. Test error makes a U that levels off.",
        title="Boosting: error by stage",
        key=common.ERROR_KEYS,
        height=230,
        drag={stage: "x"},
    ),
    controls=[target, degree, stage, seed],
    readouts=[
        Readout(
            "polynomial-mse",
            grid.column(common.spelled(polynomial_test), degree),
            label="Polynomial’s test error",
            color=style.TEST,
        ),
        Readout(
            "boosting-mse",
            grid.column(boosting_test, stage, precision=0.001),
            label="Boosting’s test error",
            color=style.TEST,
        ),
    ],
    buttons=[
        Button(
            "Jump to best of each",
            {
                degree: grid.column(polynomial_test.argmin(axis=-1)),
                stage: grid.column(boosting_test.argmin(axis=-1)),
            },
        )
    ],
    caption="Two models on the same {{ compared.points }} points, with noise {{ compared.noise }}. Boosting "
    "uses trees of depth {{ compared.depth }} and a learning rate of {{ compared.rate }}. The stage axis is "
    "stretched at the start.",
)


def best_of_each(name: str) -> SimpleNamespace:
    polynomial, boosted = polynomial_test[grid.at(target=name)], boosting_test[grid.at(target=name)]
    return SimpleNamespace(
        degree=polynomial.argmin(),
        stage=boosted.argmin(),
        polynomial=polynomial.min(),
        boosting=boosted.min(),
    )


compared = SimpleNamespace(
    points=y.shape[-1],
    noise=NOISE,
    rate=RATE,
    depth=DEPTH,
    sine=best_of_each("sine"),
    step=best_of_each("step"),
    last_polynomial=polynomial_test[grid.at()][-1],
    last_boosting=boosting_test[grid.at()][-1],
    samples=len(seed),
)
lead = boosting_test.min(axis=-1) - polynomial_test.min(axis=-1)
claim("the polynomial wins on the sine in every sample", lead[target.index("sine")] > 0)
claim("boosting wins on the step in every sample", lead[target.index("step")] < 0)
claim("boosting's test error turns up", boosting_test[..., -1] > 1.1 * boosting_test.min(axis=-1))
claim("every error has a place on a log scale", by_stage.round(5) > 0)
claim("boosting overfits more gently", compared.last_boosting < compared.last_polynomial / 3)
