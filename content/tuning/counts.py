"""Squared and Poisson loss at the quietest hour of the night."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Choice, Column, Figure, Panel, Readout, Table, claim, color, y_axis
from content._shared import bikes, style

from . import model

HOUR = 4
loss = Choice("loss", {"squared": "Squared", "poisson": "Poisson"})
predicted = np.array([model.forward, model.held_out(model.FORWARD, loss="poisson")])
scored = ~np.isnan(model.forward)
night = scored & (bikes.hour == HOUR)

negative = (predicted[:, scored] < 0).sum(axis=1)
at_night = np.array([bikes.rmse(each[night], night) for each in predicted])
by_fold = np.array([model.errors(each) for each in predicted])

nights = Table(
    date=bikes.date[night], rides=bikes.rides[night], forecast=Column(predicted[:, night], loss, "row")
)
nights = nights.rounded(forecast=0.1, rides=1)
x, y = alt.X("date:T", title="date").axis(format="%b", tickCount=5), y_axis("rides", "rides from 4 to 5 am")
quiet_hours = Figure(
    Panel(
        Table(rides=0).draw("rule", y, color=color.INK, tooltip=None, style="backdrop")
        + nights.draw("circle", x, y, label="what happened", color=style.VALIDATION, size=16)
        + nights.draw("line", x, y, label="forecast", y="forecast", color=style.MODEL, strokeWidth=1.25),
        "Rides at 4 am over nine months, and their forecast. With squared loss it swings widely and falls "
        "below zero. With Poisson loss it stays close, and above zero.",
        height=280,
    ),
    controls=[loss],
    readouts=[
        Readout(
            "night", Column(at_night, loss), precision=0.1, label="Error at 4 am", color=style.VALIDATION
        ),
        Readout("overall", Column(by_fold.mean(axis=1), loss), precision=0.1, label="At all hours"),
        Readout("negative", Column(negative, loss), label="Forecasts below zero"),
    ],
    caption="The three forward folds end to end, October 2011 to June 2012. Forecasts below zero are counted "
    "over all hours of the day.",
)
poisson = SimpleNamespace(
    negative=negative[0], night=at_night, overall=by_fold.mean(axis=1), lowest=np.nanmin(model.forward)
)
claim("only squared loss forecasts fewer than no rides", negative[0] > 0 == negative[1])
claim("squared loss does so at 4 am", predicted[0, night].min() < 0)
claim("Poisson loss is much better at night", at_night[1] < 0.7 * at_night[0])
claim("over all hours the two are level", abs(poisson.overall[1] / poisson.overall[0] - 1) < 0.03)
