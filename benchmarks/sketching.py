"""The Function Sketch Finder: how often it misses the true family, and how long the reader waits."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from benchmarks.report import Row
from benchmarks.sketches import sketches
from builder.bundle import bundle
from content.function_sketch.families import PRICE
from content.function_sketch.notation import catalogue
from tests.support.chromium import chromium

FOLDER = Path(__file__).parents[1] / "content" / "function_sketch"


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


def measure() -> Iterator[Row]:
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
