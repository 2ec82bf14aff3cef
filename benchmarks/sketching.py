"""The Function Sketch Finder: how often it misses the true family, and how long the reader waits."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Page

from benchmarks.report import Row
from benchmarks.sketches import sketch, sketches
from builder.sources.scripts import bundle
from content.function_sketch.families import PRICE
from content.function_sketch.notation import catalogue
from tests.support.chromium import chromium
from tests.support.figure import Figure
from tests.support.sites import REPOSITORY, build
from tests.support.tab import new_tab

FOLDER = REPOSITORY / "content" / "function_sketch"

_TIME_SEARCH = """([{strokes, view}, price]) => {
    const start = performance.now();
    finder.find(catalogue, strokes, view).best(price, 5);
    return performance.now() - start;
}"""
_TIME_LIFT = """figure => {
    let start;
    addEventListener("pointerup", () => { start = performance.now() }, {capture: true});
    window.waited = new Promise(resolve => addEventListener("pointerup", async () => {
        await figure.stagewise.settled;
        await probes.painted();
        resolve(performance.now() - start);
    }));
}"""


def load_finder(page: Page) -> None:
    """Give a page the globals `catalogue`, `finder`, `search` and `sketch`; the last three are modules."""
    page.evaluate("json => { window.catalogue = JSON.parse(json) }", json.dumps(catalogue()))
    for module in ("finder", "search", "sketch"):
        page.add_script_tag(content=f"window.{module} = {bundle(f'{module}.js', FOLDER.joinpath)}")


def missed(page: Page, cases: Iterable[dict[str, Any]], top: int = 3) -> list[bool]:
    """For each sketch, whether its own family, by name, is missing from the top of the list."""
    script = """([json, price, top]) => JSON.parse(json).map(({name, strokes, view}) =>
        !finder.find(catalogue, strokes, view).best(price, top).some(match => match.name === name))"""
    return list(page.evaluate(script, [json.dumps(list(cases)), PRICE, top]))


def draw(figure: Figure, x: Iterable[float], y: Iterable[float]) -> None:
    """Drag the mouse through these points of the figure's first chart."""
    mouse = figure.element.page.mouse
    first, *rest = [figure.point(0, float(a), float(b)) for a, b in zip(x, y, strict=True)]
    mouse.move(*first)
    mouse.down()
    for point in rest:
        mouse.move(*point)
    mouse.up()
    figure.settle()


def measure() -> Iterator[Row]:
    """Score the search on seeds that it was not tuned on, then build the course and time the page."""
    yield from accuracy()
    with TemporaryDirectory() as folder:
        yield from waits(build(REPOSITORY, Path(folder)))


def waits(site: Path) -> Iterator[Row]:
    """Each sketch gets a new browser, so the JIT has seen at most the page's examples."""
    cold, lifted = [], []
    for name in ("Line", "Parabola", "Sine wave", "Gaussian", "Logarithm"):
        case = sketch(name, np.random.default_rng(2027))
        with chromium() as browser, new_tab(browser) as tab:
            load_finder(tab.page)
            cold.append(tab.page.evaluate(_TIME_SEARCH, [case, PRICE]))
        pen = np.array([[point["x"], point["y"]] for point in case["strokes"][0]])
        with chromium() as browser, new_tab(browser) as tab:
            tab.open((site / "function-sketch" / "index.html").as_uri())
            figure = tab.figure("finder")
            figure.element.evaluate(_TIME_LIFT)
            draw(figure, *((pen - pen.min(axis=0)) / np.ptp(pen, axis=0) * [10, 6] - [5, 3]).T)
            lifted.append(tab.page.evaluate("window.waited"))
    yield Row("Search alone, on a cold JIT (median of 5)", median(cold), "ms", goal_limit=100)
    yield Row("First pen lift to painted equations (median of 5)", median(lifted), "ms", goal_limit=100)
    yield Row("First pen lift to painted equations (worst of 5)", max(lifted), "ms", goal_limit=100)


def accuracy() -> Iterator[Row]:
    """Only the sketched family itself counts as a hit: no other is taken as equivalent."""
    with chromium() as browser:
        page = browser.new_page()
        load_finder(page)
        for what, wobble, top, goal in [
            ("True family not in the top three", 0.006, 3, 10),
            ("True family not first", 0.006, 1, None),
            ("True family not in the top three, with twice the wobble", 0.012, 3, None),
        ]:
            misses = missed(page, sketches(seed=2027, each=20, wobble=wobble), top)
            yield Row(
                f"{what} ({len(misses)} sketches)", 100 * sum(misses) / len(misses), "%", goal_limit=goal
            )
