import re
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from builder import Button, Choice, Column, Figure, Key, Panel, Readout, Sheet, Slider, Source, Table, sweep
from builder.errors import BuildError

size = Slider("size", [1, 2, 3])
table = Table(x=[1, 2])
chart = table.chart().mark_point().encode(x="x:Q")
panel = Panel(chart, "Points.")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Slider("a", 0, 10), "Call it as `Slider(name, values, default=, label=, play=, taper=)`"),
        (lambda: Choice("a", "abc"), "`values` cannot be 'abc'. Give it a list or a dict."),
        (lambda: Choice("a", {"x", "y"}), "A set has no order"),
        (lambda: Choice("a", [True, False]), '{0: "off", 1: "on"}'),
        (lambda: Figure(panel, controls=size), "Give it a list, each item a Control."),
        (lambda: Figure(panel, caption=None), "`caption` cannot be None. Give it text."),
        (lambda: Figure(Panel(chart, "Points.", span=2)), "`span`"),
        (lambda: Panel(chart, "Points.", height="300px"), "Give it a number."),
        (lambda: Panel(chart, "Points.", drag={size: "z"}), 'from a Control to "x" or "y"'),
        (lambda: Panel(chart, "Points.", margin={"rigth": 9}), "no side 'rigth'"),
        (lambda: Panel(chart, "Points.", key=[Key("a", "red", "circle")]), "no shape 'circle'"),
        (lambda: Button("Go", {"size": 1}), "a dict from a Control"),
        (lambda: Sheet(table, ["x"]), "a dict from text to text"),
        (lambda: Table(x=(n for n in range(3))), "cannot hold a generator"),
        (lambda: Table(x=size), "cannot hold a Slider"),
        (lambda: Table(x=[[1], [1, 2]]), "differ in length"),
        (lambda: Column([0.25, 3.5], "row", precision=2), "write `precision=0.01`"),
        (lambda: sweep(dict, size, size), "share a name"),
        (lambda: Source(np.sin), "no Python source"),
    ],
)
def test_a_mistaken_call_is_explained_at_its_line(make, message):
    with pytest.raises(BuildError, match=re.escape(message)) as caught:
        make()
    [problem] = caught.value.problems
    assert (problem.file, problem.line) == (Path(__file__), make.__code__.co_firstlineno)


def test_numpy_numbers_and_arrays_pass_as_numbers_and_lists():
    assert Figure(Panel(chart, "Points.", height=np.int64(200)), columns=(np.float32(1),)).wide is False
    assert Slider("a", np.arange(3), default=np.int64(1)).default == 1


def test_decimals_are_numbers_and_numpy_dates_are_iso_text():
    data = Table(cost=[Decimal("1.5"), None], day=np.array(["2024-03-31", "NaT"], dtype="datetime64[ns]"))
    assert data.rows({}) == [{"cost": 1.5, "day": "2024-03-31"}, {"cost": None, "day": None}]


def test_none_from_a_sweep_is_a_gap_among_numbers():
    data = sweep(lambda size: {"y": None if size == 1 else size / 2}, size)
    assert [data.rows({"size": n}) for n in range(3)] == [[{"y": None}], [{"y": 1}], [{"y": 1.5}]]


def test_a_failing_sweep_names_its_state():
    with pytest.raises(ZeroDivisionError) as caught:
        sweep(lambda size: {"y": 1 / (size - 2)}, size)
    assert "{'size': 2}" in caught.value.__notes__[0]


def test_a_readout_is_labelled_in_words():
    assert Readout("total_use", 1).label == "Total use"


def test_a_star_import_offers_the_figure_api():
    names = {}
    exec("from builder import *", names)
    assert names["Figure"] is Figure
