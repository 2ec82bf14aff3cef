from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder import Choice, Column, Grid, Slider, Table, sweep
from builder.errors import BuildError

size = Choice("size", [1, 2, 3])
kind = Choice("kind", ["a", "b"])


def test_a_control_selects_and_other_axes_become_rows():
    table = Table(x=[10, 20], y=Column([[1, 2], [3, 4], [5, 6]], size, "row"), note="same")
    assert table.rows({"size": 1}) == [{"x": 10, "y": 3, "note": "same"}, {"x": 20, "y": 4, "note": "same"}]


def test_axes_are_joined_by_name_whatever_their_order():
    table = Table(a=Column([[1, 2], [3, 4]], "i", "j"), b=Column([[1, 3], [2, 4]], "j", "i"))
    assert [(row["a"], row["b"]) for row in table.rows({})] == [(1, 1), (2, 2), (3, 3), (4, 4)]


@pytest.mark.parametrize("precision", [None, 0.1])
def test_nan_infinity_and_none_are_gaps(precision):
    table = Table(y=Column([1.5, np.nan, np.inf, -np.inf, None], "row", precision=precision))
    assert [row["y"] for row in table.rows({})] == [1.5, None, None, None, None]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_numbers_are_exact_by_default(values):
    assert [row["y"] for row in Table(y=values).rows({})] == values


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=8), st.sampled_from([1e-4, 0.002, 0.25, 5.0]))
def test_rounding_moves_a_number_by_at_most_half_the_precision(values, precision):
    cells = [row["y"] for row in Table(y=Column(values, "row", precision=precision)).rows({})]
    assert np.allclose(cells, values, atol=precision / 2, rtol=1e-12)


def test_a_column_keeps_its_values_when_the_array_is_reused():
    array = np.array([0.5, 1.5])
    table = Table(y=array)
    array[:] = 0
    assert table.rows({}) == [{"y": 0.5}, {"y": 1.5}]


def test_an_empty_table_has_no_rows():
    assert Table(x=[], y=[]).rows({}) == []


def test_sweep_stores_a_column_only_over_the_controls_that_change_it():
    table = sweep(lambda size, kind: {"x": [0, 1], "y": [0, size], "name": kind}, size, kind)
    assert {field: column.axes for field, column in table.columns.items()} == {
        "x": ("row",),
        "y": ("size", "row"),
        "name": ("kind",),
    }


def test_sweep_takes_results_of_different_lengths():
    table = sweep(lambda size: {"x": list(range(size - 1))}, size)
    assert [[row["x"] for row in table.rows({"size": at})] for at in range(3)] == [[], [0], [0, 1]]


def test_grid_spreads_and_indexes_by_control():
    grid = Grid(size, kind)
    spread = grid.spread([[1, 2, 3], [4, 5, 6]], kind, size)
    assert spread[grid.at(size=2, kind="b")] == 5
    assert grid[size][grid.at(size=slice(None))].tolist() == [1, 2, 3]


def test_a_grid_that_is_too_large_is_refused_before_any_call():
    calls = []
    controls = [Slider(name, range(100)) for name in "abc"]
    with pytest.raises(BuildError, match=r"a \(100\) × b \(100\) × c \(100\) makes 1,000,000 runs"):
        sweep(lambda **values: calls.append(values), *controls)
    assert calls == []


def test_slider_values_lose_binary_noise():
    slider = Slider("s", np.arange(-0.3, 0.35, 0.1), default=0.1 * 3)
    assert (slider.spelled, slider.step) == (["-0.3", "-0.2", "-0.1", "0", "0.1", "0.2", "0.3"], 0.1)


def test_tiny_control_values_stay_distinct():
    assert Slider("s", [1e-20, 1e-16, 1e-12]).values == [1e-20, 1e-16, 1e-12]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Column([[1, 2]], "row"), "Give each axis"),
        (lambda: Column([1, 2], size), "'size' has 3 values"),
        (lambda: Column([1.0], "row", precision=0), "positive"),
        (lambda: Table(x=[1, 2], y=[1]), "has length 1 in 'y'"),
        (lambda: Table(x=np.eye(2)), "Name the axes"),
        (lambda: Table(height=[1])["hieght"], "Did you mean `height`"),
        (lambda: Choice("width", [1]), "cannot be named"),
        (lambda: Choice("c", [1, 1.0]), "all different"),
        (lambda: Choice("c", [1, 2], default=3), "no value 3"),
        (lambda: Slider("s", range(10**12)), "from 1 to 10,000 values"),
        (lambda: sweep(lambda size: [size], size), "did not return a table"),
        (lambda: sweep(lambda size: {"x": [1, 2], "y": [1]}, size), "did not return a table"),
    ],
)
def test_mistakes_name_the_authors_line(mistake, message):
    with pytest.raises(BuildError, match=message) as caught:
        mistake()
    assert caught.value.problems[0][1:] == (Path(__file__), mistake.__code__.co_firstlineno)
