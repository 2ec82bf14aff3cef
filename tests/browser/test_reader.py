"""A reader's place and work, on a page that has nothing to do with the course."""

import base64
import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.sites import build_files
from tests.support.touch import PHONE, swipe

FIGURES = """
import altair as alt
import numpy as np
import pandas as pd
from builder import *

gain = Choice("gain", [1, 2, 3])
step = Slider("step", range(201), default=3, play=True, taper=True)
ramp = Table(at=Column(step.values, "at"), height=Column(gain.array[:, None] * step.array, gain, "at"))
x, y = x_axis("at", "Time"), y_axis("height", "Height (m)", [0, 400])
run = Figure(
    Panel(ramp.draw("line", x, y, label="ramp"), "A ramp.", title="Rise", drag={step: "x"}),
    controls=[gain, step],
    readouts=[Readout("now", Column(step.values, step))],
)
seven = Challenge(run, "Reach 7.", Column(step.array == 7, step), answer="Seven.")
go = Button("Open", {gain: gain}, opens="run")
cells = Table(g=gain.values).draw("circle", x_axis("g", "g", [0, 4]), size=400)
overview = Figure(Panel(cells, "Runs.", pick={gain: "g"}, then=go, height=120), controls=[gain], buttons=[go])

shape = Choice("shape", ["low", "high"])
x, y = x_axis("x", "x", [0, 10]), y_axis("y", "y", [0, 10])
def editor(mode, **options):
    table = Table(x=[1, 2], y=Column([[1, 2], [8, 9]], shape, "row"), stroke=0)
    panel = Panel(table.draw("circle", x, y), "Yours.", editor=Editor(table, mode=mode, limit=60), **options)
    return Figure(panel, controls=[shape])
dots, paint, pen = editor("points"), editor("paint"), editor("stroke", zoom=True)
note = Table(text=Column(["Hello", "Bye"], shape))
letter = Figure(Sheet(note), controls=[shape], text_box=TextBox("message", note, label="Message"))
day = pd.Timestamp("2024-03-01", tz="Asia/Tokyo")
frame = pd.DataFrame({"band": ["-5 °C", "=1+1"], "n": [3, 4], "day": [day, day], "secret": "s"})
bars = Figure(Panel(alt.Chart(frame).mark_bar().encode(x="band", y="n", tooltip=["day:T"]), "Bars."))
"""
FILLER = "Filler.\n\n" * 40
PAGE = (
    f"""# Reading

{{{{ run }}}}

## Middle

{FILLER}
Try [a late step]({{{{ run.at(step=150) }}}}),
[step seven]({{{{ run.at(step=7) }}}}) or [a letter]({{{{ letter.at() }}}}).

{{{{ seven }}}}

{{{{ overview }}}}

## End

{FILLER}
"""
    + "\n\n".join(f"{{{{ {name} }}}}" for name in ("dots", "paint", "pen", "letter", "bars"))
    + f"\n\n{FILLER}"
)
FILES = {"content/a/index.md": PAGE, "content/a/figures.py": FIGURES}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_files(tmp_path_factory.mktemp("reader"), FILES)


@pytest.fixture
def tab(open_page, site):
    return open_page(site, "a", permissions=["clipboard-read", "clipboard-write"])


def centred(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    return locator


def drawn(figure):
    (rows,) = figure.rows(0).values()
    return rows


def stroke(figure, *points):
    mouse = figure.element.page.mouse
    start, *rest = (figure.point(0, *point) for point in points)
    mouse.move(*start)
    mouse.down()
    for spot in rest:
        mouse.move(*spot, steps=12)
    mouse.up()
    figure.settle()


def shared_link(figure):
    figure.element.get_by_text("Share or save").click()
    figure.press("Copy link")
    return figure.element.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("screen", [{}, PHONE, {"width": 1800}], ids=["desk", "phone", "wide"])
def test_a_link_brings_the_figure_and_back_and_forward_undo_and_redo_it(open_page, site, screen):
    tab = open_page(site, "a", **screen)
    page, figure = tab.page, tab.figure("run")
    figure.set(gain=2)
    link = centred(page.get_by_role("link", name="a late step"))
    before = link.bounding_box()
    link.press("Enter")
    for _ in range(2):
        expect(figure.element.locator("output")).to_have_text("150")
        expect(figure.element).to_be_focused()
        for part in ".chart", "output", ".track":
            expect(figure.element.locator(part)).to_be_in_viewport(ratio=0.9)
        link.click(trial=True)  # Nothing covers it.
        assert link.bounding_box() == before
        page.go_back()
        expect(figure.element.locator("output")).to_have_text("3")
        expect(link).to_be_focused()
        assert figure.state["gain"] == 2 and link.bounding_box() == before
        expect(figure.element).not_to_be_in_viewport()
        page.go_forward()


@pytest.mark.parametrize("way", ["Escape", "button", "scroll", "Shift+Tab"])
def test_the_figure_goes_back(tab, way):
    link, figure = centred(tab.page.get_by_role("link", name="a late step")), tab.page.locator("#run")
    link.click()
    expect(figure).to_be_in_viewport()
    if way == "button":
        figure.get_by_role("button", name="Put the figure back").click()
    elif way == "scroll":
        tab.page.mouse.wheel(0, 200)
    else:
        tab.page.keyboard.press(way)
    expect(figure).not_to_be_in_viewport()
    expect(link).to_be_focused()
    expect(figure.locator("output")).to_have_text("150")


def test_back_after_a_cell_or_a_challenge_stays_in_the_lesson(tab):
    overview, run = tab.figure("overview"), tab.page.locator("#run")
    overview.click(0, 3)
    expect(run).to_be_in_viewport()
    expect(run.locator("[name=gain][value='3']")).to_be_checked()
    tab.page.keyboard.press("Escape")
    centred(tab.page.get_by_role("button", name="Try it")).click()
    expect(run.locator(".notice")).to_be_in_viewport()
    for gain in "31":
        tab.page.go_back()
        expect(run.locator(f"[name=gain][value='{gain}']")).to_be_checked()
    assert "/a/" in tab.page.url


def test_a_contents_link_closes_its_menu_and_rewinds_nothing(open_page, site):
    tab = open_page(site, "a", width=390)
    figure = tab.figure("run")
    figure.set(step=40)
    figure.press("Play")
    tab.page.locator("summary", has_text="Contents").click()
    tab.page.locator(".menu").get_by_text("End").click()
    expect(tab.page.locator(".menu").first).to_be_hidden()
    expect(figure.element.locator("output")).to_have_text("200", timeout=20_000)
    tab.page.go_back()
    figure.settle()
    assert figure.state["step"] == 200


def test_a_challenge_is_solved_by_the_readers_moves_alone_and_is_remembered(tab):
    page, card = tab.page, tab.page.locator("#seven")
    centred(page.get_by_role("link", name="step seven")).click()
    figure = tab.figure("run")
    figure.element.evaluate("figure => probes.set(figure, 'gain', 2)")
    assert figure.state["step"] == 7 and card.get_attribute("data-solved") is None
    page.keyboard.press("Escape")
    card.get_by_role("button").click()
    figure.press("Play")
    expect(card).to_have_attribute("data-solved", "true")
    expect(figure.element.locator(".notice")).to_have_text(re.compile("^Challenge: Reach 7"))
    page.reload()
    expect(card).to_have_attribute("data-solved", "true")
    page.locator(".site-name").click()
    expect(page.locator(".tally")).to_have_text("1 of 1 solved")
    page.get_by_role("button", name="Clear progress").click()
    expect(page.locator(".tally")).to_be_hidden()
    page.locator(".lesson-card a").click()
    expect(card.locator(".status")).to_have_text("Not solved yet")


@pytest.mark.parametrize(
    "storage", ["", "Object.defineProperty(window, 'localStorage', {get() { throw Error() }})"]
)
def test_work_outlasts_a_reload_and_back_and_travels_in_a_link(tab, open_page, site, storage):
    page = tab.page
    page.add_init_script(storage or ";")
    page.reload()
    tab.figure("letter").element.get_by_label("Message").fill("Süß <b>")
    dots = tab.figure("dots")
    dots.click(0, 6, 3)
    mine, link = drawn(dots), shared_link(dots)
    expect(dots.element.locator(":checked")).to_have_count(0)
    page.reload()
    assert drawn(tab.figure("dots")) == mine
    page.locator(".site-name").click()
    page.go_back()
    assert drawn(tab.figure("dots")) == mine and drawn(tab.figure("letter")) == [{"text": "Süß <b>"}]
    other = open_page(site, "a")
    other.open("about:blank")
    other.open(link)
    expect(other.page.locator("#dots")).to_be_in_viewport()
    assert "?" not in link and drawn(other.figure("dots")) == mine
    other.figure("dots").click(0, 8, 8)
    other.page.reload()
    assert len(drawn(other.figure("dots"))) == len(mine) + 1


def packed(tables):
    return base64.urlsafe_b64encode(json.dumps(tables).encode()).decode()


def test_a_mangled_or_oversized_link_gives_the_preset_and_says_so(tab):
    (table,) = tab.figure("dots").rows(0)
    address = tab.page.url
    bad = [
        [[table, ["x", "y"], *[[1, 1]] * 61]],
        [[table, ["x", "y"], ["<b>", 1]]],
        [["__proto__", [], []]],
        7,
    ]
    for work in "%%%", "A" * 300_000, packed([[table, ["x", "y"], [1, 1]]])[:-9], *map(packed, bad):
        tab.open("about:blank")
        tab.open(f"{address}#dots&work={work}")
        figure = tab.figure("dots")
        assert [row["y"] for row in drawn(figure)] == [1, 2]
        expect(figure.element.locator(".toast")).to_contain_text("could not be read")


def test_whatever_replaces_work_says_so_and_can_be_undone(tab):
    letter = tab.figure("letter")
    box = letter.element.get_by_label("Message")
    box.fill("Mine")
    for replace in tab.page.get_by_role("link", name="a letter"), letter.element.get_by_label("high"):
        centred(replace).click()
        expect(letter.element.locator(".toast")).to_contain_text("replaced")
        expect(box).not_to_have_value("Mine")
        letter.press("Undo")
        expect(box).to_have_value("Mine")
        tab.page.keyboard.press("Escape")


def test_text_typed_while_the_figure_loads_stays(open_page, site):
    tab, held = open_page(site, "a"), []
    tab.page.route("**/data/*.js", lambda route: held.append(route))
    tab.page.get_by_label("Message").fill("Early")
    tab.page.unroute_all()
    assert drawn(tab.figure("letter")) == [{"text": "Early"}]


def test_a_page_left_open_across_a_deploy_comes_back_in_the_same_state(open_page, site, tmp_path):
    project = shutil.copytree(site.parent, tmp_path / "project")
    tab = open_page(project / "site", "a")
    tab.figure("run").set(step=9)
    build_files(project, {"content/a/figures.py": FIGURES.replace('"Bye"', '"Farewell"')})
    with tab.page.expect_navigation():
        tab.page.locator("#letter").scroll_into_view_if_needed()
    tab.figure("letter").set(shape="high")
    assert drawn(tab.figure("letter")) == [{"text": "Farewell"}] and tab.figure("run").state["step"] == 9
    tab.problems.clear()


@pytest.mark.parametrize(
    ("name", "part"),
    [("run", ".chart"), ("run", ".track"), ("dots", ".chart"), ("paint", ".chart"), ("pen", ".chart")],
)
def test_a_swipe_scrolls_and_a_pinch_zooms_and_neither_changes_the_figure(open_page, site, name, part):
    tab = open_page(site, "a", **PHONE)
    figure = tab.figure(name)
    before = figure.state, drawn(figure)
    box = centred(figure.element.locator(part)).bounding_box()
    x, y, scrolled = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2, tab.page.evaluate("scrollY")
    swipe(tab.page, [(x, y), (x + 20, y - 150)])
    tab.page.wait_for_function(f"scrollY > {scrolled} + 50")
    box = centred(figure.element.locator(part)).bounding_box()
    y = box["y"] + box["height"] / 2
    swipe(tab.page, [(x - 20, y), (x - 70, y)], [(x + 10, y), (x + 50, y)])
    figure.settle()
    assert (figure.state, drawn(figure)) == before


def test_a_finger_drags_sideways_at_once_and_any_way_after_a_hold(open_page, site):
    tab = open_page(site, "a", **PHONE)
    run = tab.figure("run")
    swipe(tab.page, [run.point(0, 20), run.point(0, 120)])
    expect(run.element.locator("output")).to_have_text(re.compile("119|120|121"))
    pen = tab.figure("pen")
    scrolled = tab.page.evaluate("scrollY")
    swipe(tab.page, [pen.point(0, 5, 1), pen.point(0, 5, 9)], hold=500)
    pen.settle()
    assert max(row["y"] for row in drawn(pen)) > 8.5 and tab.page.evaluate("scrollY") == scrolled


def test_the_early_steps_have_most_of_a_tapered_slider_and_the_keyboard_every_step(tab):
    figure = tab.figure("run")
    figure.element.locator(".track").click()
    figure.settle()
    middle = figure.state["step"]
    tab.page.keyboard.press("ArrowRight")
    figure.settle()
    assert 10 < middle < 25 and figure.state["step"] == middle + 1 == int(figure.input("step").input_value())


def test_what_is_outside_the_plot_is_not_data(tab):
    dots = tab.figure("dots")
    dots.click(0, -0.3, 5)
    assert len(drawn(dots)) == 2
    for figure in map(tab.figure, ("paint", "pen")):
        figure.press("Clear")
        stroke(figure, (3, 6), (8, 11), (10, 11))
        assert drawn(figure) and all(
            row["y"] == pytest.approx(row["x"] + 3, abs=0.1) for row in drawn(figure)
        )


def test_strokes_add_up_to_a_step_a_click_keeps_it_and_a_preset_resets_the_zoom(tab):
    pen = tab.figure("pen")
    for ends in [(1, 2), (5.1, 2)], [(5, 2), (5.05, 8)], [(4.9, 8), (9, 8)]:
        stroke(pen, *ends)
    step = drawn(pen)
    assert len({row["stroke"] for row in step}) == 3
    pen.click(0, 3, 5)
    assert drawn(pen) == step
    stroke(pen, (0.5, 5), (9.5, 5))
    assert len({row["stroke"] for row in drawn(pen)}) == 1
    pen.press("Zoom in")
    pen.set(shape="high")
    assert pen.element.evaluate("figure => figure.stagewise.views[0].scale('x').domain()") == [0, 10]


def test_the_notice_of_too_many_points_ends_with_clear(tab):
    paint = tab.figure("paint")
    stroke(paint, (0.5, 1), (9.5, 3), (0.5, 5), (9.5, 7), (0.5, 9), (9.5, 9), (0.5, 1))
    expect(paint.element.locator(".toast")).to_contain_text("at most 60")
    paint.press("Clear")
    expect(paint.element.locator(".toast")).to_be_hidden()


def saved(figure, kind):
    figure.element.locator(".take").evaluate("details => details.open = true")
    with figure.element.page.expect_download() as download:
        figure.element.locator(".take").get_by_role("button", name=kind).first.click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_exports_hold_real_values_under_the_names_on_screen(open_page, site):
    tab = open_page(site, "a", timezone_id="America/Los_Angeles")
    run = tab.figure("run")
    run.set(gain=3)
    expect(run.element.locator(".chart")).to_contain_text("off the chart: ↑ 600")
    assert list(csv.DictReader(io.StringIO(saved(run, "CSV"))))[-1] == {
        "series": "ramp",
        "Time": "200",
        "Height (m)": "600",
    }
    for kind in "SVG", "Vega-Lite":
        assert {"Rise", "ramp"} <= set(re.findall(r'[>"](\w+)[<"]', saved(run, kind)))
    assert saved(tab.figure("bars"), "CSV") == "band,n,day\n-5 °C,3,2024-03-01\n'=1+1,4,2024-03-01\n"


@pytest.mark.parametrize("path", ["a/gone/", "no/such/deep/page.html"])
def test_the_404_page_is_styled_and_finds_home_without_a_site_address(open_page, site, path):
    tab = open_page(site)
    home = tab.page.url
    tab.open(home + path)
    link = tab.page.get_by_role("link")
    expect(link).to_have_css("display", "inline-block")
    link.click()
    tab.page.wait_for_url(f"{home}index.html")
    tab.problems.clear()


def test_figures_work_under_the_documented_content_security_policy(open_page, site):
    manual = (Path(__file__).parents[2] / "docs/deploying.md").read_text(encoding="utf-8")
    (policy,) = re.findall(r"^default-src .*", manual, re.MULTILINE)
    tab = open_page(site, "a")
    tab.page.route(
        "**/a/",
        lambda route: route.fulfill(
            body=(site / "a/index.html").read_text(),
            headers={"content-type": "text/html", "content-security-policy": policy},
        ),
    )
    tab.page.reload()
    tab.figure("run").set(step=9)
    assert tab.figure("run").readout("now") == "9"
