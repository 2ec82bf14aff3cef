"""Putting each article, and the blocks in it, into its layout."""

from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from builder.cache.digests import key
from builder.cache.store import Memo
from builder.errors import BuildError, Problem
from builder.figures.baked import Baked
from builder.prose.article import Placement
from builder.prose.pages import Page
from builder.site.assets import Assets, Request, palette_css
from builder.site.links import Resolved, output_path, relative
from builder.site.outline import Outline
from builder.site.output import File, file_of
from builder.site.theme import Theme
from builder.site.words import Words, say
from builder.sources.settings import Settings

NOT_FOUND = "404.html"


class View(NamedTuple):
    """What one HTML file is made from. The 404 page, and a home page that nobody wrote, have no `page`."""

    url: str
    template: str
    page: Page | None = None
    links: Resolved = Resolved([], [])
    card: str | None = None
    """The output path of the social card."""


class LaidOut(NamedTuple):
    digest: str
    size: int
    assets: dict[Request, str]


def views(outline: Outline, links: Mapping[str, Resolved], cards: Mapping[str, str]) -> list[View]:
    """Every HTML file of the site."""
    # A page without a figure borrows the site's first card.
    first = next(
        (cards[url] for url in ("", *(entry.url for entry in outline.lessons)) if url in cards), None
    )
    found = {"": View("", "home.html", card=first), NOT_FOUND: View(NOT_FOUND, NOT_FOUND)}
    for url, page in outline.pages.items():
        found[url] = View(url, "page.html" if url else "home.html", page, links[url], cards.get(url, first))
    return list(found.values())


class Layouts:
    """Renders a view only if what it is made from has changed, or the output folder lacks it."""

    def __init__(
        self, site: Settings, outline: Outline, theme: Theme, assets: Assets, words: Mapping[str, Words]
    ) -> None:
        home = outline.pages.get("")
        self._site = site._replace(title=site.title or (home.title if home else "Lessons"))
        self._outline = outline
        self._theme = theme
        self._assets = assets
        self._words = words

    def lay_out(self, views: list[View], memo: Memo[LaidOut]) -> tuple[dict[str, File], list[Problem]]:
        """The HTML files and the assets that they load, by output path."""
        shared = key(self._theme.key, self._site, self._outline.key)
        files, problems = {}, []
        for view in views:
            stamp = key(shared, view.page and view.page.article, view.links, view.card)
            known = memo.get(view.url, stamp)
            try:
                if known and all(
                    self._assets.get(request).path == path for request, path in known.assets.items()
                ):
                    file = File(known.digest, known.size, partial(self._render, view, {}))
                else:
                    used: dict[Request, str] = {}
                    file = file_of(self._render(view, used))
                    memo.put(view.url, stamp, LaidOut(file.digest, file.size, used))
                files[output_path(view.url)] = file
            except BuildError as fault:
                problems += fault.problems
        return files | self._assets.files, problems

    def _render(self, view: View, used: dict[Request, str]) -> bytes:
        def href(url: str) -> str:
            # The 404 page is served at any depth, so it links from the top of the host when that is known.
            if view.url == NOT_FOUND and self._site.url:
                return urlsplit(self._site.url).path + quote(url)
            return relative(view.url, url)

        def link(*request: str) -> str:
            used[request] = self._assets.get(request).path
            return href(used[request])

        return self._theme.render(
            view.template,
            site=self._site,
            page=self._page(view),
            pages=self._outline.lessons,
            href=href,
            say=self._say(view),
            palette=palette_css(),
            **{kind: partial(link, kind) for kind in ("stylesheet", "script", "asset", "vega")},
        ).encode()

    def _page(self, view: View) -> SimpleNamespace:
        from markupsafe import Markup

        page, site = view.page, self._site
        article = page.article.load() if page else None
        baked = page.baked.load() if page and page.baked else None
        is_lost = view.url == NOT_FOUND
        html = article.html(view.links.urls, partial(self._place, view, baked)) if article else ""
        return SimpleNamespace(
            url=view.url,
            title=page.title if page else self._say(view)("not_found") if is_lost else site.title,
            description=page.matter.description if page else None,
            section=page.matter.section if page else None,
            draft=bool(page and page.matter.draft),
            html=Markup(html),
            has_math="<math" in html,
            toc=article.toc if article else [],
            has_figures=bool(page and page.controls),
            canonical=site.url + quote(view.url) if site.url and not is_lost else None,
            card=site.url + quote(view.card) if site.url and view.card else None,
            related=[
                self._outline.entries[url] for url in view.links.related if url in self._outline.entries
            ],
            **self._outline.around(view.url),
        )

    def _say(self, view: View) -> Callable[..., str]:
        return partial(say, self._words["default"])

    def _place(self, view: View, baked: Baked | None, placement: Placement) -> str:
        from markupsafe import Markup

        assert baked
        block = baked.blocks[placement.name]
        text = {name: Markup(html) for name, html in placement.text.items()}
        return self._theme.render(
            block["template"], block=block["context"], text=text, number=placement.number, say=self._say(view)
        )
