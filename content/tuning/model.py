"""The columns, the calendar, and the cross-validation that every figure shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import boosting
from boosting.arrays import Floats
from content._shared import bikes

Rows = NDArray[np.bool_]
Folds = list[tuple[Rows, Rows]]

CALENDAR = ["hr", "workingday", "weekday", "holiday", "yr", "mnth", "season"]
FEATURES = [*CALENDAR, "weathersit", "temp", "atemp", "hum", "windspeed"]
USUAL: dict[str, Any] = {"learning_rate": 0.1, "stages": 100, "leaves": 31, "min_leaf": 20}
USUAL |= {"subsample": 1.0, "features_per_tree": 1.0, "l2": 0}

X = bikes.table(FEATURES)
quarter = bikes.column["yr"] * 4 + (bikes.column["mnth"] - 1) // 3
past, test = quarter < 6, quarter >= 6
FORWARD: Folds = [(quarter < held_out, quarter == held_out) for held_out in (3, 4, 5)]


def fit(rows: Rows, table: Floats = X, **settings: Any) -> boosting.Model:
    return boosting.fit(table[rows], bikes.rides[rows], bins=255, newton=True, **(USUAL | settings))


def held_out(folds: Folds, table: Floats = X, **settings: Any) -> Floats:
    """Each hour's rides, as predicted by the fold that holds it out. NaN where none does."""
    F = np.full(len(table), np.nan)
    for train, validation in folds:
        F[validation] = fit(train, table, **settings).predict(table[validation])
    return np.exp(F) if settings.get("loss") == "poisson" else F


def errors(predicted: Floats, folds: Folds = FORWARD) -> Floats:
    return np.array([bikes.rmse(predicted[rows], rows) for _, rows in folds])


forward = held_out(FORWARD)
usual_errors = errors(forward)
forecast = fit(past).predict(X[test])
test_error = bikes.rmse(forecast, test)
