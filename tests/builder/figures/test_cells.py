"""Values as people bring them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import polars as pl
import pytest

from builder import Choice, Column, Grid, Slider, Table, claim, sweep
from builder.errors import BuildError
from builder.figures.api import claims

MASKED = np.ma.masked_equal([1.5, -999], -999)
TOKYO = datetime(2024, 3, 1, tzinfo=ZoneInfo("Asia/Tokyo"))
size = Choice("size", [1, 2])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (MASKED, [1.5, None]),
        (list(MASKED), [1.5, None]),
        (np.ma.masked_equal([1, -9], -9), [1, None]),
        (np.ma.masked_equal(["a", "?"], "?"), ["a", None]),
        (["a", np.nan], ["a", None]),
        ([True, None], [True, None]),
        ([np.True_, np.nan, False], [True, None, False]),
        (pd.Series(["a", None], dtype="string"), ["a", None]),
        (pd.Series(["a", None]), ["a", None]),
        (pd.Series([True, None], dtype="boolean"), [True, None]),
        (pd.array([1, None], dtype="Int64"), [1, None]),
        (pd.Series(["a", None], dtype="category"), ["a", None]),
        (pl.Series([False, None]), [False, None]),
        (pl.Series(["a", None]), ["a", None]),
        ([TOKYO], ["2024-03-01T00:00:00"]),
        (pd.Series([TOKYO, pd.NaT]), ["2024-03-01T00:00:00", None]),
        (pl.Series([TOKYO]), ["2024-03-01T00:00:00"]),
        ([2**53, -(2**53)], [2**53, -(2**53)]),
    ],
)
def test_gaps_and_types_come_through_a_column_and_a_sweep(values, expected):
    for table in Table(y=values), sweep(lambda size: {"y": values}, size):
        cells = [row["y"] for row in table.rows({"size": 1})]
        assert cells == expected and [*map(type, cells)] == [*map(type, expected)]


def test_a_mask_survives_nesting_and_spreading():
    for values in [MASKED, MASKED], Grid(size).spread(MASKED):
        assert [row["y"] for row in Table(y=Column(values, size, "row")).rows({"size": 1})] == [1.5, None]


def test_a_sweep_keeps_a_gap_among_text():
    table = sweep(lambda size: {"name": "a" if size == 1 else np.nan}, size)
    assert [table.rows({"size": at})[0]["name"] for at in (0, 1)] == ["a", None]


def test_a_claim_judges_only_what_is_not_masked():
    claim("positive", MASKED > 0)
    assert not claims.failed


def test_a_tiny_value_that_was_typed_is_kept():
    assert Slider("c", [1e-15, 0.01, 1]).values == [1e-15, 0.01, 1]
    assert Slider("t", [1_700_000_000_000.25, 1_700_000_000_000.5]).values[1] == 1_700_000_000_000.5


def test_a_whole_step_is_fine_for_large_numbers_or_when_written_as_a_float():
    assert Column([4003.7], "row", precision=5).values == [4005]
    assert Column([123.456], "row", precision=2.0).values == [124]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: claim("nothing", np.ma.masked_all(2) > 0), "needs a condition"),
        (lambda: claim("nothing", np.ma.masked_all(2).max() > 0), "needs a condition"),
        (lambda: claim("unknown", pd.array([True, None])), "no gaps"),
        (lambda: Table(id=[2**53 + 1]), "cannot hold 9007199254740993"),
        (lambda: Table(id=[2**53 + 1, 0.5]), "cannot hold"),
        (lambda: Table(id=pd.array([2**53 + 1, None], dtype="Int64")), "cannot hold"),
        (lambda: Table(id=[2**70]), "cannot hold"),
        (lambda: Choice("id", [2**53 + 1]), "cannot hold"),
        (lambda: Column([0.12345, 0.9], "row", precision=5), "precision=0.00001"),
        (lambda: Column(123.456, precision=2), "precision=0.01"),
        (lambda: Column([0.3, 0.7], "row", precision=1), "precision=0.1"),
    ],
)
def test_what_would_come_out_wrong_is_refused(mistake, message):
    with pytest.raises(BuildError, match=message):
        mistake()


def test_a_sweep_with_too_many_rows_is_refused_at_its_first_result():
    calls = []
    with pytest.raises(BuildError, match="60,000 rows"):
        sweep(lambda size: calls.append(size) or {"x": range(60_000)}, size)
    assert calls == [1]
