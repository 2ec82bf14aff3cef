"""Tables as people and spreadsheets save them: the same data, or a message that names the cause."""

import re
import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

from content._shared.report import cells
from content._shared.report.cells import TableError
from content._shared.report.columns import understand
from tests.support.reports import for_target, save
from tests.support.sites import REPOSITORY

SHOPS = for_target("revenue", 60)


@pytest.fixture
def file(tmp_path):
    return save(tmp_path / "shops.csv", SHOPS, lineterminator="\n")


def assert_is_the_shops(data):
    frame = pd.DataFrame(SHOPS)
    opened = pd.to_datetime(frame.opened).dt
    assert data.names == ["opened: month", "opened: day", "opened: weekday", "town", "area", "staff"]
    expected = [opened.month, opened.day, opened.day_of_week + 1, frame.area, frame.staff.replace("", np.nan)]
    np.testing.assert_array_equal(np.delete(data.X, 3, axis=1).T, np.array(expected, float))
    assert [data.labels[3][int(code)] for code in data.X[:, 3]] == SHOPS["town"]
    assert data.y.tolist() == [float(cell) for cell in SHOPS["revenue"]]
    assert [note.gaps for note in data.notes] == [0, 0, 0, 0, 3, 0]


FILES = {
    "plain": lambda text: text,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "trailing separator": lambda text: text.replace("\n", ",\n"),
    "margin": lambda text: re.sub("(?m)^", ",", text),
    "a title that names the target": lambda text: "Shops, revenue\n\n,,,\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n\n,,,,,\n"),
    "spaces": lambda text: text.replace(",", " , "),
}


@pytest.mark.parametrize("variant", FILES)
def test_files(file, variant):
    file.write_bytes(FILES[variant](file.read_text(encoding="utf-8")).encode())
    assert_is_the_shops(understand(file, " Revenue"))


def dated(form):
    return "opened", lambda cell: date.fromisoformat(cell).strftime(form)


CELLS = {
    "thousands": ("area", lambda cell: f"{float(cell):,.2f}"),
    "continental": ("area", lambda cell: f"{float(cell):,.2f} €".translate(str.maketrans(",.", ".,"))),
    "narrow spaces": ("area", lambda cell: f"{float(cell):,.2f}".replace(",", "\u202f")),
    "dollars": ("revenue", lambda cell: f"${cell}"),
    "per cent": ("area", lambda cell: f"{cell}%"),
    **{gap: ("staff", lambda cell, gap=gap: cell or gap) for gap in ["NA", "N/A", "null", "?", "#DIV/0!"]},
    **{form: dated(form) for form in ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%FT%TZ"]},
}


@pytest.mark.parametrize("variant", CELLS)
def test_cells(file, variant):
    name, respell = CELLS[variant]
    assert_is_the_shops(understand(save(file, SHOPS | {name: map(respell, SHOPS[name])}), "revenue"))


def test_a_category_is_one_in_any_case(file):
    towns = [SHOPS["town"][0].upper(), SHOPS["town"][1].lower() + " ", *SHOPS["town"][2:]]
    assert_is_the_shops(understand(save(file, SHOPS | {"town": towns}), "revenue"))


def test_data_frames(file):
    for frame in pd.read_csv(file, parse_dates=["opened"]), pl.scan_csv(file, try_parse_dates=True):
        assert_is_the_shops(understand(frame, "revenue"))


def test_what_is_left_out_is_listed_and_counted(file):
    more = {"note": [f"Seen on visit {row}" for row in range(60)], "land": ["UK"] * 60, "spare": [""] * 60}
    more |= {
        "till_id": [str(7919 * row % 10007) for row in range(60)],
        "revenue": ["", *SHOPS["revenue"][1:]],
    }
    data = understand(save(file, SHOPS | more), "revenue", drop=["Staff"])
    left_out = [note.column for note in data.notes if note.meaning.startswith("left out")]
    assert left_out == ["id", "staff", "note", "land", "spare", "till_id"]
    assert (len(data.y), data.no_target) == (59, 1)


@pytest.mark.parametrize(
    ("values", "kind", "classes"),
    [("01", None, 2), ("123", None, 3), ("123", "number", 0), (["1.5", "2", "4"], None, 0), ("ab", None, 2)],
)
def test_the_kind_of_target(file, values, kind, classes):
    save(file, SHOPS | {"revenue": list(values) * (60 // len(values))})
    assert len(understand(file, "revenue", kind=kind).classes) == classes


def changed(name, row, cell):
    return SHOPS | {name: [*SHOPS[name][:row], cell, *SHOPS[name][row + 1 :]]}


def with_row(place, *row):
    return {
        name: [*old[:place], new, *old[place:]] for (name, old), new in zip(SHOPS.items(), row, strict=True)
    }


TOTALS = [f"{sum(float(cell or 0) for cell in SHOPS[name]):.2f}" for name in ("area", "staff", "revenue")]
FAULTS = {
    "Row 9, column 'area': 'big' is not a number": changed("area", 7, "big"),
    "Row 9, column 'revenue': 'inf' is not a number": changed("revenue", 7, "inf"),
    "Row 9, column 'area': '1,5' has another decimal mark": changed("area", 7, "1,5"),
    "Row 9, column 'area': '5%' has another unit": changed("area", 7, "5%"),
    "Row 9, column 'opened': '2020-02-30' is not a date": changed("opened", 7, "2020-02-30"),
    "Row 2, column 'area': 'm²' is not a number": with_row(0, "", "", "", "m²", "", "£"),
    "Row 62, column 'town': 'Total' belongs to a row of totals": with_row(60, "", "", "Total", *TOTALS),
    f"Row 62, column 'area': '{TOTALS[0]}' belongs to a row of totals": with_row(60, "", "", "", *TOTALS),
    "Row 2, column 'area': '1,234' could have": SHOPS | {"area": ["1,234", "987"] * 30},
    "Row 3, column 'opened': '01/02/2024' could have": SHOPS | {"opened": ["01/01/2024", "01/02/2024"] * 30},
    "No column is named 'revenue'. Did you mean 'revenues'?": {"a": "12", "revenues": "34"},
    "2 columns are named 'area'": SHOPS | {"area ": SHOPS["area"]},
    "one value in every row": SHOPS | {"revenue": ["yes"] * 60},
    "the limit is 50 classes": SHOPS | {"revenue": [f"kind {row}" for row in range(60)]},
    "needs 30 rows, and the table has 12": for_target("revenue", 12),
    "No column is left": {name: SHOPS[name] for name in ("id", "revenue")},
    "the limit is 500": SHOPS | {f"x{place}": SHOPS["area"] for place in range(496)},
}


@pytest.mark.parametrize("message", FAULTS)
def test_faults(file, message):
    with pytest.raises(TableError, match=re.escape(message)):
        understand(save(file, FAULTS[message]), "revenue")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("town,revenue\nZürich,1".encode("latin-1"), "not UTF-8"),
        ("town,revenue".encode("utf-16"), "not UTF-8"),
        (b"PK\3\4", "workbook"),
        (b"", "empty"),
        (b"town,revenue\nSt Ives, Cornwall,1", "Row 2 has more cells"),
        (b'town,revenue\nAyr,1\n"Ely,2\nRye,3', "Row 3 cannot be read"),
    ],
)
def test_unreadable_files(file, content, message):
    file.write_bytes(content)
    with pytest.raises(TableError, match=message):
        understand(file, "revenue")


def test_too_many_rows_are_refused_before_any_is_parsed(file, monkeypatch):
    file.write_text("a,b\n" + "1,2\n" * 1_001_000)
    monkeypatch.delattr(cells, "_records")
    with pytest.raises(TableError, match="more than 1,000,000 rows"):
        understand(file, "b")


def test_the_check_is_silent_or_says_why_and_loads_no_booster(file):
    def check(target, *flags):
        command = [sys.executable, *flags, "-m", "content._shared.report.check", file, target]
        result = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
        return result.returncode, result.stdout, result.stderr

    assert check("revenue") == (0, "", "")
    assert check("revenu") == (1, "", f"{file}: No column is named 'revenu'. Did you mean 'revenue'?\n")
    assert not re.search(r"\b(boosting|numba|altair)\b", check("revenue", "-X", "importtime")[2])
