"""The flights sample, as arrays. flights.txt describes the columns."""

import csv
from pathlib import Path

import numpy as np

from builder import Download, Table

LATE = 15
"""A flight that arrives this many minutes behind schedule, or more, is late."""
FEATURES = ["departure", "month", "weekday", "distance", "temp", "humid", "wind_speed", "precip", "visib"]

with Path(__file__).with_name("flights.csv").open(encoding="utf-8", newline="") as _file:
    text = {name: cells for name, *cells in zip(*csv.reader(_file), strict=True)}

X = np.array([text[name] for name in FEATURES], float).T.copy()
delay = np.array(text["arr_delay"], float)
late = (delay >= LATE).astype(float)
day = np.array(text["day"], int)
train = day % 2 == 1
"""Whole days are held out, as the flights of one day share its storms."""

READ = f"""
import numpy as np
import pandas as pd

flights = pd.read_csv("flights.csv")  # From "Download flights", under Figure 1.
X = flights[["{'", "'.join(FEATURES[:5])}",
             "{'", "'.join(FEATURES[5:])}"]]
late, train = flights.arr_delay >= {LATE}, flights.day % 2 == 1
"""
"""The same in pandas, to open a snippet."""


def download() -> Download:
    names = ("carrier", "origin", "dest")
    columns = {name: np.array(cells, str if name in names else float) for name, cells in text.items()}
    return Download("Download flights", Table(None, **columns), filename="flights.csv")
