"""Rides against warmth, with and without a rule on the direction."""

from types import SimpleNamespace

import numpy as np

import boosting
from builder import (
    Challenge,
    Choice,
    Column,
    Download,
    Figure,
    Panel,
    Readout,
    Slider,
    Snippet,
    Table,
    claim,
    x_axis,
    y_axis,
)
from content._shared import charts, style

from . import days

direction = Choice("direction", {0: "None", 1: "Never falls", -1: "Never rises"}, label="Constraint")
stages = Slider("stages", [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100], default=100)

_year = days.X[:, list(days.COLUMNS).index("yr")] == 1
_X, _rides = days.X[_year, :1], days.rides[_year]
_train = np.arange(len(_rides)) % 4 == 2
_order = _X[_train, 0].argsort()
X, y = _X[_train][_order], _rides[_train][_order]

_fits = [
    boosting.fit(X, y, 0.3, 2, stages=stages.values[-1], newton=True, l2=1, monotone=[each])
    for each in direction.values
]
_F = np.array([fit.staged_predict(X)[stages.array] for fit in _fits])
_train_error, _test_error = (
    Column(np.sqrt([fit.staged_loss(*rows)[stages.array] for fit in _fits]), direction, stages, precision=1.0)
    for rows in ((X, y), (_X[~_train], _rides[~_train]))
)
_x = x_axis("x", "how warm it feels, from 0 to 1", [0.1, 0.9])
_y = y_axis("rides", "rides a day", [0, 9000], labelExpr="datum.value ? datum.value / 1000 + 'k' : 0")
_steps = Table(
    x=Column(charts.step_edges(X[:, 0]).clip(0.1, 0.9), "row", precision=0.001),
    rides=Column(charts.step_heights(_F), direction, stages, "row", precision=10.0),
)

figure = Figure(
    Panel(
        Table(x=X[:, 0], rides=y).draw("circle", _x, _y, label="training days", size=30, color=style.TRAIN)
        + _steps.draw("line", _x, _y, label="ensemble", interpolate="step-after", color=style.MODEL),
        "Rides rise with warmth and dip on the hottest days. Without a constraint the ensemble zigzags; told "
        "never to fall, it climbs and then stays level.",
        height=280,
    ),
    controls=[direction, stages],
    readouts=[
        Readout("train", _train_error, label="Training error", color=style.TRAIN),
        Readout("test", _test_error, label="Test error", color=style.TEST),
    ],
    buttons=[Download("Download data", days.table, filename="days.csv")],
    snippet=Snippet(
        "Run this in XGBoost",
        days.LOAD
        + """days = days[days["yr"] == 1]
X, y = days["atemp"].reshape(-1, 1), days["rides"]
train = np.arange(len(days)) % 4 == 2

model = XGBRegressor(
    n_estimators=$stages, max_depth=2, tree_method="exact",
    monotone_constraints=($direction,),
).fit(X[train], y[train])

squares = (y - model.predict(X)) ** 2
print("Training error", np.sqrt(squares[train].mean()))
print("Test error", np.sqrt(squares[~train].mean()))
""",
    ),
    caption="Trees of depth 2 learn from every fourth day of 2012, and are tested on the rest. The errors "
    "are in rides a day.",
)

_free = _test_error.at(direction=0)
found = SimpleNamespace(
    free=_test_error.opening(),
    rising=_test_error.opening(direction=1),
    stopped=_free.values.min(),
    stop=stages.values[_free.values.argmin()],
    hot=_rides[_X[:, 0] > 0.72].mean(),
    warm=_rides[(_X[:, 0] > 0.55) & (_X[:, 0] <= 0.65)].mean(),
)
claim("the constraint raises the training error", _train_error.opening(direction=1) > _train_error.opening())
claim("the constraint lowers the test error", found.rising < 0.95 * found.free)
claim("stopping early does about as well", abs(found.stopped / found.rising - 1) < 0.03)
claim("the hottest days have fewer rides than warm ones", found.hot < 0.95 * found.warm)
claim("the constrained ensemble never falls", np.diff(_F[direction.index(1)]) >= 0)
claim("the wrong constraint leaves it almost flat", np.ptp(_F[direction.index(-1), -1]) < 0.2 * np.ptp(y))

_goal = np.ceil(found.stopped / 10) * 10
no_rule = Challenge(
    figure,
    f"**No rule needed.** With no constraint, get the test error down to {_goal:,.0f} or less.",
    Column(direction.values, direction).equals(0) & (_test_error.rounded(1.0) <= _goal),
    answer="Stop after a few trees, before the zigzags come. The difference is that you had to find that "
    "stage, and nothing promises that the curve only rises.",
)
