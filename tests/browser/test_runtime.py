"""The generic runtime, on figures that have nothing to do with the course."""

import base64
import csv
import io
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.sites import build_files

FIGURES = """
import numpy as np
from builder import Button, Challenge, Choice, Column, Download, Figure, Panel
from builder import Raster, Readout, Sheet, Slider, Table, color

kind = Choice("kind", ["plain", "<b>&</script>", "3"])
gain = Slider("gain", [0.01, 0.5, 7])
step = Slider("step", range(-5, 192), default=0, play=True)
random = np.random.default_rng(1)
walk = random.normal(size=(30, 197, 3, 3)).cumsum(axis=1)
walk[random.random(walk.shape) < 0.02] = np.nan
data = Table(
    x=range(30),
    exact=Column(walk[..., 0], "row", step, kind),
    rounded=Column(walk, "row", step, kind, gain, precision=0.002),
    huge=Column(walk[..., 1] * 1e9, "row", step, gain, precision=0.1),
    name=Column(random.choice(["=1+1", "<i>a</i>", 'q"u,o'], (30, 3)), "row", kind),
    where=Column(random.random((3, 30)) < 0.8, gain, "row"),
)
shades = random.random((3, 5, 4))
picture = Table(url=Raster(shades, kind, colors=[color.CYAN, color.RED]))
curves = Figure(
    Panel(data.chart().mark_circle().encode(x="x:Q", y="rounded:Q", tooltip=["name:N", "x:Q"]), "Walks."),
    Panel(picture.chart().mark_image(width=80, height=80).encode(url="url:N"), "A map."),
    Sheet(data, {"name": "Name", "rounded": "Value"}),
    controls=[kind, gain, step],
    readouts=[Readout("double", Column(2 * step.array, step))],
    buttons=[Button("Halve", {step: Column(step.array // 2, step)}), Download("Save", data)],
)
reach = Challenge(curves, "Reach 7.", Column(step.array == 7, step), answer="Seven.")
"""
PAGE = """# Walks

{{ curves }}

[Go far]({{ curves.at(step=150) }}) or [home]({{ curves.at() }}).

{{ reach }}

!!! note
    One.

!!! failure
    Two.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"content/a/index.md": PAGE, "content/a/figures.py": FIGURES}
    return build_files(tmp_path_factory.mktemp("runtime"), files)


@pytest.fixture(scope="module")
def python(site):
    return runpy.run_path(site.parent / "content/a/figures.py")


@pytest.fixture
def tab(open_page, site):
    return open_page(site, "a")


def downloaded(figure, button):
    with figure.element.page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_the_browser_selects_the_rows_that_python_does(tab, python, site):
    assert len(list(site.glob("a/data/*/*.js"))) > 10
    figure = tab.figure("curves")
    positions = np.random.default_rng(0).integers([3, 3, 197], size=(12, 3)).tolist()
    for at in [[0, 0, 0], [2, 2, 196], *positions]:
        state = dict(zip(["kind", "gain", "step"], at, strict=True))
        for control, position in state.items():
            figure.move(control, position)
        rows = python["data"].rows(state)
        assert figure.rows(0)["data"] == rows
        cells = figure.element.locator("tbody td:first-child").all_inner_texts()
        assert cells == [row["name"] for row in rows]
        assert figure.element.locator(".mark-symbol path").count() == sum(
            r["rounded"] is not None for r in rows
        )


def test_a_raster_is_the_same_picture_live_as_baked(tab, python):
    figure = tab.figure("curves")
    figure.move("kind", 1)
    pixels = """async url => {
        const image = Object.assign(new Image(), {src: url});
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        return [...context.getImageData(0, 0, image.width, image.height).data];
    }"""
    drawn = figure.element.locator("image").evaluate("image => image.href.baseVal")
    live, baked = (
        tab.page.evaluate(pixels, url) for url in (drawn, python["picture"].rows({"kind": 1})[0]["url"])
    )
    assert live == baked
    opacity = np.reshape(live, (5, 4, 4))[::-1, :, 3] / 255
    assert opacity == pytest.approx(0.55 * abs(2 * python["shades"][1] - 1), abs=0.02)


def test_a_slow_shard_never_overwrites_a_newer_state(tab):
    figure = tab.figure("curves")
    figure.set(step=1)
    held = []
    tab.page.route("**/data/*/*.js", lambda route: held.append(route))
    figure.element.get_by_label("3", exact=True).check()
    figure.element.locator('input[name="step"]').fill("191")
    expect(figure.element).to_have_attribute("data-state", "loading")
    figure.element.evaluate("figure => { window.overtaken = figure.stagewise.settled }")
    figure.element.get_by_label("plain").check()
    figure.element.locator('input[name="step"]').fill("2")
    expect(figure.element.locator("output")).to_have_text("4")
    assert held
    tab.page.unroute_all()  # Lets the held requests through.
    tab.page.evaluate("overtaken")
    figure.settle()
    assert (figure.state["kind"], figure.state["step"], figure.readout("double")) == ("plain", 2, "4")


@pytest.mark.parametrize("missing", ["**/data/*.js", "**/data/*/*.js"])
def test_missing_data_shows_a_message_and_can_be_retried(tab, missing):
    tab.page.route(missing, lambda route: route.abort())
    tab.page.goto(tab.page.url + "?curves.step=100")
    element = tab.page.locator("#curves")
    expect(element).to_have_attribute("data-state", "error")
    expect(element.get_by_role("alert")).to_contain_text("did not load")
    expect(element.locator("output")).to_have_text("–")
    tab.page.unroute(missing)
    element.get_by_role("button", name="Retry").click()
    assert tab.figure("curves").readout("double") == "200"
    tab.problems.clear()


def test_neighbours_are_loaded_ahead_of_need(tab):
    figure = tab.figure("curves")
    nothing_new_has_loaded = "window.seen === (window.seen = performance.getEntriesByType('resource').length)"
    tab.page.wait_for_function(nothing_new_has_loaded, polling=1500)
    state = figure.element.evaluate(
        """figure => (figure.querySelector('input[name="kind"][value="3"]').click(), figure.dataset.state)"""
    )
    assert state == "live"


def test_state_survives_a_reload_and_links_set_it(tab):
    figure = tab.figure("curves")
    figure.set(kind="<b>&</script>", gain=7)
    tab.page.wait_for_url("**curves.gain=7*")
    tab.page.reload()
    figure = tab.figure("curves")
    assert figure.state == {"kind": "<b>&</script>", "gain": 7, "step": 0}
    tab.page.get_by_role("link", name="Go far").click()
    expect(figure.element.locator("output")).to_have_text("300")
    assert figure.state == {"kind": "plain", "gain": 0.01, "step": 150}
    figure.press("Halve")
    expect(figure.element.locator("output")).to_have_text("150")
    tab.page.get_by_role("link", name="home").click()
    expect(figure.element.locator("output")).to_have_text("0")


def test_the_player_steps_plays_and_stops_at_the_end(tab):
    figure = tab.figure("curves")
    for button, step in [("Step forward", 1), ("Reset", -5), ("Step back", -5)]:
        figure.press(button)
        assert figure.state["step"] == step
    figure.set(step=186)
    figure.press("Play")
    expect(figure.element.locator("output")).to_have_text("382")
    expect(figure.element.get_by_role("button", name="Play")).to_be_visible()


def test_a_challenge_checks_itself(tab):
    figure, card = tab.figure("curves"), tab.page.locator("#reach")
    card.get_by_role("button").click()
    expect(figure.element.locator(".notice")).to_contain_text("Reach 7.")
    expect(card.locator(".answer")).to_be_hidden()
    figure.set(step=7)
    expect(card.locator(".answer")).to_be_visible()
    expect(figure.element.locator(".notice")).to_contain_text("Solved. Seven.")


def test_a_figures_styles_leave_the_prose_alone(tab):
    for box in tab.page.locator(".admonition").all():
        expect(box).to_have_css("position", "static")
        expect(box).to_be_visible()


def test_hovering_shows_a_marks_values_as_text(tab):
    figure = tab.figure("curves")
    row = next(row for row in figure.rows(0)["data"] if "<i>" in row["name"] and row["rounded"])
    tab.page.mouse.move(*figure.point(0, row["x"], row["rounded"]))
    expect(figure.element.locator(".tooltip").first).to_have_text(f"name: <i>a</i>\nx: {row['x']}")


def test_what_is_saved_is_the_current_state(tab):
    figure = tab.figure("curves")
    figure.set(step=33)
    rows = figure.rows(0)["data"]
    saved = list(
        csv.DictReader(io.StringIO(downloaded(figure, figure.element.get_by_text("Save", exact=True))))
    )
    assert [float(row["exact"]) if row["exact"] else None for row in saved] == [row["exact"] for row in rows]
    assert {row["name"] for row in saved} == {"'=1+1", "<i>a</i>", 'q"u,o'}

    figure.element.get_by_text("Share or save").click()
    take = figure.element.locator(".take").get_by_role
    spec = json.loads(downloaded(figure, take("button", name="Vega-Lite").first))
    assert spec["datasets"]["data"] == rows
    assert {"name": "step", "value": 33} in spec["params"]
    assert downloaded(figure, take("button", name="CSV")).count("\nChart 3,") == len(rows)
    picture = downloaded(figure, take("button", name="SVG").first)
    assert "var(--" not in picture
    loads = "url => Object.assign(new Image(), {src: url}).decode().then(() => true)"
    assert tab.page.evaluate(
        loads, "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
    )

    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    take("button", name="Copy link").click()
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith("/a/?curves.step=33#curves")
