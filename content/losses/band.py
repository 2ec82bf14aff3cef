"""Two quantile models as a prediction band, and how many points it really holds."""

from types import SimpleNamespace
from typing import Any

import altair as alt
import numpy as np

from boosting import Model, Quantile, datasets, fit
from boosting.arrays import Floats
from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, color, y_axis
from content._shared import charts, style

from .model import DEPTH, RATE

TRAINING, TESTING, DRAWN, MIN_LEAF = 150, 1000, 150, 10
aim = Choice("aim", {50: "50%", 80: "80%", 90: "90%"}, default=80, label="Band")
seed = Choice("seed", range(1, 6), label="Sample")
stage = Slider("stage", range(0, 151, 2), default=40, play=True)


def widening_sine(seed: int, n: int) -> tuple[Floats, Floats]:
    """X and y for a sine whose noise grows from left to right."""
    random = np.random.default_rng(seed)
    x = random.random(n)
    return x[:, None], datasets.sine(x) + (0.1 + 0.6 * x) * random.standard_normal(n)


def fit_band(X: Floats, y: Floats, share: float, stages: int, min_leaf: int) -> list[Model]:
    """Models for the lower and upper edges of a band that should hold this share of the points."""
    edges = (Quantile((1 - share) / 2), Quantile((1 + share) / 2))
    return [fit(X, y, RATE, DEPTH, stages, loss=edge, min_leaf=min_leaf) for edge in edges]


def inside(band: list[Model], X: Floats, y: Floats) -> np.typing.NDArray[np.bool_]:
    """Whether each point is in the band: (..., stage, point)."""
    low, high = (edge.staged_predict(X) for edge in band)
    return (low <= y[..., None, :]) & (y[..., None, :] <= high)


X, y = map(np.array, zip(*(widening_sine(each, TRAINING) for each in seed.values), strict=True))
X_test, y_test = widening_sine(0, TESTING)
bands = [fit_band(X, y, percent / 100, stage.values[-1], MIN_LEAF) for percent in aim.values]
line = np.linspace(0, 1, 101)
state = (aim, seed, stage)
fits = np.array([[edge.staged_predict(line[:, None])[:, stage.values] for edge in each] for each in bands])
low, high = (Column(fits[:, edge], *state, "row") for edge in (0, 1))
held = np.stack([inside(each, X_test, y_test)[:, stage.values] for each in bands])
test = Column(100 * held.mean(axis=-1), *state)
train = Column([100 * inside(each, X, y)[:, stage.values].mean(axis=-1) for each in bands], *state)
width = (high - low).reduce(np.mean, "row").rounded(0.01)

edges = Table(x=line, y=low, high=high).rounded(0.01)
drawn = Column(held[..., :DRAWN], *state, "row")
points = Table(x=X_test[:DRAWN, 0], y=y_test[:DRAWN], inside=drawn).rounded(0.01, x=0.001)
x, up = charts.x_axis(), y_axis("y", domain=[-2.6, 2])
area = edges.draw("area", x, up.title("lower edge"), alt.Y2("high:Q", title="upper edge"), label="band")
within = points.draw("circle", x, up, label="inside", color=style.TEST, size=16, opacity=0.6)
without = points.draw("point", x, up, label="outside", color=style.TEST, size=60, **charts.DIAMOND)
outline: dict[str, Any] = {"stroke": style.MODEL, "strokeWidth": 1.5, "opacity": 1}

coverage = Table(m=stage.values, train=train.rename(stage="row"), test=test.rename(stage="row")).rounded(0.1)
stages, percent = charts.even_stage_axis(stage.values[-1]), y_axis("share", "points inside (%)", [30, 100])
promise = Table(share=Column(aim.values, aim))
band = Figure(
    Panel(
        area.mark_area(interpolate="step", fill=style.MODEL, fillOpacity=0.16, tooltip=None, **outline)
        + within.transform_filter("datum.inside")
        + without.transform_filter("!datum.inside"),
        "A band around a sine, narrow on the left where the noise is small and wide on the right, over test "
        "points.",
        title="The band, on new points",
        height=290,
    ),
    Panel(
        promise.draw("rule", percent.title("aim (%)"), label="aim", color=color.INK, strokeDash=style.DASHED)
        + charts.error_curves(coverage, stages, percent, labels=charts.ERRORS)
        + charts.marker("stage"),
        "The share of points in the band by stage. On training points it nears the aim; on test points it "
        "sinks below.",
        title="Coverage",
        height=290,
        drag={stage: "x"},
    ),
    columns=[3, 2],
    controls=[aim, seed, stage],
    readouts=[
        Readout("train", train, precision=0.1, label="Training coverage", unit="%", color=style.TRAIN),
        Readout("test", test, precision=0.1, label="Test coverage", unit="%", color=style.TEST),
        Readout("width", width, label="Mean width", color=style.MODEL),
    ],
    caption="Each edge is fitted to {{ cover.training }} points, with at least {{ cover.min_leaf }} in a "
    "leaf. Test coverage is measured on {{ cover.testing | commas }} other points, of which {{ cover.drawn "
    "}} are drawn.",
)

kept = (test.rounded(0.1) >= aim) & (width < width.at(stage=0) / 2)
modest = kept.rename(stage="row").opening(aim=aim.values[0])
ends = test.at(aim=aim.default, stage=stage.values[-1])
cover = SimpleNamespace(
    training=TRAINING,
    testing=TESTING,
    drawn=DRAWN,
    min_leaf=MIN_LEAF,
    aim=aim.default,
    samples=len(seed),
    last=stage.values[-1],
    start=test.opening(stage=0),
    train=train.opening(stage=stage.values[-1]),
    test=ends.opening(),
    worst=ends.values.min(),
    best=ends.values.max(),
    kept_aim=aim.values[0],
    kept_stage=stage.values[modest.argmax()],
)
gap = (high - low).opening()
claim("the band is much wider on the noisy side", gap[-30:].mean() > 1.5 * gap[:30].mean())
claim("the flat starting band already has about the right coverage", abs(cover.start - aim.default) < 6)
claim("training coverage ends near the aim", abs(cover.train - aim.default) < 4)
claim("test coverage ends below the aim in every sample", ends < aim.default)
claim("the opening sample has a narrow band that keeps its promise", modest.any())
expected = Column(aim.array == cover.kept_aim, aim) & Column(stage.array < stage.default, stage)
claim("only the least ambitious band does, and only early", ~kept | expected)

keep_promise = Challenge(
    band,
    "In {{ band }}, find a band that meets its aim on the test points and is less than half as wide as at "
    "stage 0.",
    kept,
    answer="Aim for {{ cover.kept_aim }}% and stop early, for example at [stage {{ cover.kept_stage }}]({{ "
    "band.at(aim=cover.kept_aim, seed=1, stage=cover.kept_stage) }}). You have now used the test points to "
    "choose, so an honest figure for this band’s coverage would need fresh ones.",
    start={aim: aim.default, stage: 0},
)
