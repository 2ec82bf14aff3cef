"""Early stopping on one split."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, style

from . import model
from .runs import booster, split, splits, test, train, validation

patience = Slider("patience", range(1, 31), default=model.PATIENCE)
stop = boosting.early_stop(validation[:, None], patience.array)
kept_validation, kept_test = (model.at_stage(curves[:, None], stop.best) for curves in (validation, test))
guess = np.take_along_axis(booster.staged_predict(splits.test.X), stop.best[..., None], axis=1)

LOW, HIGH = 175, 425
curves = Table(
    stage=Column(range(model.STAGES + 1), "along"),
    train=Column(train, split, "along", precision=0.1),
    validation=Column(validation, split, "along", precision=0.1),
    test=Column(test, split, "along", precision=0.1),
)
wait = Table(
    stage=Column(stop.best, split, patience),
    last=Column(stop.last, split, patience),
    validation=Column(kept_validation, split, patience, precision=0.1),
)
stages = alt.X("stage:Q", title="stage").scale(domain=[0, model.STAGES], nice=False).axis(title="stage")


def error(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title="error (g)").scale(domain=[LOW, HIGH], nice=False)


validation_error = charts.named(error("validation"), "validation error (g)")

curve_chart = alt.layer(
    wait.chart()
    .mark_rect(color=style.VALIDATION, opacity=0.16, tooltip=None)
    .encode(stages, x2=alt.X2("last:Q", title="last stage fitted")),
    charts.error_curves(curves, stages, error("test"), tooltip=("train", "validation", "test")),
    curves.chart()
    .mark_line(color=style.VALIDATION, strokeDash=style.DASHED, clip=True, tooltip=None)
    .encode(stages, validation_error),
    wait.chart().mark_rule(color=style.VALIDATION).encode(stages),
    wait.chart()
    .mark_circle(color=style.VALIDATION, size=110, opacity=1, clip=True)
    .encode(stages, validation_error),
)

weighed = Table(
    real=Column(splits.test.mass / 1000, split, "bird", precision=0.005),
    predicted=Column(guess / 1000, split, patience, "bird", precision=0.005),
)
kilos = alt.Scale(domain=[2.5, 6.5], nice=False)
both = (
    alt.X("real:Q", title="real mass (kg)", scale=kilos),
    alt.Y("predicted:Q", title="predicted mass (kg)", scale=kilos),
)
perfect = Table(real=[2.5, 6.5], predicted=[2.5, 6.5]).chart()
bird_chart = alt.layer(
    perfect.mark_line(color=color.GREY, strokeWidth=1, tooltip=None).encode(*both),
    weighed.chart().mark_circle(color=style.TEST, size=40, opacity=0.7).encode(*both),
)

ending = np.where(
    stop.stopped,
    np.char.mod("Patience ran out at stage %d.", stop.last),
    f"It hit the {model.STAGES}-stage limit, still waiting.",
)
stopping = Figure(
    Panel(
        curve_chart,
        "Error by stage. Training error keeps falling, while validation and test error level off. A line "
        "marks the stage that early stopping keeps.",
        title="When to stop",
        key=[
            charts.ERROR_KEYS[0],
            Key("validation", style.VALIDATION, "dashed"),
            charts.ERROR_KEYS[1],
            Key("waiting", style.VALIDATION, "area"),
        ],
        height=300,
    ),
    Panel(
        bird_chart,
        "Predicted against real mass for the test penguins, which lie along the diagonal.",
        title="The model that is kept",
        key=[Key("test penguins", style.TEST, "dot"), Key("exactly right", color.GREY)],
        height=300,
    ),
    columns=[3, 2],
    controls=[patience, split],
    readouts=[
        Readout("kept", wait["stage"], label="Stage kept"),
        *(
            Readout(
                name,
                Column(values, split, patience, precision=1),
                label=f"{name.title()} error",
                unit=" g",
                color=paint,
            )
            for name, values, paint in [
                ("validation", kept_validation, style.VALIDATION),
                ("test", kept_test, style.TEST),
            ]
        ),
        Readout("ending", Column(ending, split, patience), label="Why it stopped", sentence=True),
    ],
    caption="Boosting stops when the validation error has set no new low for *patience* stages, and goes "
    "back to the last low. It also stops at a limit of {{ setup.stages }} stages, where a later low may be "
    "missed. The curves run on to show what it would have met. Each split deals the same penguins into the "
    "three groups afresh. Depth {{ setup.depth }}, learning rate {{ setup.rate }}.",
)

usual = patience.opening
shown_test = charts.shown(kept_test, 1)
regret = shown_test[:, 0] - shown_test[:, usual]
halt = SimpleNamespace(
    patience=patience.default,
    longest=patience.values[-1],
    flat=test[:, 0].mean(),
    stage=stop.best[0, usual],
    hasty_stage=stop.best[0, 0],
    hasty=kept_test[:, 0].mean(),
    usual=kept_test[:, usual].mean(),
    patient=kept_test[:, -1].mean(),
    never=test[:, -1].mean(),
    earliest=stop.best[:, usual].min(),
    latest=stop.best[:, usual].max(),
    lucky=split.values[kept_test[:, usual].argmin()],
    unlucky=split.values[kept_test[:, usual].argmax()],
    lowest=kept_test[:, usual].min(),
    highest=kept_test[:, usual].max(),
    backfire=split.values[regret.argmin()],
    backfire_by=-regret.min(),
)
claim("training error only falls", np.diff(train) <= 0)
claim("patience 1 stops early on the first split", halt.hasty_stage < halt.stage)
claim("moderate patience beats haste and never stopping", halt.usual < min(halt.hasty, halt.never))
claim("more patience changes little", abs(halt.patient - halt.usual) < 2)
claim(
    "the split matters far more than the patience",
    halt.highest - halt.lowest > 10 * (halt.hasty - halt.usual),
)
claim("validation error never rises with patience", np.diff(kept_validation) <= 0)

haste_wins = Challenge(
    stopping,
    "In {{ stopping }}, find a split and a patience with a test error at least 5 g *higher* than patience 1 "
    "gives on that split.",
    Column(shown_test >= shown_test[:, :1] + 5, split, patience),
    answer="On split {{ halt.backfire }}, [patience {{ halt.patience }}]({{ stopping.at(split=halt.backfire, "
    "patience=halt.patience) }}) is {{ halt.backfire_by | fixed(0) }} g worse than [patience 1]({{ "
    "stopping.at(split=halt.backfire, patience=1) }}). Waiting can only improve the validation error. The "
    "test penguins are free to disagree.",
)
claim("patience backfires by 5 g on some split", halt.backfire_by >= 5)
