"""Rendering each page's Markdown, unless the cache already has it."""

import gc
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from builder import progress, prose
from builder.baked import Baked
from builder.cache import Cache, DamagedCacheError, key
from builder.errors import BuildError, Problem, error
from builder.inputs import Inputs
from builder.jobs.job import Product
from builder.prose import ArticleError, FrontMatter, Link
from builder.sources import Source
from builder.theme import Theme

# A process is worth starting for this much Markdown.
_BYTES_A_PROCESS = 60_000


class Page(NamedTuple):
    """What other pages and the link check need to know. The rest stays in the cache."""

    key: str
    baked: str | None
    title: str
    matter: FrontMatter
    links: list[Link]
    ids: set[str]
    controls: dict[str, dict[str, list[str]]]
    """The values of each control, by figure id."""
    pictured: str | None
    """The public name of the first figure that has a picture."""
    article: str
    """The name of the `Article` in the cache."""


class Failure(NamedTuple):
    """A page that did not render, and the links found in it all the same."""

    problems: list[Problem]
    links: list[Link]


class _Order(NamedTuple):
    source: Source
    key: str
    baked: str | None
    earlier: str | None
    """The page's last article, if it was made from the same `baked`."""


def render_pages(
    sources: Mapping[Source, Product | None], theme: Theme, cache: Cache, inputs: Inputs
) -> dict[str, Page | Failure]:
    """Each source's result, by address."""
    known: dict[str, Page | Failure] = cache.get("pages", theme.markup_key) or {}
    blobs = cache.blobs()
    orders = []
    for source, product in sources.items():
        baked = product.value if product else None
        stamp = key(source.name, inputs.file(source.file), baked)
        page = known.get(source.url)
        if not (isinstance(page, Page) and page.article in blobs and page.baked == baked):
            orders.append(_Order(source, stamp, baked, None))
        elif page.key != stamp:
            orders.append(_Order(source, stamp, baked, page.article))
    known |= _share_out(orders, theme, cache)
    results = {source.url: known[source.url] for source in sources}
    if orders:
        cache.put("pages", results, theme.markup_key)
    return results


def _share_out(orders: list[_Order], theme: Theme, cache: Cache) -> dict[str, Page | Failure]:
    shares = min(len(orders), sum(order.source.file.stat().st_size for order in orders) // _BYTES_A_PROCESS)
    if shares < 2:
        return _render_all(orders, theme, cache)

    from builder.processes import Crash, cores, quick_context, run_all

    # Doing one page here first lets forked processes inherit the imports.
    results = _render_all([orders.pop()], theme, cache)
    shares = min(shares, cores())
    calls = {f"part {n + 1}": partial(_render_share, orders[n::shares], theme, cache) for n in range(shares)}
    for name, share in run_all(quick_context(), "Rendering", calls):
        if isinstance(share, Crash):
            raise error(f"The process rendering {name} of the pages ended early ({share}).")
        if isinstance(share, DamagedCacheError):
            raise share
        results |= share
    return results


def _render_share(
    orders: list[_Order], theme: Theme, cache: Cache
) -> dict[str, Page | Failure] | DamagedCacheError:
    gc.freeze()
    try:
        return _render_all(orders, theme, cache)
    except DamagedCacheError as fault:
        return fault


def _render_all(orders: list[_Order], theme: Theme, cache: Cache) -> dict[str, Page | Failure]:
    results: dict[str, Page | Failure] = {}
    for done, order in enumerate(orders):
        progress.count("Rendering", done, len(orders), order.source.name)
        try:
            results[order.source.url] = _render(order, theme, cache)
        except BuildError as fault:
            problems = [p if p.file else p._replace(file=order.source.file) for p in fault.problems]
            links = fault.links if isinstance(fault, ArticleError) else []
            results[order.source.url] = Failure(problems, links)
    return results


def _render(order: _Order, theme: Theme, cache: Cache) -> Page:
    source = order.source
    baked: Baked | None = cache.load(order.baked) if order.baked else None
    matter, text = prose.read_page(source.file)
    earlier = cache.load(order.earlier) if order.earlier else None
    article = prose.render(text, source.file, baked, theme.place, earlier)
    blocks = [baked.blocks[name] for name in article.placed] if baked else []
    return Page(
        key=order.key,
        baked=order.baked,
        title=matter.title or article.title or _title_from_name(source),
        matter=matter,
        links=article.links,
        ids=article.ids,
        controls={block["id"]: block["controls"] for block in blocks if block["controls"] is not None},
        pictured=next((name for name in article.placed if baked and name in baked.pictures), None),
        # Without the set, whose order varies, an unchanged article keeps its name.
        article=cache.store(article._replace(ids=set())),
    )


def _title_from_name(source: Source) -> str:
    words = source.url.rstrip("/").rpartition("/")[2].replace("-", " ")
    return words.capitalize() or "Home"
