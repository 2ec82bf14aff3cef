"""Early stopping on one split."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Challenge, Column, Figure, Panel, Readout, Slider, Table, claim, color, x_axis, y_axis
from content._shared import charts, style

from . import model
from .model import booster, split, splits

patience = Slider("patience", range(1, 31), default=model.PATIENCE)
stop = boosting.early_stop(model.validation[:, None], patience.array)
train, validation, test = (Column(each, split, "row") for each in (model.train, model.validation, model.test))
kept, last = Column(stop.best, split, patience), Column(stop.last, split, patience)
kept_validation = Column(model.at_stage(model.validation[:, None], stop.best), split, patience)
kept_test = Column(model.at_stage(model.test[:, None], stop.best), split, patience)

curves = Table(m=range(model.STAGES + 1), train=train, validation=validation, test=test).rounded(0.1)
wait = Table(m=kept, last=last, validation=kept_validation).rounded(0.1)
x, y = charts.even_stage_axis(model.STAGES), y_axis("validation", "error (g)", [175, 425])
axes, until = (x, y.title("validation error (g)")), alt.X2("last:Q", title="last stage fitted")
gold = style.VALIDATION

guess = np.take_along_axis(booster.staged_predict(splits.test.X), stop.best[..., None], axis=1)
real, predicted = Column(splits.test.mass, split, "bird"), Column(guess, split, patience, "bird")
weighed = Table(real=real / 1000, predicted=predicted / 1000).rounded(0.005)
both = x_axis("real", "real mass (kg)", model.KILOS), y_axis("predicted", "predicted mass (kg)", model.KILOS)
perfect = Table(real=model.KILOS, predicted=model.KILOS).draw("line", *both, label="exactly right")

shown_test = kept_test.rounded(1)
ran_out = np.char.mod("Patience ran out at stage %d.", stop.last)
ending = np.where(stop.stopped, ran_out, f"It hit the {model.STAGES}-stage limit, still waiting.")
stopping = Figure(
    Panel(
        wait.draw("rect", x, until, label="waiting", color=gold, opacity=0.16, tooltip=None)
        + charts.error_curves(curves, x, y, tooltip=("train", "validation", "test"), labels=charts.ERRORS)
        + curves.draw("line", *axes, label="validation", color=gold, strokeDash=style.DASHED, tooltip=None)
        + wait.draw("rule", x, color=gold)
        + wait.draw("circle", *axes, color=gold, size=110),
        "Error by stage. Training error keeps falling, while validation and test error level off. A line "
        "marks the stage that early stopping keeps.",
        title="When to stop",
        height=300,
    ),
    Panel(
        perfect.mark_line(color=color.GREY, strokeWidth=1, tooltip=None, style="backdrop")
        + weighed.draw("circle", *both, label="test penguins", color=style.TEST, size=40, opacity=0.7),
        "Predicted against real mass for the test penguins, which lie along the diagonal.",
        title="The model that is kept",
        height=300,
    ),
    columns=[3, 2],
    controls=[patience, split],
    readouts=[
        Readout("kept", kept, label="Stage kept"),
        Readout("validation", kept_validation, precision=1, label="Validation error", unit=" g", color=gold),
        Readout("test", shown_test, label="Test error", unit=" g", color=style.TEST),
        Readout("ending", Column(ending, split, patience), label="Why it stopped", sentence=True),
    ],
    caption="Boosting stops when the validation error has set no new low for *patience* stages, and goes "
    "back to the last low. It also stops at a limit of {{ setup.stages }} stages, where a later low may be "
    "missed. The curves run on to show what it would have met. Each split deals the same penguins into the "
    "three groups afresh. Depth {{ setup.depth }}, learning rate {{ setup.rate }}.",
)

regret = shown_test - shown_test.at(patience=1)
stages, errors, regrets = (each.at(patience=patience.default).values for each in (kept, kept_test, regret))
mean = kept_test.reduce(np.mean, split)
halt = SimpleNamespace(
    patience=patience.default,
    longest=patience.values[-1],
    flat=test.at(row=0).values.mean(),
    stage=kept.opening(),
    hasty_stage=kept.opening(patience=1),
    hasty=mean.opening(patience=1),
    usual=mean.opening(),
    patient=mean.opening(patience=patience.values[-1]),
    never=test.at(row=model.STAGES).values.mean(),
    earliest=stages.min(),
    latest=stages.max(),
    lucky=split.values[errors.argmin()],
    unlucky=split.values[errors.argmax()],
    lowest=errors.min(),
    highest=errors.max(),
    backfire=split.values[regrets.argmax()],
    backfire_by=regrets.max(),
)
claim("training error only falls", np.diff(train.values) <= 0)
claim("patience 1 stops early on the first split", halt.hasty_stage < halt.stage)
claim("moderate patience beats haste and never stopping", halt.usual < min(halt.hasty, halt.never))
claim("more patience changes little", abs(halt.patient - halt.usual) < 2)
claim("the split matters far more than the patience", np.ptp(errors) > 10 * (halt.hasty - halt.usual))
claim("validation error never rises with patience", np.diff(kept_validation.values) <= 0)

haste_wins = Challenge(
    stopping,
    "In {{ stopping }}, find a split and a patience with a test error at least 5 g *higher* than patience 1 "
    "gives on that split.",
    regret >= 5,
    answer="On split {{ halt.backfire }}, [patience {{ halt.patience }}]({{ stopping.at(split=halt.backfire, "
    "patience=halt.patience) }}) is {{ halt.backfire_by | fixed(0) }} g worse than [patience 1]({{ "
    "stopping.at(split=halt.backfire, patience=1) }}). Waiting can only improve the validation error. The "
    "test penguins are free to disagree.",
)
claim("patience backfires by 5 g on some split", halt.backfire_by >= 5)
