"""Tuning on the bike hours. `model.py` holds the calendar and the folds, and each other module a section."""

from .contest import bad_week, forecast, score
from .counts import poisson, quiet_hours
from .questions import churn, misses, patients
from .rush import cells, rush_hours
from .searching import found, one, one_change, search, settings
from .validating import cv, flattering, folds, leak

__all__ = [  # noqa: RUF022 (in the page's order)
    "forecast", "score", "rush_hours", "cells", "folds", "cv", "leak", "quiet_hours", "poisson", "settings",
    "one", "search", "found", "patients", "churn", "misses", "bad_week", "flattering", "one_change",
]  # fmt: skip
