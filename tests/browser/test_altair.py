"""Altair's compound charts and interactions."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import build_files

FIGURES = """
import altair as alt, numpy as np, pandas as pd
from builder import Figure, Panel
frame = pd.DataFrame({"a": np.arange(6000) % 60, "b": np.arange(6000) % 7, "kind": [*"pqrs"] * 1500})
base, brush = alt.Chart(frame.head(60)), alt.selection_interval(name="brush", encodings=["x"])
dots, bars = base.mark_circle().encode(x="a", y="b"), base.mark_bar().encode(x="kind", y="count()")
joined = dots.add_params(brush) | bars.transform_filter(brush)
panels = Figure(Panel(dots.add_params(brush), "Dots."), Panel(bars.transform_filter(brush), "Bars."))
multiples = alt.Chart(frame).mark_bar().encode(x="b:O", y="count()", column="kind")
matrix = base.mark_circle().encode(x=alt.X(alt.repeat(), type="quantitative"), y="b").repeat(["a", "b"])
chosen = alt.selection_point(fields=["kind"], bind="legend")
least = alt.param(value=0, bind=alt.binding_range(min=0, max=50, name="Least"))
bound = dots.encode(color="kind").add_params(chosen, least).transform_filter(chosen)
bound = bound.transform_filter(alt.datum.a >= least)
square = [[[0, 0], [0, 1], [1, 1], [1, 0], [0, 0]]]
shapes = [{"type": "Feature", "properties": {"v": 1}, "geometry": {"type": "Polygon", "coordinates": square}}]
land = alt.Chart(alt.Data(values=shapes)).mark_geoshape().encode(color="properties.v:Q")
"""
NAMES = ["joined", "panels", "multiples", "matrix", "bound", "land"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = "# Charts\n\n" + "".join(f"{{{{ {name} }}}}\n\n" for name in NAMES)
    return build_files(
        tmp_path_factory.mktemp("altair"), {"content/index.md": page, "content/figures.py": FIGURES}
    )


def test_each_fits_a_phone_also_after_turning_it(site, open_page):
    tab = open_page(site, width=1280)
    assert [figure.name for figure in tab.figures()] == NAMES
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.page.wait_for_function(
        "[...document.querySelectorAll('.chart svg')].every(svg => svg.getBoundingClientRect().width <= 328)"
    )
    assert tab.figure("multiples").element.locator(".mark-rect path").count() == 28
    assert tab.figure("land").element.locator(".mark-shape path").count() == 1


@pytest.mark.parametrize("name", ["joined", "panels"])
def test_a_brush_filters_the_other_chart_and_lets_go(site, open_page, name):
    tab = open_page(site)
    figure, mouse = tab.figure(name), tab.page.mouse
    bars, dots = (
        figure.element.locator(".role-mark.mark-rect").last.locator("path"),
        figure.element.locator(".mark-symbol path"),
    )
    first, second = (dots.nth(n).bounding_box() for n in (22, 23))
    mouse.move(first["x"] + 1, first["y"] - 8)
    mouse.down()
    mouse.move(second["x"] + second["width"] - 1, first["y"] - 8, steps=3)
    mouse.up()
    expect(bars).to_have_count(2)
    mouse.dblclick(first["x"] + 60, first["y"] - 8)
    expect(bars).to_have_count(4)


def test_a_legend_and_a_bound_slider_select(site, open_page):
    figure = open_page(site).figure("bound").element
    dots = figure.locator(".role-mark.mark-symbol path")
    figure.get_by_label("Least").fill("40")
    expect(dots).to_have_count(20)
    assert (
        figure.get_by_label("Least").bounding_box()["y"] + 16
        < figure.locator("figcaption").bounding_box()["y"]
    )
    figure.locator(".role-legend-symbol path").first.click(force=True)
    expect(dots).to_have_count(5)
