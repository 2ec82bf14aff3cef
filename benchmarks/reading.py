"""What a reader waits for. `python -m benchmarks.reading SITE SLUG...` times some pages of any site."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.report import Row, table
from tests.support.chromium import chromium
from tests.support.server import serve
from tests.support.sites import REPOSITORY, build, lesson_slugs
from tests.support.tab import Tab, new_tab

STEPS = 9
"""Changes timed for each control."""
SLOWDOWN = 4
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
"""1.6 Mbit/s down, in bytes a second, with a round trip of 150 ms."""


def measure() -> Iterator[Row]:
    """Build the course and time every lesson."""
    with TemporaryDirectory() as folder:
        yield from _pages(build(REPOSITORY, Path(folder)), lesson_slugs())


def _pages(site: Path, slugs: Iterable[str]) -> Iterator[Row]:
    with serve(site) as address, chromium() as browser:
        for slug in slugs:
            yield from _page(browser, slug, f"{address}{slug}/")


def _page(browser: Browser, slug: str, url: str) -> Iterator[Row]:
    with new_tab(browser) as tab:
        tab.open(url)
        size, seconds = tab.first_load()
        yield Row(f"{slug}: gzipped until a figure is live", size / 1000, "kB", goal_limit=385)
        yield Row(f"{slug}: first live figure", seconds, "s")
        times = _control_times(tab)
        yield Row(f"{slug}: median control", median(times.values()), "ms", goal_limit=22)
        control, milliseconds = _slowest(times)
        yield Row(f"{slug}: slowest control, `{control}`", milliseconds, "ms", goal_limit=22)

    with new_tab(browser) as tab:
        devtools = tab.page.context.new_cdp_session(tab.page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        tab.open(url)
        yield Row(f"{slug}: first live figure, CPU ÷ {SLOWDOWN} and 1.6 Mbit/s", tab.first_load()[1], "s")
        devtools.send(
            "Network.emulateNetworkConditions", {**SLOW_NETWORK, "latency": 0, "downloadThroughput": -1}
        )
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
