"""Two quantile models as a prediction band, and how many points it really holds."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Challenge, Choice, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model

TRAINING, TESTING, DRAWN, MIN_LEAF = 150, 1000, 150, 10
aim = Choice("aim", {50: "50%", 80: "80%", 90: "90%"}, default=80, label="Band")
seed = Choice("seed", range(1, 6), label="Sample")
stage = Slider("stage", range(0, 151, 2), default=40, play=True)

X, y = map(np.array, zip(*(model.widening_sine(each, TRAINING) for each in seed.values), strict=True))
X_test, y_test = model.widening_sine(0, TESTING)
bands = [model.fit_band(X, y, percent / 100, stage.values[-1], MIN_LEAF) for percent in aim.values]
line = np.linspace(0, 1, 101)
low, high = np.array(
    [[edge.staged_predict(line[:, None])[:, stage.values] for edge in each] for each in bands]
).swapaxes(0, 1)
held = np.stack([model.inside(each, X_test, y_test)[:, stage.values] for each in bands])
train = 100 * np.stack([model.inside(each, X, y)[:, stage.values].mean(axis=-1) for each in bands])
test = 100 * held.mean(axis=-1)
width = (high - low).mean(axis=-1)

state = (aim, seed, stage)
edges = Table(
    x=Column(line, "along", precision=0.01),
    y=Column(low, *state, "along", precision=0.01),
    high=Column(high, *state, "along", precision=0.01),
)
points = Table(
    x=Column(X_test[:DRAWN, 0], "point", precision=0.001),
    y=Column(y_test[:DRAWN], "point", precision=0.01),
    inside=Column(held[..., :DRAWN], *state, "point"),
)
place = (charts.x_axis(), alt.Y("y:Q", title="y").scale(domain=[-2.6, 2], nice=False))
band_chart = alt.layer(
    edges.chart()
    .mark_area(
        interpolate="step",
        fill=style.MODEL,
        fillOpacity=0.16,
        stroke=style.MODEL,
        strokeWidth=1.5,
        opacity=1,
        tooltip=None,
    )
    .encode(place[0], charts.named(place[1], "lower edge"), alt.Y2("high:Q", title="upper edge")),
    points.chart()
    .mark_point(
        color=style.TEST,
        filled=True,
        clip=True,
        shape=alt.expr("datum.inside ? 'circle' : 'diamond'"),
        size=alt.expr("datum.inside ? 16 : 60"),
        opacity=alt.expr("datum.inside ? 0.6 : 1"),
    )
    .encode(*place),
)

coverage = Table(
    stages=Column(stage.values, "along"),
    train=Column(train, aim, seed, "along", precision=0.1),
    test=Column(test, aim, seed, "along", precision=0.1),
)
over_stages = alt.X("stages:Q", title="stage").scale(domain=[0, stage.values[-1]], nice=False)


def percent(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title="points inside (%)").scale(domain=[30, 100])


coverage_chart = alt.layer(
    Table(promise=Column(aim.values, aim))
    .chart()
    .mark_rule(color=color.INK, strokeDash=style.DASHED)
    .encode(charts.named(percent("promise"), "aim (%)")),
    charts.error_curves(coverage, over_stages, percent("test")),
    charts.marker("stage"),
)
band = Figure(
    Panel(
        band_chart,
        "A band around a sine, narrow on the left where the noise is small and wide on the right, over test "
        "points.",
        title="The band, on new points",
        key=[
            Key("band", style.MODEL, "area"),
            Key("inside", style.TEST, "dot"),
            Key("outside", style.TEST, "diamond"),
        ],
        height=290,
    ),
    Panel(
        coverage_chart,
        "The share of points in the band by stage. On training points it nears the aim; on test points it "
        "sinks below.",
        title="Coverage",
        key=[*charts.ERROR_KEYS, Key("aim", color.INK, "dashed")],
        height=290,
        drag={stage: "x"},
    ),
    columns=[3, 2],
    controls=[aim, seed, stage],
    readouts=[
        Readout(
            "train",
            Column(train, *state, precision=0.1),
            label="Training coverage",
            unit="%",
            color=style.TRAIN,
        ),
        Readout(
            "test", Column(test, *state, precision=0.1), label="Test coverage", unit="%", color=style.TEST
        ),
        Readout("width", Column(width, *state, precision=0.01), label="Mean width", color=style.MODEL),
    ],
    caption="Each edge is fitted to {{ cover.training }} points, with at least {{ cover.min_leaf }} in a "
    "leaf. Test coverage is measured on {{ cover.testing | commas }} other points, of which {{ cover.drawn "
    "}} are drawn.",
)

run = (aim.opening, seed.opening)
shown_width = charts.shown(width, 0.01)
kept = (charts.shown(test, 0.1) >= aim.array[:, None, None]) & (shown_width < shown_width[..., :1] / 2)
cover = SimpleNamespace(
    training=TRAINING,
    testing=TESTING,
    drawn=DRAWN,
    min_leaf=MIN_LEAF,
    aim=aim.default,
    samples=len(seed),
    last=stage.values[-1],
    start=test[run][0],
    train=train[run][-1],
    test=test[run][-1],
    worst=test[aim.opening, :, -1].min(),
    best=test[aim.opening, :, -1].max(),
    kept_aim=aim.values[0],
    kept_stage=stage.values[kept[0, seed.opening].argmax()],
)
opening_width = (high - low)[run][stage.opening]
claim(
    "the band is much wider on the noisy side", opening_width[-30:].mean() > 1.5 * opening_width[:30].mean()
)
claim("the flat starting band already has about the right coverage", abs(cover.start - aim.default) < 6)
claim("training coverage ends near the aim", abs(cover.train - aim.default) < 4)
claim("test coverage ends below the aim in every sample", test[aim.opening, :, -1] < aim.default)
claim("the opening sample has a narrow band that keeps its promise", kept[0, seed.opening].any())
claim(
    "only the least ambitious band does, and only early",
    not kept[1:].any() and not kept[..., stage.opening :].any(),
)

keep_promise = Challenge(
    band,
    "In {{ band }}, find a band that meets its aim on the test points and is less than half as wide as at "
    "stage 0.",
    Column(kept, *state),
    answer="Aim for {{ cover.kept_aim }}% and stop early, for example at [stage {{ cover.kept_stage }}]({{ "
    "band.at(aim=cover.kept_aim, seed=1, stage=cover.kept_stage) }}). You have now used the test points to "
    "choose, so an honest figure for this band’s coverage would need fresh ones.",
    start={aim: aim.default, stage: 0},
)
