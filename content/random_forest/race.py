"""A forest beside boosting, on the noisy sine of the main lesson."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting import datasets
from boosting.arrays import Floats
from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim
from content._shared import charts, style

from .model import trees_axis

NOISE, RATE, DEPTH = 0.3, 0.3, 2
LEAD = 0.02
seed = Slider("seed", range(1, 21), default=2, label="Sample")
trees = Slider("trees", range(1, 151), default=100, play=True)

data = datasets.regression("sine", NOISE, seed.array)
forest = boosting.fit_forest(data.X, data.y, len(trees))
boosted = boosting.fit(data.X, data.y, RATE, DEPTH, len(trees))
forest_error = forest.staged_error(data.X_test, data.y_test)
boosted_error = boosted.staged_loss(data.X_test, data.y_test)[:, 1:]

# A tree on a bootstrap sample can step anywhere between two points, so the line is drawn finely.
_line = np.linspace(0, 1, 201)[:, None]
_x = Column(_line[:, 0], "spot", precision=0.005)
_y = charts.y_axis()
_truth = charts.truth(
    Table(
        x=Column(_line[::4, 0], "spot", precision=0.02),
        y=Column(datasets.sine(_line[::4, 0]), "spot", precision=0.005),
    ),
    _y,
)
_points = charts.points(
    Table(
        x=Column(data.X[..., 0], seed, "point", precision=0.001),
        y=Column(data.y, seed, "point", precision=0.005),
    ),
    _y,
)


def _fit(heights: Floats, title: str, description: str) -> Panel:
    fitted = Table(x=_x, y=Column(heights, seed, trees, "spot", precision=0.01))
    return Panel(
        _truth + charts.staircase(fitted, _y) + _points,
        description,
        title=title,
        key=[charts.ENSEMBLE_KEY, charts.TRUTH_KEY],
        height=240,
    )


_names = ["forest", "boosting"]
_errors = Table(
    count=Column(trees.values, "step"),
    method=Column(_names, "curve"),
    error=Column([forest_error, boosted_error], "curve", seed, "step", precision=0.0005),
).chart()
_curves = _errors.mark_line(color=style.TEST, clip=True).encode(
    trees_axis(len(trees)),
    alt.Y("error:Q", title="mean squared error").scale(domain=[0.08, 0.28], nice=False),
    charts.dashes("method", solid=_names[0], dotted=_names[1]),
) + charts.marker("trees")

race = Figure(
    _fit(
        forest.staged_predict(_line),
        "Forest",
        "The forest's average settles on a rough curve and then stays put.",
    ),
    _fit(
        boosted.staged_predict(_line)[:, 1:],
        "Boosting",
        "The boosted model keeps moving until it passes through nearly every point.",
    ),
    Panel(
        _curves,
        "Test error against the number of trees. The forest's levels off; boosting's dips and then climbs.",
        title="Test error",
        key=[Key("forest", style.TEST), Key("boosting", style.TEST, "dotted")],
        height=240,
        drag={trees: "x"},
    ),
    controls=[seed, trees],
    readouts=[
        Readout(
            "forest",
            Column(forest_error, seed, trees, precision=0.001),
            label="Forest’s error",
            color=style.TEST,
        ),
        Readout(
            "boosting",
            Column(boosted_error, seed, trees, precision=0.001),
            label="Boosting’s error",
            color=style.TEST,
        ),
    ],
    caption="The same {{ duel.points }} points, and the same number of trees. The forest's trees have no "
    "depth limit; boosting uses depth {{ duel.depth }} and a learning rate of {{ duel.rate }}.",
)

_best = boosted_error.min(axis=-1)
_third = len(trees) // 3
duel = SimpleNamespace(
    points=data.y.shape[-1],
    depth=DEPTH,
    rate=RATE,
    sample=seed.default,
    samples=len(seed),
    last=trees.values[-1],
    settled=_third,
    drift=np.abs(forest_error[:, -1] / forest_error[:, _third - 1] - 1).max(),
    best=boosted_error[seed.opening].argmin() + 1,
    rise=np.median(boosted_error[:, -1] / _best) - 1,
    stopped_wins=(_best.round(3) < forest_error[:, -1].round(3)).sum(),
)
claim("every forest has levelled off", duel.drift < 0.05)
claim("every boosted run turns up", boosted_error[:, -1] > 1.1 * _best)
claim("left to run, boosting always loses", boosted_error[:, -1] > forest_error[:, -1])
claim("stopped in time, boosting usually wins", duel.stopped_wins > len(seed) / 2)

_lead = (forest_error[:, -1:].round(3) - boosted_error.round(3)).round(3)
_sample, _count = np.unravel_index(_lead.argmax(), _lead.shape)
duel.lead, duel.lead_sample, duel.lead_trees = LEAD, seed.values[_sample], trees.values[_count]
stop_in_time = Challenge(
    race,
    "Find a sample, and a number of trees, at which boosting's test error is at least "
    "{{ duel.lead | fixed(3) }} below the forest's with all {{ duel.last }}.",
    Column(_lead >= LEAD, seed, trees),
    answer="In sample {{ duel.lead_sample }}, stop at {{ duel.lead_trees }} trees. The window is narrow, "
    "which is why boosting needs held-out data to find it.",
)
claim("the answer's window is narrow", 0 < np.mean(_lead[_sample] >= LEAD) < 0.15)
