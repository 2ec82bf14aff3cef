"""The test half-year, week by week, as a line, a forest and boosting forecast it."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from boosting.arrays import Floats
from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, x_axis, y_axis
from content._shared import bikes, style

from . import model
from .model import X, past, test

TREES, WEEKS, HOURS = 30, 26, 168
MONDAY = np.datetime64("2012-07-02")


def linear() -> Floats:
    """Least squares, with a column of 0 and 1 for each value of the calendar and of the kind of weather."""
    kinds = len(model.CALENDAR) + 1
    table = np.column_stack([*(x[:, None] == np.unique(x) for x in X.T[:kinds]), X[:, kinds:]])
    return np.asarray(table[test] @ np.linalg.lstsq(table[past], bikes.rides[past])[0])


def by_week(values: Floats) -> Floats:
    """The test hours as (week, hour of the week), with NaN where the file has no row."""
    since = (bikes.date[test] - MONDAY).astype(int) * 24 + bikes.hour[test]
    inside, weeks = (since >= 0) & (since < WEEKS * HOURS), np.full(WEEKS * HOURS, np.nan)
    weeks[since[inside]] = values[inside]
    return weeks.reshape(WEEKS, HOURS)


forest = boosting.fit_forest(X[past], bikes.rides[past], trees=TREES).predict(X[test])
forecasts = {"line": linear(), "forest": forest, "boosting": model.forecast}
overall = {name: bikes.rmse(each, test) for name, each in forecasts.items()}
mondays = (MONDAY + 7 * np.arange(WEEKS)).tolist()

method = Choice("model", {name: name.title() for name in forecasts}, default="boosting")
week = Slider(
    "week", {n: f"{day.day} {day:%b}" for n, day in enumerate(mondays, 1)}, default=6, label="Week of"
)
actual = by_week(bikes.rides[test])
predicted = np.array([by_week(each) for each in forecasts.values()])
missed = Column(np.sqrt(np.nanmean((predicted - actual) ** 2, axis=-1)), method, week, precision=0.1)

hours = Table(
    days=Column(np.arange(HOURS) / 24, "row", precision=0.01),
    rides=Column(actual, week, "row", precision=1),
    forecast=Column(predicted, method, week, "row", precision=1),
)
names = "['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'][floor(datum.value)]"
x = x_axis("days", "day", [0, 7], values=[n + 0.5 for n in range(7)], labelExpr=names, ticks=False)
y = y_axis("rides", "rides an hour", [-100, 1000])
tips = [alt.Tooltip("rides:Q"), alt.Tooltip("forecast:Q")]
forecast = Figure(
    Panel(
        hours.draw("area", x, y, label="what happened", color=style.TEST, opacity=0.3, tooltip=tips)
        + hours.draw(
            "line", x, y, label="forecast", y="forecast", color=style.MODEL, strokeWidth=1.5, tooltip=tips
        ),
        "Rides in each hour of one week, and a model's forecast. Working days have two sharp peaks and "
        "weekends one hump. The trees follow both, and the line gives every day the same shape.",
        height=320,
        phone_height=260,
    ),
    controls=[method, week],
    readouts=[
        Readout("week", missed, label="Error this week", color=style.TEST),
        Readout("overall", Column(list(overall.values()), method), precision=0.1, label="Over the half-year"),
    ],
    caption="Each model learned from January 2011 to June 2012, and saw none of these hours. "
    "A gap is an hour that the file lacks.",
)

line_wins = missed.at(model="line") < missed.at(model="boosting")
worst = int(missed.at(model="boosting").values.argmax())
score = SimpleNamespace(
    **overall,
    mean=bikes.rmse(bikes.rides[past].mean(), test),
    hours=len(X),
    past=int(past.sum()),
    test=int(test.sum()),
    columns=X.shape[1],
    trees=TREES,
    weeks=WEEKS,
    beats_line=int((~line_wins).values.sum()),
    beats_forest=int((missed.at(model="boosting") < missed.at(model="forest")).values.sum()),
    worst=worst + 1,
    busy=bikes.rides[test].mean(),
)
claim("boosting beats the forest, which beats the line", score.boosting < score.forest < score.line)
claim("boosting about halves the line's error", 0.45 < score.boosting / score.line < 0.55)
claim("the worst week is Thanksgiving's", str(mondays[worst]) == "2012-11-19")
claim("the forecast for Thanksgiving is too high", (predicted[2] - actual)[worst, 72:96].mean() > 30)
thanksgiving = by_week(bikes.column["holiday"][test])[worst, 84], by_week(bikes.working[test])[worst, 108]
claim("its Thursday is a holiday and its Friday a working day", np.array(thanksgiving) == 1)
claim("the line's Sunday morning peaks at 8", predicted[0, week.index(week.default), 144:156].argmax() == 8)

bad_week = Challenge(
    forecast,
    "**The bad week.** In {{ forecast }}, find the week in which boosting misses by most. What did "
    "it not know?",
    missed.equals(missed.at(model="boosting", week=worst + 1)) & Column(method.array == "boosting", method),
    answer="[Thanksgiving]({{ forecast.at(week=score.worst) }}). The table marks the Thursday as a "
    "holiday like "
    "any other, and the Friday as an ordinary working day. No setting makes up for what the columns "
    "leave out.",
)
