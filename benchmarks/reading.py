"""What a reader waits for. `python -m benchmarks.reading SITE SLUG...` times some pages of any site."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.plain_pages import plain_pages
from benchmarks.report import Row, table
from tests.support.chromium import chromium
from tests.support.server import serve
from tests.support.sites import REPOSITORY, build, build_files, lesson_slugs
from tests.support.tab import Tab, new_tab

STEPS = 9
"""Changes timed for each control."""
SLOWDOWN = 4


def measure() -> Iterator[Row]:
    """Build the course and time every lesson."""
    with TemporaryDirectory() as folder:
        yield from _pages(build(REPOSITORY, Path(folder)), lesson_slugs())
    yield search()


def search() -> Row:
    """The slowest key of a few queries, from its input event to the painted results."""
    type_query = """async query => {
        const [input, times] = [document.querySelector('.search input'), []];
        for (let length = 1; length <= query.length; length++) {
            const started = performance.now();
            input.value = query.slice(0, length);
            input.dispatchEvent(new Event('input'));
            await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
            times.push(performance.now() - started);
        }
        return Math.max(...times);
    }"""
    with TemporaryDirectory() as folder, chromium() as browser:
        pages = {f"content/{name}": text for name, text in plain_pages(1000).items()}
        page = browser.new_page()
        page.goto((build_files(Path(folder), pages) / "index.html").as_uri())
        page.keyboard.press("/")
        page.wait_for_function("window.stagewiseSearch?.flat().length >= 1000")
        slowest = median(
            page.evaluate(type_query, query) for query in ("the rate", "stage error", "a tree s")
        )
    return Row("Search at 1,000 pages: the slowest key", slowest, "ms", goal_limit=50)


def _pages(site: Path, slugs: Iterable[str]) -> Iterator[Row]:
    with serve(site) as address, chromium() as browser:
        for slug in slugs:
            yield from _page(browser, slug, f"{address}{slug}/")


def _page(browser: Browser, slug: str, url: str) -> Iterator[Row]:
    with new_tab(browser) as tab:
        tab.open(url)
        yield Row(f"{slug}: gzipped until a figure is live", tab.first_load()[0] / 1000, "kB", goal_limit=385)
        list(tab.figures())
        tab.page.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        control, milliseconds = _slowest(_control_times(tab))
        yield Row(
            f"{slug}: slowest control, CPU ÷ {SLOWDOWN}, `{control}`", milliseconds, "ms", goal_limit=50
        )


def _control_times(tab: Tab) -> dict[str, float]:
    """Each control's median milliseconds from a change to the painted frame."""
    script = "(figure, args) => probes.timeSteps(figure, ...args)"
    return {
        f"{figure.name}.{control}": median(figure.element.evaluate(script, [control, STEPS]))
        for figure in tab.figures()
        for control in figure.controls
    }


def _slowest(times: dict[str, float]) -> tuple[str, float]:
    return max(times.items(), key=lambda item: item[1])


if __name__ == "__main__":
    parser = ArgumentParser(description="Time the named pages of a built site.")
    parser.add_argument("site", type=Path)
    parser.add_argument("slugs", nargs="+")
    arguments = parser.parse_args()
    for line in table(_pages(arguments.site, arguments.slugs)):
        print(line, flush=True)
