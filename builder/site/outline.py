"""The site's pages in reading order, as layouts see them."""

import re
from collections.abc import Mapping
from functools import cached_property

from builder.cache.digests import key
from builder.prose.pages import Page

_SIBLINGS = 15


class Entry:
    """A page in a list of pages."""

    def __init__(self, url: str, page: Page) -> None:
        self.url = url
        self.title = page.title
        self.heading = page.heading
        self.description = page.matter.description
        self.section = page.matter.section
        self.language = page.matter.language
        self.draft = page.matter.draft
        self.tasks = page.tasks
        self._page = page

    @cached_property
    def picture(self) -> str | None:
        from markupsafe import Markup

        baked, name = self._page.baked, self._page.pictured
        return Markup(baked.load().pictures[name]) if baked and name else None


class Outline:
    def __init__(self, pages: Mapping[str, Page]) -> None:
        self.pages = pages
        self.entries = {url: Entry(url, page) for url, page in pages.items()}
        urls = sorted(filter(None, pages), key=lambda url: _rank(url, pages[url]))
        self.lessons = [self.entries[url] for url in urls]
        self._places = {url: place for place, url in enumerate(urls)}
        self.has_math = any("<math" in page.heading for page in pages.values())
        # Any layout may show any page's entry, so each depends on all of them.
        self.key = key(
            [
                (url, page.heading, page.matter._replace(related=()), page.tasks, page.pictured, page.baked)
                for url, page in pages.items()
            ]
        )

    def around(self, url: str) -> dict[str, object]:
        """A page's `previous`, `next` and `siblings`."""
        place = self._places.get(url)
        if place is None:
            return {"previous": None, "next": None, "siblings": self.lessons[:_SIBLINGS]}
        first = max(0, min(place - _SIBLINGS // 2, len(self.lessons) - _SIBLINGS))
        return {
            "previous": self.lessons[place - 1] if place else None,
            "next": self.lessons[place + 1] if place + 1 < len(self.lessons) else None,
            "siblings": self.lessons[first : first + _SIBLINGS],
        }


def _rank(url: str, page: Page) -> tuple[float, str]:
    """By `order`, then by address, with part-2 before part-10."""
    order = float("inf") if page.matter.order is None else page.matter.order
    return order, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), url.replace("/", " "))
