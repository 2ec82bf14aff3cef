"""The site's files other than pages and assets: figures' data, social cards and what pages link to."""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from builder.cache.dependencies import Dependencies
from builder.cache.store import Memo
from builder.errors import Problem
from builder.figures.pages import Product
from builder.prose.pages import Page
from builder.site.output import File, file_of
from builder.workers.engine import convert


def data_files(url: str, product: Product) -> dict[str, File]:
    contents = cache(product.data.load)

    def read(path: str) -> bytes:
        return contents()[path]

    return {url + path: File(*facts, partial(read, path)) for path, facts in product.listing.items()}


def social_cards(pages: Mapping[str, Page], memo: Memo[bytes]) -> dict[str, tuple[str, File]]:
    """For each page with a chart, the output path and the file of a picture of its first figure."""

    def draw(page: Page) -> bytes:
        assert page.baked and page.pictured
        return bytes(convert("svg_to_png", page.baked.load().cards[page.pictured]))

    cards = {
        url: file_of(memo.recall(url, (repr(page.baked), page.pictured), partial(draw, page)))
        for url, page in pages.items()
        if page.pictured
    }
    return {url: (f"{url}card.{file.digest[:10]}.png", file) for url, file in cards.items()}


def sitemap(site_url: str, urls: list[str]) -> File:
    entries = "".join(f"<url><loc>{site_url}{quote(url)}</loc></url>\n" for url in urls)
    opening = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    )
    return file_of(f"{opening}\n{entries}</urlset>\n".encode())


def linked_files(
    linked: Mapping[str, Path], generated: Mapping[str, File], dependencies: Dependencies
) -> tuple[dict[str, File], list[Problem]]:
    """The author's files that links publish, and those of them whose place is taken."""
    taken = {name.casefold(): name for name in generated} if linked else {}
    for name in {name.rpartition("/")[0] for name in (*taken.values(), *linked)}:
        while name:
            taken[name.casefold()] = name
            name = name.rpartition("/")[0]
    files, problems = {}, []
    for name, path in linked.items():
        if name.casefold() in taken:
            message = f"This file would collide with /{taken[name.casefold()]} in the site. Rename it."
            problems.append(Problem(message, path))
        taken[name.casefold()] = name
        files[name] = File(dependencies.file(path), path.stat().st_size, path.read_bytes)
    return files, problems
