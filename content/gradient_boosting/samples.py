"""The opening settings on many fresh samples: how much of one run is luck."""

import altair as alt
import numpy as np

import boosting
from boosting import datasets
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, color
from content._shared import charts, style

from .runs import Runs, best_stage
from .tuning_figures import error_axis

COUNT = 100
_GROUPS = 10
_FINE = 0.0001


class Samples:
    """Test error by rate, sample and stage. The first samples are the explorer's."""

    def __init__(self, runs: Runs) -> None:
        self.rate = Slider("rate", runs.rate.values, default=runs.rate.default, label=runs.rate.label)
        self.sample = Slider("sample", range(1, COUNT + 1), default=runs.seed.default)
        self.stages = runs.stage.array
        X, y, X_test, y_test = datasets.regression(runs.target.default, runs.noise.default, self.sample.array)
        model = boosting.fit(X, y, self.rate.array[:, None], runs.depth.default, self.stages[-1])
        self.test = model.staged_loss(X_test, y_test)
        self.best, self.lowest = best_stage(self.test), self.test.min(axis=-1)
        self.spread = np.percentile(self.best, [10, 50, 90], axis=-1, method="nearest")

        # Each group of test points in turn chooses the stage, and all the others then score it.
        opening = model[self.rate.opening]
        chosen_on = np.array(
            [
                opening.staged_loss(X_test[:, first::_GROUPS], y_test[:, first::_GROUPS])
                for first in range(_GROUPS)
            ]
        )
        unseen = (chosen_on.sum(axis=0) - chosen_on) / (_GROUPS - 1)
        self.validation_points = y_test.shape[-1] // _GROUPS
        self.reported = chosen_on.min(axis=-1).mean()
        self.honest = np.take_along_axis(unseen, chosen_on.argmin(axis=-1)[..., None], axis=-1).mean()


def band(samples: Samples) -> Figure:
    rate, sample, stages = samples.rate, samples.sample, samples.stages
    low, median, high = np.percentile(samples.test, [10, 50, 90], axis=1)
    x, y = charts.stage_axis(last=stages[-1]), error_axis(samples.lowest.min(), 1.35 * high[:, -1].max())
    m = Column(stages, "m")
    spread = (
        Table(
            m=m,
            low=Column(low, rate, "m", precision=_FINE),
            error=Column(median, rate, "m", precision=_FINE),
            high=Column(high, rate, "m", precision=_FINE),
        )
        .chart()
        .encode(
            x=x,
            tooltip=[
                alt.Tooltip("m:Q", title="stage"),
                alt.Tooltip("low:Q", title="10th percentile"),
                alt.Tooltip("error:Q", title="median"),
                alt.Tooltip("high:Q", title="90th percentile"),
            ],
        )
    )
    one = Table(m=m, error=Column(samples.test, rate, sample, "m", precision=0.001))
    minimum = Table(
        m=Column(samples.best, rate, sample), error=Column(samples.lowest, rate, sample, precision=_FINE)
    )

    counts = np.array([np.bincount(best, minlength=len(stages)) for best in samples.best])
    bins = Table(m=m, samples=Column(counts, rate, "m"), where=Column(counts > 0, rate, "m"))
    bars = (
        bins.chart()
        .transform_calculate(start="datum.m - 0.45", end=f"min(datum.m + 0.45, {stages[-1]})")
        .mark_rect(color=style.TEST, opacity=0.65)
        .encode(
            x=charts.stage_axis("start", stages[-1]),
            x2="end:Q",
            y=alt.Y("samples:Q").axis(format="d", tickMinStep=1),
            y2=alt.datum(0),
            tooltip=[alt.Tooltip("m:Q", title="best stage"), "samples:Q"],
        )
    )
    usual = [f"{first} to {last}" for first, _, last in samples.spread.T]
    return Figure(
        Panel(
            spread.mark_area(color=style.TEST, opacity=0.18, clip=True).encode(
                y=charts.named(y, "10th percentile", "low"), y2="high:Q"
            )
            + spread.mark_line(color=style.TEST, clip=True).encode(y=charts.named(y, "median"))
            + one.chart().mark_line(color=color.INK, strokeWidth=1, clip=True).encode(x=x, y=y)
            + charts.minimum(minimum, x, charts.named(y, "lowest test error")),
            "A band of test error by stage over many samples, with their median and one chosen sample.",
            title=f"Test error over {COUNT} samples",
            key=[
                Key("median", style.TEST),
                Key("middle 80%", style.TEST, "area"),
                Key("this sample", color.INK),
            ],
        ),
        Panel(
            bars + minimum.chart().mark_rule(color=color.INK).encode(x=x),
            "A histogram of the stage at which each sample's test error is lowest.",
            title="Where the best stage falls",
            key=[Key("this sample", color.INK)],
        ),
        controls=[rate, sample],
        readouts=[
            Readout("best-stage", minimum["m"], label="This sample’s best stage"),
            Readout("usual", Column(usual, rate), label="Middle 80% of samples", color=style.TEST),
        ],
        caption="The same recipe on fresh points each time. Both the depth of the dip and its place wander.",
    )
