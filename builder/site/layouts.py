"""Putting each article, and the blocks in it, into its layout."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from builder.cache.blobs import Blob, blob
from builder.cache.digests import key
from builder.cache.store import Memo
from builder.errors import BuildError, Problem
from builder.figures.baked import Baked
from builder.prose.article import BLOCK, Placement, stand_in
from builder.prose.pages import Page
from builder.site import handout, search
from builder.site.assets import Assets, Request, palette_css
from builder.site.links import Resolved, output_path, relative
from builder.site.outline import Outline
from builder.site.output import File, file_of
from builder.site.own_look import own_name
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
    figure: str | None = None
    """The id of the one figure to show."""
    parts: tuple[Blob[tuple[str, list[str]]], ...] = ()
    """The handout's chapters."""

    @property
    def path(self) -> str:
        return self.url + figure_file(self.figure) if self.figure else output_path(self.url)


def figure_file(figure: str) -> str:
    return f"{figure}{'-figure' * (figure.lower() == 'index')}.html"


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
    alone = [
        View(url, "figure.html", page, links[url], found[url].card, figure)
        for url, page in outline.pages.items()
        for figure in page.figures
    ]
    return [*found.values(), *alone]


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
        self._has_handout = 0 < len(outline.lessons) <= handout.MOST_LESSONS
        # A page, its figures' own pages and its chapter are laid out from the same parts.
        self._load: Callable[[Blob[Any]], Any] = lru_cache(8)(Blob.load)
        self._placed: dict[str, str] = {}

    def lay_out(self, views: list[View], memo: Memo[Any]) -> tuple[dict[str, File], list[Problem]]:
        """The HTML files and the assets that they load, by output path."""
        look = key(self._theme.key, self._site, self._words)
        files, problems = {}, []
        try:
            if self._has_handout:
                views = [*views, View(handout.URL, handout.URL, parts=self._chapters(views, look, memo))]
        except BuildError as fault:
            problems += fault.problems
        for view in views:
            page = view.page
            own = (
                (page.figures[view.figure], page.baked, page.title, page.matter)
                if page and view.figure
                else None
            )
            stamp = key(
                look, own or (self._outline.key, page and page.article), view.links, view.card, view.parts
            )
            known = memo.get(view.path, stamp)
            try:
                if known and all(
                    self._assets.get(request).path == path for request, path in known.assets.items()
                ):
                    file = File(known.digest, known.size, partial(self._render, view, {}))
                else:
                    used: dict[Request, str] = {}
                    file = file_of(self._render(view, used))
                    memo.put(view.path, stamp, LaidOut(file.digest, file.size, used))
                files[view.path] = file
            except BuildError as fault:
                problems += fault.problems
        return files | self._assets.files, problems

    def _chapters(
        self, views: list[View], look: str, memo: Memo[Any]
    ) -> tuple[Blob[tuple[str, list[str]]], ...]:
        lessons = {view.url: view for view in views if view.template == "page.html"}

        def write(view: View) -> Blob[tuple[str, list[str]]]:
            return blob(handout.chapter(view.url, self._html(view), set(lessons)))

        ordered = (lessons[entry.url] for entry in self._outline.lessons)
        return tuple(
            memo.recall(
                (view.url,),
                key(
                    look,
                    [*lessons],
                    view.page and view.page.article,
                    view.page and view.page.baked,
                    view.links,
                ),
                partial(write, view),
            )
            for view in ordered
        )

    def _html(self, view: View) -> str:
        """A page's article, or one figure from it."""
        if view.page is None:
            return ""
        article = self._load(view.page.article)
        baked: Any = view.page.baked and self._load(view.page.baked)
        place = partial(self._place, view, baked)
        if view.figure is None:
            return str(article.html(view.links.urls, place))
        number = next(
            n for n, each in enumerate(article.placements) if baked.blocks[each.name]["id"] == view.figure
        )
        html = article._replace(body=stand_in(BLOCK, number)).html(view.links.urls, place)
        return re.sub(r'(<a [^<>]*?href=")(?=[#?])', r"\1index.html", html)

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
            own={
                name: own_name(field.value)
                for name in ("logo", "favicon", "css")
                if (field := getattr(self._site, name))
            },
            search={"folder": search.FOLDER, "files": search.shard_count(self._outline)},
            handout=self._has_handout
            and {
                "url": handout.URL,
                "anchor": handout.anchor,
                "chapters": [part.load() for part in view.parts],
            },
            **{kind: partial(link, kind) for kind in ("stylesheet", "script", "asset", "vega")},
        ).encode()

    def _page(self, view: View) -> SimpleNamespace:
        from markupsafe import Markup

        page, site = view.page, self._site
        is_lost = view.url == NOT_FOUND
        html = self._html(view)
        title = page.title if page else self._say(view)("not_found") if is_lost else site.title
        return SimpleNamespace(
            url=view.url,
            title=title,
            heading=Markup(page.heading) if page else title,
            language=self._language(view),
            author=page and page.matter.author,
            date=page and page.matter.date,
            figure=view.figure,
            description=page.matter.description if page else None,
            section=page.matter.section if page else None,
            draft=bool(page and page.matter.draft),
            html=Markup(html),
            has_math="<math" in html or bool(view.parts) or (not view.figure and self._outline.has_math),
            toc=self._load(page.article).toc if page else [],
            has_figures=bool(page and page.controls),
            canonical=site.url + quote(view.url) if site.url and not is_lost else None,
            card=site.url + quote(view.card) if site.url and view.card else None,
            related=[
                self._outline.entries[url] for url in view.links.related if url in self._outline.entries
            ],
            **self._outline.around(view.url),
        )

    def _language(self, view: View) -> str:
        return (view.page and view.page.matter.language) or self._site.language

    def _say(self, view: View) -> Callable[..., str]:
        return partial(say, self._words[self._language(view).lower()])

    def _place(self, view: View, baked: Baked | None, placement: Placement) -> str:
        from markupsafe import Markup

        assert baked
        block = baked.blocks[placement.name]
        text = {name: Markup(html) for name, html in placement.text.items()}
        if (name := key(view.url, placement)) not in self._placed:
            self._placed[name] = self._theme.render(
                block["template"],
                block=block["context"],
                text=text,
                number=placement.number,
                say=self._say(view),
                alone=figure_file(block["id"]),
            )
        return self._placed[name]
