"""A model-written table of shops, and the project that an owner gets for it."""

import csv
import shutil
from datetime import date, timedelta

import numpy as np

from tests.support.sites import REPOSITORY

SHARED = REPOSITORY / "content/_shared"
SMALL_GRID = {"rates": [0.1, 0.3], "leaves": [4, 8], "stages": 30}
HOSTILE = [
    "</script><script>window.hacked=1</script>",
    '<img src=x onerror="window.hacked=1">',
    "{{ 7*191 }} $x_1$ *a* [b](c)",
    "datum.a['b'] \\ \" ''' $rate",
]


def shops(n=200):
    """Columns of text. `revenue`, `busy` and `grade` are the three kinds of target."""
    random = np.random.default_rng(0)
    area, town = random.uniform(500, 3000, n), random.integers(3, size=n)
    revenue = 3 * area + 4000 * (town == 1) + random.normal(0, 900, n)
    place = revenue.argsort().argsort() / n
    return {
        "id": [str(row + 1) for row in range(n)],
        "opened": [str(date(2020, 1, 1) + timedelta(5 * row)) for row in range(n)],
        "town": [["Ayr", "Zürich", "St Ives"][each] for each in town],
        "area": [f"{each:.2f}" for each in area],
        "staff": ["" if row % 20 == 3 else str(each) for row, each in enumerate(random.integers(1, 30, n))],
        "revenue": [f"{each:.2f}" for each in revenue],
        "busy": ["yes" if each > 0.6 else "no" for each in place],
        "grade": [["low", "fair", "top"][int(3 * each)] for each in place],
    }


def for_target(target, n=200):
    others = {"revenue", "busy", "grade"} - {target}
    return {name: cells for name, cells in shops(n).items() if name not in others}


def save(path, columns, **dialect):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def owners_project(root, columns, target, **options):
    shutil.copytree(
        SHARED / "report", root / "content/_shared/report", ignore=shutil.ignore_patterns("__*__")
    )
    for name in ("charts.py", "style.py"):
        shutil.copy(SHARED / name, root / "content/_shared")
    shutil.copytree(SHARED / "report/page", root / "content", dirs_exist_ok=True)
    code = root / "content/figures.py"
    more = "".join(f"{name}={value!r}, " for name, value in options.items())
    text = code.read_text(encoding="utf-8").replace("stages=300,", f"stages=30, {more}")
    code.write_text(text.replace('"TARGET"', repr(target)), encoding="utf-8")
    save(root / "data/table.csv", columns)
    return root
