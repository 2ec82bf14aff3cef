"""What an author waits for, in wall-clock time, beside Zensical and MkDocs Material on the same Markdown."""

import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks import fitting
from benchmarks.generators import MATERIAL, OURS, ZENSICAL, Site
from benchmarks.plain_pages import plain_pages
from benchmarks.report import Row
from builder.sources.project import files_in
from tests.support.chromium import chromium
from tests.support.project import previewing
from tests.support.server import serve
from tests.support.sites import REPOSITORY
from tests.support.tab import new_tab

EDITS = 7
PLAIN_PAGE = "chapter-0/lesson-1.md"
LESSON, LESSON_URL = "gradient_boosting", "gradient-boosting/"
_GRID_AND_EXPLORER = re.compile(r"(?s)(.*\n)seed = [^\n]*(.*?\n_runs = [^\n]*).*?(\nexplorer = [^\n]*)")
FLAT = 1.25
"""How much a cost per page may grow with ten times the pages and still count as flat."""


def measure() -> Iterator[Row]:
    course = {name: file.read_bytes() for name, file in files_in(REPOSITORY / "content")}
    with TemporaryDirectory() as name:
        folder = Path(name)
        plain = _sites(folder / "plain", plain_pages(10))
        yield from _prose_edit("ten plain pages", plain, PLAIN_PAGE)
        yield from _save_to_browser("a plain page", plain[OURS], PLAIN_PAGE, "chapter-0/lesson-1/")
        sites = _sites(folder / "course", course)
        yield from _cold_course(sites[OURS])
        yield from _prose_edit("the main lesson", sites, f"{LESSON}/index.md")
        yield from _save_to_browser("the main lesson", sites[OURS], f"{LESSON}/index.md", LESSON_URL)
        yield from _figure_edits(sites[OURS])
        yield from _larger_grid(folder / "grid", course)
        yield from _many_pages(folder / "many")


def _sites(folder: Path, files: Mapping[str, str | bytes]) -> dict[str, Site]:
    markdown = {name: data for name, data in files.items() if name.endswith(".md")}
    peers = {peer: Site(peer, folder / peer, markdown) for peer in (ZENSICAL, MATERIAL)}
    return {OURS: Site(OURS, folder / OURS, files), **peers}


def _prose_edit(what: str, sites: dict[str, Site], page: str) -> Iterator[Row]:
    times: dict[str, list[float]] = {name: [] for name in sites}
    # In turns, so that a busy moment slows all alike. The first round fills the caches.
    for edit in range(EDITS + 1):
        for name, site in sites.items():
            site.append(page, f"\nEdit {edit}.\n")
            times[name].append(1000 * site.seconds())
    ours = median(times[OURS][1:])
    for peer, goal in ((ZENSICAL, 2), (MATERIAL, 3)):
        yield Row(f"Prose edit, whole process: {what}", ours, "ms", peer, median(times[peer][1:]), goal)


def _save_to_browser(what: str, site: Site, page: str, url: str) -> Iterator[Row]:
    """From the save until the frame after the new text is in the document."""
    note_arrival = """let last;
    new MutationObserver(() => {
        const id = sessionStorage.expected;
        if (id === last || !document.getElementById(id)) return;
        last = id;
        requestAnimationFrame(() => setTimeout(() => (window.arrived = [id, Date.now()])));
    }).observe(document, {childList: true, subtree: true})"""
    with previewing(site.root) as address, chromium() as browser:
        tab = browser.new_page()
        tab.add_init_script(note_arrival)
        tab.goto(address + url)
        # A paragraph is swapped into the open page; a heading makes it reload.
        for kind, markdown in (("paragraph", 'A <b id="{}">new</b> sentence.'), ("heading", "## {}")):
            times = []
            for name in (f"{kind}-{edit}" for edit in range(EDITS)):
                tab.evaluate(f"sessionStorage.expected = '{name}'")
                tab.wait_for_timeout(1000)  # Lets the last reload's figures come alive.
                saved = time.time()
                site.append(page, f"\n{markdown.format(name)}\n")
                arrival = tab.wait_for_function(
                    f"window.arrived?.[0] === '{name}' && arrived[1]", polling=100
                )
                times.append(arrival.json_value() - 1000 * saved)
            yield Row(f"Save to updated browser: a {kind} in {what}", median(times), "ms", goal_limit=250)


def _cold_course(site: Site) -> Iterator[Row]:
    yield Row("Cold build of the course: peak memory", site.peak_megabytes(), "MB", goal_limit=1000)
    site.clean()
    ours = site.seconds()
    with threadpool_limits(1):
        grid = fitting.peer_grid(fitting.grid_data(range(5)), fitting.sklearn_run, 2)
    yield Row("Cold build of the course", ours, "s", "scikit-learn, the explorer's grid alone", grid, 20)
    yield Row(
        "Build of the course with nothing changed", 1000 * median(site.seconds() for _ in range(3)), "ms"
    )


def _figure_edits(site: Site) -> Iterator[Row]:
    for what, folder in (("the main lesson", LESSON), ("a playground", "linear_regression")):
        site.append(f"{folder}/figures.py", "\nedited = True\n")
        yield Row(f"Figure edit, whole process: {what}", site.seconds(), "s")


def _larger_grid(folder: Path, course: Mapping[str, bytes]) -> Iterator[Row]:
    """The explorer alone, as it is and with ten times the seeds."""
    costs = []
    for factor in (1, 10):
        site = Site(OURS, folder / str(factor), _explorer_page(course, factor))
        seconds = site.seconds()
        with serve(site.root / "site") as address, chromium() as browser, new_tab(browser) as tab:
            tab.open(address + LESSON_URL)
            costs.append((seconds, tab.first_load()[0] / 1000))
    (seconds, kilobytes), (more_seconds, more_kilobytes) = costs
    yield Row("Cold build of the explorer alone", seconds, "s")
    yield Row("Cold build of the explorer, ten times the grid", more_seconds, "s", goal_limit=12 * seconds)
    yield Row("First load of that larger explorer", more_kilobytes, "kB", goal_limit=1.01 * kilobytes)


def _explorer_page(course: Mapping[str, bytes], factor: int) -> dict[str, bytes]:
    code = course[f"{LESSON}/figures.py"].decode()
    # The grid's declaration, and the explorer, without the other figures.
    kept = _GRID_AND_EXPLORER.search(code)
    if kept is None:
        raise ValueError("The main lesson's figures.py has changed its form. Update _GRID_AND_EXPLORER.")
    before, after, explorer = kept.groups()
    seeds = f'seed = Slider("seed", range(1, {5 * factor + 1}), default=2)'
    # The lesson's claims are about its own seeds.
    unclaim = "\nimport builder.figures.api.claims\nbuilder.figures.api.claims.failed.clear()\n"
    files = {name: data for name, data in course.items() if name.startswith((LESSON, "_shared"))}
    return files | {
        f"{LESSON}/figures.py": f"{before}{seeds}{after}{explorer}{unclaim}".encode(),
        f"{LESSON}/index.md": b"{{ explorer }}",
    }


def _many_pages(folder: Path) -> Iterator[Row]:
    limits: dict[str, float] = {}
    for count, repeats in ((100, 3), (1000, 1)):
        sites = _sites(folder / str(count), plain_pages(count))
        ours, zensical = (min(_cold(sites[name]) for _ in range(repeats)) for name in (OURS, ZENSICAL))
        # Only the faster peer counts, so the other need not finish.
        material = min(_cold(sites[MATERIAL], limit=zensical) for _ in range(repeats))
        best, peer = min((zensical, ZENSICAL), (material, MATERIAL))
        what = f"Cold build of {count:,} plain pages"
        yield Row(what, ours, "s", f"{peer}, the faster peer", best, 2)
        site = sites[OURS]
        totals = {"time": (1000 * ours, "ms"), "peak memory": (site.peak_megabytes(), "MB")}
        for cost, (total, unit) in (totals | {"output": (site.output_bytes() / 1000, "kB")}).items():
            yield Row(f"{what}: {cost} per page", total / count, unit, goal_limit=limits.get(cost))
            limits[cost] = FLAT * total / count
        for name in (OURS, ZENSICAL):
            sites[name].append(PLAIN_PAGE, "\nEdit.\n")
        edits = (1000 * sites[name].seconds() for name in (OURS, ZENSICAL))
        yield Row(
            f"Prose edit, whole process: {count:,} plain pages", next(edits), "ms", ZENSICAL, next(edits), 2
        )


def _cold(site: Site, limit: float | None = None) -> float:
    site.clean()
    return site.seconds(limit)
