"""Two years of Capital Bikeshare, one row an hour, in time order. `data/bike-hours.txt` has the credit."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from boosting.arrays import Floats

_head, *_lines = (Path(__file__).parent / "data/bike-hours.csv").read_text(encoding="utf-8").splitlines()
_numeric = {name: place for place, name in enumerate(_head.split(",")) if name != "dteday"}
_numbers = np.loadtxt(_lines, delimiter=",", usecols=list(_numeric.values()))

column: dict[str, Floats] = dict(zip(_numeric, _numbers.T, strict=True))
"""The file's numbers, under its own names."""
date = np.loadtxt(_lines, "datetime64[D]", delimiter=",", usecols=1)
day = (date - date[0]).astype(int)
hour = column["hr"].astype(int)
working = column["workingday"] == 1
rides = column["cnt"]
# The file scales temperatures from −8 to 39 °C into 0 to 1.
celsius = 47 * column["temp"] - 8


def table(names: Iterable[str]) -> Floats:
    return np.column_stack([column[name] for name in names])


def rmse(predicted: Floats, rows: np.ndarray) -> float:
    """The root mean squared error of predictions for these rows, in rides an hour."""
    return float(np.sqrt(np.mean((predicted - rides[rows]) ** 2)))
