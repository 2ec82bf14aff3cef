"""The bike hours, added up into days."""

from pathlib import Path

import numpy as np

from builder import Table

COLUMNS = {
    "atemp": "feels like",
    "temp": "temperature",
    "yr": "year",
    "mnth": "month",
    "season": "season",
    "hum": "humidity",
    "weathersit": "weather",
    "windspeed": "wind",
    "weekday": "weekday",
    "workingday": "working day",
}

_lines = (Path(__file__).parents[1] / "_shared/data/bike-hours.csv").read_text(encoding="utf-8").splitlines()
_header = _lines[0].split(",")
_hours = np.loadtxt(_lines[1:], delimiter=",", usecols=[_header.index(name) for name in ("cnt", *COLUMNS)])
_, _first, _count = np.unique([line.split(",")[1] for line in _lines[1:]], True, return_counts=True)
_sums = np.add.reduceat(_hours, _first)

rides = _sums[:, 0]
X = (_sums[:, 1:] / _count[:, None]).round(4)
"""Each column's mean over the day. The data set scales its weather to run from 0 to 1."""

table = Table(rides=rides, **dict(zip(COLUMNS, X.T, strict=True))).rounded(0.0001, rides=1.0)
LOAD = """
import numpy as np
from xgboost import XGBRegressor

days = np.genfromtxt("days.csv", delimiter=",", names=True)  # From "Download data".
"""
"""How the snippets on the days begin."""
