"""Under log loss, `min_child_weight` stops the trees where the model is already sure."""

from types import SimpleNamespace
from typing import Any

import numpy as np

import boosting
from builder import Challenge, Figure, Panel, Readout, Slider, Snippet, Table, claim, sweep, y_axis
from content._shared import charts, style

POINTS, STAGES = 100, 100
weight = Slider("weight", [0, 0.3, 1, 2, 3, 5, 8, 10, 15], default=1, label="Least H")


def chance(x: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(6 - 12 * x)))


_random = np.random.default_rng(1)
_X = _random.random((2100, 1))
_y = 1.0 * (_random.random(2100) < chance(_X[:, 0]))
_order = _X[:POINTS, 0].argsort()
X, y = _X[_order], _y[_order]


def _run(weight: float) -> dict[str, Any]:
    fit = boosting.fit(X, y, 0.3, 2, stages=STAGES, loss="log", newton=True, l2=1, min_curvature=weight)
    p = fit.probability(X)
    return {
        "x": charts.step_edges(X[:, 0]),
        "p": charts.step_heights(p),
        "H": np.sum(p * (1 - p)),
        "splits": sum(len(fit.tree(index).splits) for index in range(STAGES)),
        "loss": fit.staged_loss(_X[POINTS:], _y[POINTS:])[-1],
    }


_runs = sweep(_run, weight).rounded(0.001, H=0.1)
_p = y_axis("p", "probability of class 1", [-0.06, 1.06], values=[0, 0.5, 1], format=".2~f")
_line = np.linspace(0, 1, 41)
_classes = [
    Table(x=X[y == label, 0], p=label)
    .rounded(0.001)
    .draw("point", charts.x_axis(), _p, label=f"class {label}", color=hue, shape=shape, filled=True, size=30)
    for label, (hue, shape) in enumerate(zip(style.CLASSES, ("circle", "triangle"), strict=True))
]

figure = Figure(
    Panel(
        charts.truth(Table(x=_line, p=chance(_line)).rounded(0.001), _p, "truth")
        + charts.staircase(_runs, _p, label="ensemble")
        + _classes[0]
        + _classes[1],
        "The true probability rises in an S. The ensemble's is jagged when the least H is small, and has a "
        "few broad steps when it is large.",
    ),
    controls=[weight],
    readouts=[
        Readout("splits", _runs["splits"]),
        Readout("curvature", _runs["H"], label="H of all rows"),
        Readout("loss", _runs["loss"], label="Test log loss", color=style.TEST),
    ],
    snippet=Snippet(
        "Run this in XGBoost",
        """
        import numpy as np
        from xgboost import XGBClassifier

        random = np.random.default_rng(1)
        X = random.random((2100, 1))
        y = random.random(2100) < 1 / (1 + np.exp(6 - 12 * X[:, 0]))

        model = XGBClassifier(max_depth=2, tree_method="exact", min_child_weight=$weight)
        p = model.fit(X[:100], y[:100]).predict_proba(X)[:, 1]

        print("Splits", "".join(model.get_booster().get_dump()).count("yes="))
        print("H of all rows", np.sum(p[:100] * (1 - p[:100])))
        print("Test log loss", -np.log(np.where(y, p, 1 - p))[100:].mean())
        """,
    ),
    caption=f"{STAGES} trees of depth 2 on {POINTS} points, at XGBoost’s default learning rate of 0.3. "
    "“Least H” is `min_child_weight`.",
)

_loss, _splits = _runs["loss"].rounded(0.001), _runs["splits"]
_best = weight.values[_loss.values.argmin()]
found = SimpleNamespace(
    points=POINTS,
    first_H=POINTS * y.mean() * (1 - y.mean()),
    last_H=_runs["H"].opening(),
    default=_loss.opening(),
    best=_best,
    lowest=_loss.opening(weight=_best),
)
claim("a larger least H than the default does better here", 1 < _best < 10)
claim("a least H of 15 allows no split", _splits.opening(weight=15) == 0 and found.first_H < 30)
claim("H falls as the model learns", found.last_H < found.first_H / 2)

thrift = Challenge(
    figure,
    "**A handful of splits.** Get a test log loss below 0.4 with fewer than 20 splits in all.",
    (_loss < 0.4) & (_splits < 20) & (_splits > 0),
    answer="Ask for so much $H$ that, after the first few trees, the rows no longer have enough for two "
    "leaves. Every later tree is then a single leaf, and the boosting has in effect stopped itself.",
)
