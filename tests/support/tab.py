"""Open a page and watch it for anything that must never happen."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, ConsoleMessage, Page, Request

from tests.support.figure import Figure


class Tab:
    """A browser tab. `problems` collects console errors, exceptions and requests to other hosts."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.problems: list[str] = []
        self._host = ""
        page.add_init_script(path=Path(__file__).with_name("probes.js"))
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self.problems.append(f"Exception: {error.stack or error}"))
        page.on("request", self._on_request)

    def open(self, url: str) -> None:
        """Go to an address."""
        self._host = urlsplit(url).netloc or self._host  # The last page may still be loading its data.
        self.page.goto(url)

    def figure(self, name: str) -> Figure:
        """The named figure, scrolled to and live."""
        return Figure(self.page.locator(f'figure[id="{name}"]')).wait_live()

    def figures(self) -> Iterator[Figure]:
        """Each figure in turn, scrolled to and live."""
        names = self.page.locator("figure[data-state]").evaluate_all("all => all.map(figure => figure.id)")
        return map(self.figure, names)

    def first_load(self) -> tuple[int, float]:
        """The bytes received and the seconds passed until the first figure was live."""
        next(self.figures())
        size, milliseconds = self.page.evaluate("[probes.bytesUntilLive(), probes.record.firstLive]")
        return size, milliseconds / 1000

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.problems.append(f"Console error: {message.text} ({message.location['url']})")

    def _on_request(self, request: Request) -> None:
        if urlsplit(request.url).netloc not in (self._host, ""):
            self.problems.append(f"Request to another host: {request.url}")


@contextmanager
def new_tab(browser: Browser, width: int = 1280, height: int = 800, **options: Any) -> Iterator[Tab]:
    """A tab with an empty cache. `options` are those of Playwright's `new_context`."""
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        context.set_default_timeout(20_000)
        yield Tab(context.new_page())
