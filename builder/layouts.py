"""Putting each article into its layout."""

from collections.abc import Mapping
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from builder.assets import Assets, Request
from builder.cache import Cache, key
from builder.errors import BuildError, Problem
from builder.links import Resolved, output_path, relative
from builder.outline import Outline
from builder.output import File, file_of
from builder.pages import Page
from builder.settings import Settings
from builder.theme import Theme

NOT_FOUND = "404.html"


class Sheet(NamedTuple):
    """What one HTML file is made from. The 404 page, and a home page that nobody wrote, have no `page`."""

    url: str
    page: Page | None = None
    links: Resolved = Resolved([], [])
    card: str | None = None
    """The output path of the social card."""


class _Record(NamedTuple):
    key: str
    digest: str
    size: int
    assets: dict[Request, str]


class Layouts:
    """Renders a sheet only if what it is made from has changed, or the output folder lacks it."""

    def __init__(self, site: Settings, outline: Outline, theme: Theme, assets: Assets, cache: Cache) -> None:
        self._site = site
        self._outline = outline
        self._theme = theme
        self._assets = assets
        self._cache = cache

    def files(self, sheets: list[Sheet], problems: list[Problem]) -> dict[str, File]:
        known: Mapping[str, _Record] = self._cache.get("layouts") or {}
        shared = key(self._theme.key, self._site, self._outline.key)
        records, files = {}, {}
        for sheet in sheets:
            stamp = key(shared, sheet.page and sheet.page.key, sheet.links, sheet.card)
            record = known.get(sheet.url)
            try:
                if record and record.key == stamp and self._has_same_assets(record):
                    file = File(record.digest, record.size, partial(self._render, sheet, {}))
                else:
                    used: dict[Request, str] = {}
                    file = file_of(self._render(sheet, used))
                    record = _Record(stamp, file.digest, file.size, used)
            except BuildError as fault:
                problems.extend(fault.problems)
                continue
            records[sheet.url], files[output_path(sheet.url)] = record, file
        if records != known:
            self._cache.put("layouts", records)
        return files

    def _has_same_assets(self, record: _Record) -> bool:
        return all(self._assets.get(request).path == path for request, path in record.assets.items())

    def _render(self, sheet: Sheet, used: dict[Request, str]) -> bytes:
        def href(url: str) -> str:
            # The 404 page is served at any depth, so it links from the top of the host when that is known.
            if sheet.url == NOT_FOUND and self._site.url:
                return urlsplit(self._site.url).path + quote(url)
            return relative(sheet.url, url)

        def link(*request: str) -> str:
            used[request] = self._assets.get(request).path
            return href(used[request])

        return self._theme.render(
            {"": "home.html", NOT_FOUND: NOT_FOUND}.get(sheet.url, "page.html"),
            site=self._site,
            page=self._page(sheet),
            pages=self._outline.lessons,
            href=href,
            **{kind: partial(link, kind) for kind in ("stylesheet", "script", "asset", "vega")},
        ).encode()

    def _page(self, sheet: Sheet) -> SimpleNamespace:
        from markupsafe import Markup

        page, site = sheet.page, self._site
        article = self._cache.load(page.article) if page else None
        is_lost = sheet.url == NOT_FOUND
        return SimpleNamespace(
            url=sheet.url,
            title=page.title if page else "Page not found" if is_lost else site.title,
            description=page.matter.description if page else None,
            section=page.matter.section if page else None,
            html=Markup(article.with_urls(sheet.links.urls) if article else ""),
            toc=article.toc if article else [],
            has_figures=bool(page and page.controls),
            canonical=site.url + quote(sheet.url) if site.url and not is_lost else None,
            card=site.url + quote(sheet.card) if site.url and sheet.card else None,
            related=[
                self._outline.entries[url] for url in sheet.links.related if url in self._outline.entries
            ],
            **self._outline.around(sheet.url),
        )


def sitemap(site_url: str, urls: list[str]) -> bytes:
    entries = "".join(f"<url><loc>{site_url}{quote(url)}</loc></url>\n" for url in urls)
    opening = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    )
    return f"{opening}\n{entries}</urlset>\n".encode()
