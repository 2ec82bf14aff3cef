"""Each tree may use only some of the columns."""

from types import SimpleNamespace

import altair as alt
import numpy as np

import boosting
from builder import Column, Download, Figure, Panel, Readout, Slider, Snippet, Table, claim, x_axis, y_axis
from content._shared import style

from . import days

DRAWS, STAGES = 6, 100
MARGIN = 0.02
"""How far XGBoost, with its own draws, may be from the figure."""
share = Slider("share", [0.1, 0.2, 0.3, 0.5, 0.8, 1], default=1, label="Share of columns")

_test = np.arange(len(days.rides)) % 4 == 3
_train = days.X[~_test], days.rides[~_test]
_fits = [
    boosting.fit(
        *_train, 0.1, 4, stages=STAGES, newton=True, l2=1, features_per_tree=float(each), seed=range(DRAWS)
    )
    for each in share.values
]
errors = np.array([np.sqrt(fit.staged_loss(days.X[_test], days.rides[_test])[:, -1]) for fit in _fits])
_credit = 100 * np.array([fit.feature_importance().mean(axis=0) for fit in _fits])
_mean = Column(errors.mean(axis=1), share, precision=1.0)

_names = list(days.COLUMNS.values())
_bars = Table(column=_names, credit=Column(_credit, share, "row", precision=0.1))
_order = [_names[index] for index in np.argsort(-_credit[-1])]
_x = x_axis("columns", "share of columns", [0, 1.05], values=share.values, format=".1~f")
_draws = Table(columns=np.repeat(share.array, DRAWS), error=errors.ravel()).rounded(1.0, columns=0.1)
_means = Table(columns=share.values, error=errors.mean(axis=1)).rounded(1.0, columns=0.1)
_now = Table(columns=Column(share.values, share), error=_mean)
_y = y_axis("error", "rides a day", [errors.min() // 50 * 50, errors.max() // 50 * 50 + 50])

figure = Figure(
    Panel(
        _bars.draw(
            "bar",
            x_axis("credit", "% of all gain"),
            alt.Y("column:N", title=None, sort=_order),
            color=style.MODEL,
        ),
        "A bar for each column's share of the gain. With fewer columns a tree, the bars are more even.",
        title="Which columns do the work",
        height=250,
        phone_height=200,
        margin={"left": 84},
    ),
    Panel(
        _draws.draw("circle", _x, _y, label="one draw", size=20, color=style.TEST, opacity=0.45)
        + _means.draw("line", _x, _y, label="mean", color=style.TEST)
        + _now.draw("point", _x, _y, color=style.TEST, size=130, strokeWidth=2),
        "Test error by the share of columns. It is high at a tenth, and about level from a half upwards.",
        title="Test error",
        height=250,
        phone_height=150,
        drag={share: "x"},
    ),
    controls=[share],
    readouts=[Readout("error", _mean, label="Mean test error", color=style.TEST)],
    buttons=[Download("Download data", days.table, filename="days.csv")],
    snippet=Snippet(
        "Run this in XGBoost",
        days.LOAD
        + f"""X = np.column_stack([days[name] for name in days.dtype.names if name != "rides"])
y, test = days["rides"], np.arange(len(days)) % 4 == 3

errors = []
for seed in range({DRAWS}):  # XGBoost draws other columns than the figure did.
    model = XGBRegressor(
        learning_rate=0.1, max_depth=4, tree_method="exact",
        colsample_bytree=$share, random_state=seed,
    ).fit(X[~test], y[~test])
    errors.append(np.sqrt(np.mean((y[test] - model.predict(X[test])) ** 2)))
print("Mean test error", np.mean(errors))
""",
    ),
    caption=f"{STAGES} trees of depth 4 at a learning rate of 0.1, fitted {DRAWS} times with different "
    "draws. Every fourth day is held out, and the error is the root of the mean squared error. XGBoost makes "
    f"its own draws and breaks ties its own way, so its mean differs by up to {MARGIN:.0%}.",
)

_twins = [_names.index(name) for name in ("temperature", "feels like")]
found = SimpleNamespace(
    days=len(days.rides),
    columns=len(_names),
    whole=_credit[-1, _twins] / 100,
    fifth=_credit[share.index(0.2), _twins] / 100,
    error={str(each): _mean.opening(share=each) for each in share.values},
)
claim("the two temperatures are near copies", np.corrcoef(days.X[:, _twins].T) > 0.98)
claim("with every column, the temperature takes most of their gain", found.whole[0] > 2 * found.whole[1])
claim("with a fifth, they share it more evenly", max(found.fifth) < 1.4 * min(found.fifth))
claim("half the columns do about as well as all", abs(found.error["0.5"] / found.error["1"] - 1) < 0.03)
claim("one column a tree does much worse", found.error["0.1"] > 1.2 * found.error["1"])
