import json
from types import ModuleType

import altair as alt
import numpy as np
import pytest
import vl_convert

from builder import Button, Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, color
from builder.errors import BuildError
from builder.figures import limits
from builder.figures.api import claims
from builder.figures.bake import bake

power = Slider("power", [1, 2, 3], default=2)
table = Table(x=[1, 2, 3], y=Column(np.arange(1, 4) ** power.array[:, None], power, "row"))
line = table.chart().mark_line(color=color.RED).encode(x="x:Q", y="y:Q")


def baked(**names):
    module = ModuleType("figures")
    vars(module).update(names)
    return bake(module)


def figure(chart=line, **options):
    return Figure(Panel(chart, "A curve."), **{"controls": [power], **options})


def embedded(chart):
    return baked(curve=figure(chart), table=table).blocks["curve"]["context"]["panels"][0]


def test_the_embedded_spec_stands_alone_with_the_opening_data():
    spec = json.loads(embedded(line)["vega_lite"])
    assert spec["datasets"] == {"table": [{"x": 1, "y": 1}, {"x": 2, "y": 4}, {"x": 3, "y": 9}]}
    assert spec["params"] == [{"name": "power", "value": 2}]
    alt.Chart.validate(spec)
    assert color.PALETTE["red"][0] in vl_convert.vegalite_to_svg(spec)


def test_data_stays_text_and_gaps_are_valid_json():
    odd = Table(name=["</script><!--", "b"], y=[np.nan, 1.0])
    panel = embedded(odd.chart().mark_text().encode(text="name:N", x="name:N", tooltip="y:Q"))
    assert "<" not in panel["vega_lite"]
    assert "</script>" not in panel["svg"]
    [rows] = json.loads(panel["vega_lite"], parse_constant=pytest.fail)["datasets"].values()
    assert rows == [{"name": "</script><!--", "y": None}, {"name": "b", "y": 1}]


@pytest.mark.parametrize(
    "chart",
    [
        line.encode(y="z:Q"),
        line.encode(tooltip=["x:Q", "z:Q"]),
        line.transform_filter("datum.z > 1"),
        line.transform_calculate(w="datum['z']"),
        line.encode(opacity=alt.condition("datum.z", alt.value(1), alt.value(0))),
        alt.layer(line, table.chart().mark_point()).encode(size="z:Q"),
        line.transform_fold(["x", "z"]),
    ],
)
def test_a_field_that_the_table_lacks_is_an_error(chart):
    with pytest.raises(BuildError, match="the field 'z', which its table lacks"):
        embedded(chart)


def test_fields_made_by_transforms_are_known():
    chart = (
        line.transform_calculate(z="datum.x").transform_fold(["y", "z"]).encode(y="value:Q", color="key:N")
    )
    assert embedded(chart.transform_window(rank="rank()").encode(order="rank:Q"))["svg"].count("<path") >= 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: figure(controls=[]), "Add it to `controls=`"),
        (lambda: figure(line.encode(y="y")), "Give each field its type"),
        (lambda: figure(line.transform_filter("datum.x < nothing")), "nothing"),
        (lambda: figure("A line"), "holds an Altair chart"),
        (lambda: Figure(line), "Give it a Panel or a Sheet"),
        (lambda: figure(readouts=[Readout("y", table["y"])]), "needs one value"),
        (lambda: figure(line.encode(y=alt.Y("y:Q").scale(domain=[0, np.nan]))), "domain for 'y' holds NaN"),
        (lambda: figure(buttons=[Button("Go", {power: 9})]), "no value 9"),
        (lambda: figure(buttons=[Button("Go", {power: 1}, opens="curv")]), "Did you mean `curve`"),
        (lambda: figure(controls=[Slider(name, range(1000)) for name in "abc"]), "1,000,000,000 states"),
    ],
)
def test_mistakes_in_a_figure_are_explained(make, message):
    with pytest.raises(BuildError, match=message):
        baked(curve=make())


def test_a_chart_cannot_load_data_from_elsewhere():
    with pytest.raises(BuildError, match="Read the data in figures"):
        embedded(alt.Chart("numbers.csv").mark_line().encode(x="x:Q"))


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "FIGURE_BYTES", 100)
    with pytest.raises(BuildError, match="the limit is 100"):
        baked(curve=figure())


def test_every_failed_claim_is_named():
    claim("one is two", np.array([True, False]))
    claim("this holds", True)
    Challenge(figure(), "Reach nine.", Column(power.array == 9, power), answer="Never.")
    first, second = (problem.message for problem in claims.failed)
    claims.failed.clear()
    assert "one is two" in first
    assert "Reach nine" in second


def test_prose_gets_plain_values_and_a_reason_for_the_rest():
    result = baked(best=np.int64(3), rows={0.5: np.ones(2)}, power=power, big=np.zeros(5000), _hidden=1)
    assert result.values["best"] == 3
    assert result.values["rows"] == {"0.5": [1, 1]}
    assert result.values["power"]["default"] == 2
    assert list(result.unavailable) == ["big"]


def test_a_larger_grid_makes_more_files_and_not_larger_ones():
    def sizes(count):
        batch, run = Choice("batch", range(count)), Choice("run", range(20))
        noise = np.random.default_rng(0).normal(size=(count, 20, 300))
        data = Table(x=range(300), y=Column(noise, batch, run, "row", precision=0.001))
        chart = data.chart().mark_line().encode(x="x:Q", y="y:Q")
        return [len(content) for content in baked(curve=figure(chart, controls=[batch, run])).files.values()]

    small, large = sizes(10), sizes(100)
    assert len(large) > 5 * len(small)
    assert max(large) < 1.2 * max(small)
