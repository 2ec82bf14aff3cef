"""One prediction at a time, through four days."""

from types import SimpleNamespace

import numpy as np

from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Snippet, claim, sweep
from content._shared import bikes, style

from . import falls
from .model import DEPTH, HOUR, HUMIDITY, NAMES, TEMPERATURE, WEATHER, WORKING, X, booster

DAYS = {"2012-06-13": "June Wednesday", "2012-06-17": "June Sunday", "2011-12-07": "Wet Wednesday"}
SKIES = ["Clear", "Mist or cloud", "Rain or snow", "Storm"]
day = Choice("day", DAYS)
hour = Slider("hour", {n: f"{n % 12 or 12} {'am' if n < 12 else 'pm'}" for n in range(24)}, default=8)

rows = np.array([np.flatnonzero(bikes.date == np.datetime64(each)) for each in DAYS])
parts = booster.contributions(X[rows.ravel()]).reshape(*rows.shape, -1)
pushes, base, predicted = parts[..., :-1], parts[0, 0, -1], parts.sum(axis=-1)


def facts(row: int) -> list[str]:
    date, clock = bikes.date[row].item(), bikes.hour[row]
    return [
        f"{clock % 12 or 12} {'am' if clock < 12 else 'pm'}",
        "Working day" if bikes.working[row] else "Day off",
        str(date.year),
        f"{bikes.celsius[row]:.0f} °C",
        f"{X[row, HUMIDITY]:.0%} humidity",
        f"{date:%B}",
        SKIES[int(X[row, WEATHER]) - 1],
    ]


def explain(day: str, hour: int) -> dict[str, list[object]]:
    at = list(DAYS).index(day), hour
    return falls.steps(facts(rows[at]), base, pushes[at].tolist(), "Prediction")


waterfall = Figure(
    Panel(
        falls.chart(sweep(explain, day, hour, precision=0.1), [-100, 900]),
        "A bar for each of seven features leads from the average prediction to this hour's.",
        height=320,
        phone_height=290,
        margin={"left": 100},
    ),
    controls=[day, hour],
    readouts=[
        Readout("prediction", Column(predicted, day, hour), precision=1, color=style.MODEL),
        Readout("actual", Column(bikes.rides[rows], day, hour), precision=1, label="What happened"),
    ],
    snippet=Snippet(
        "Run this in XGBoost",
        f"""
        import pandas as pd
        import xgboost

        hours = pd.read_csv("bike-hours.csv")
        X = hours[{str(list(NAMES)).replace("'", '"')}]
        settings = dict(eta=0.1, max_depth={DEPTH}, min_child_weight=20, reg_lambda=0)
        model = xgboost.train(settings, xgboost.DMatrix(X, hours.cnt), 100)

        row = X[(hours.dteday == $day) & (hours.hr == $hour)]
        [parts] = model.predict(xgboost.DMatrix(row), pred_contribs=True)
        print(pd.Series(parts, [*X, "base"]).round())
        """,
    ),
    caption="Read from the top. Each bar starts where the one above ended, at the upright tick. The "
    "numbers are "
    "rounded one by one, so their sum can be off by a ride or two.",
)

WEDNESDAY, SUNDAY, WET = range(len(DAYS))
shown = SimpleNamespace(
    features=len(NAMES),
    depth=DEPTH,
    base=base,
    total=predicted[WEDNESDAY, 8],
    hour=pushes[WEDNESDAY, 8, HOUR],
    working=pushes[WEDNESDAY, 8, WORKING],
    sunday_hour=pushes[SUNDAY, 8, HOUR],
    sunday_off=pushes[SUNDAY, 8, WORKING],
    night=predicted[WEDNESDAY, 4],
    rain=-pushes[WET, 17, WEATHER],
    night_warmth=pushes[WEDNESDAY, 4, TEMPERATURE],
)
claim("the parts add up to the prediction", np.allclose(predicted.ravel(), booster.predict(X[rows.ravel()])))
claim("the base value is the mean of the rides", np.isclose(base, bikes.rides.mean()))
claim(
    "the days are as named",
    (bikes.working[rows].T == [True, False, True]).all() and (X[rows[WET], WEATHER] == 3).mean() > 0.5,
)
claim(
    "8 am is worth less on Sunday",
    0 < shown.sunday_hour < 0.6 * shown.hour and shown.sunday_off < 0 < shown.working,
)
claim("at 4 am warmth is credited with more than the whole prediction", shown.night_warmth > shown.night > 0)

day_off_helps = Challenge(
    waterfall,
    "**A good day off.** In {{ waterfall }}, find an hour at which being a day off adds more than 50 rides.",
    Column(~bikes.working[rows] & (pushes[..., WORKING].round() > 50), day, hour),
    answer="Try [Sunday at 1 pm]({{ waterfall.at(day='2012-06-17', hour=13) }}). The same fact took "
    "rides away "
    "at 8 am. A SHAP value belongs to a feature *in one row*.",
)
claim("a day off helps at 1 pm", pushes[SUNDAY, 13, WORKING] > 51)
rain_rules = Challenge(
    waterfall,
    "**Washed out.** Find an hour at which the weather and the humidity together take away more "
    "than 100 rides.",
    Column(pushes[..., [WEATHER, HUMIDITY]].round().sum(axis=-1) < -100, day, hour),
    answer="[The wet day’s evening rush]({{ waterfall.at(day='2011-12-07', hour=17) }}). Rain takes "
    "most where "
    "there is most to take. And wet air comes with rain, so the two features split the blame.",
)
wet = pushes[WET][:, [WEATHER, HUMIDITY]].sum(axis=-1)
claim("rain costs most in the evening rush", wet[17] < -101 and wet.argmin() in (17, 18))
claim("the weather alone takes many rides then", shown.rain > 50)
