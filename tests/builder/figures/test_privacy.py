"""Only what some state of a figure shows or uses is published."""

import json

import altair as alt
import numpy as np
import pandas as pd
import pytest

from builder import Choice, Column, Download, Figure, Sheet, Table
from builder.figures.data.tables import published

ROWS = {"name": ["Quillon", "Zephyrine"], "hours": [1, 2], "mark": [5, 7]}


def everything(result):
    return (json.dumps(result.blocks) + b"".join(result.files.values()).decode()).lower()


@pytest.mark.parametrize(
    "start",
    [
        lambda: Table(**ROWS).chart(),
        lambda: alt.Chart(pd.DataFrame(ROWS)),
        lambda: alt.Chart(alt.Data(values=pd.DataFrame(ROWS).to_dict("records"))),
    ],
)
def test_a_column_is_published_only_if_the_chart_uses_it(baked, start):
    chart = start().mark_point().encode(x="hours:Q", y="mark:Q")
    assert "quillon" not in everything(baked(chart))
    for uses in (
        chart.encode(tooltip="name:N"),
        chart.transform_filter("datum.name != ''"),
        chart.mark_point(tooltip={"content": "data"}),
    ):
        assert "quillon" in everything(baked(uses))


def test_a_sheet_publishes_its_headings_and_a_download_everything(baked):
    table = Table(**ROWS)
    sheet = Sheet(table, {"mark": "Mark"})
    assert "quillon" not in everything(baked(Figure(sheet)))
    assert "quillon" in everything(baked(Figure(sheet, buttons=[Download("Save", table)])))


def test_text_in_rows_that_are_always_left_out_is_nowhere(baked):
    table = Table(**ROWS, where=[False, True])
    result = everything(baked(table.chart().mark_point().encode(x="hours:Q", color="name:N")))
    assert "quillon" not in result and "zephyrine" in result


def test_hidden_numbers_are_gone_and_every_state_shows_the_same_rows():
    group = Choice("group", ["a", "b", "c"])
    random = np.random.default_rng(0)
    for _ in range(50):
        where = random.random((3, 6)) < 0.3
        own, shared = np.arange(1, 19).reshape(3, 6), np.arange(1, 7)
        table = Table(own=Column(own.T, "row", group), shared=shared, where=Column(where, group, "row"))
        public = published({table: ["own", "shared"]})[table]
        assert all(public.rows({"group": at}) == table.rows({"group": at}) for at in range(3))
        assert set(public["own"].distinct()) - {0} == set(own[where])
        assert set(public["shared"].distinct()) - {0} == set(shared[where.any(axis=0)])
