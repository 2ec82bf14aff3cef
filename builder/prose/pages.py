"""Reading each page, and rendering its Markdown unless the cache already has it."""

import gc
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from builder import progress
from builder.cache.blobs import Blob, DamagedCacheError, blob
from builder.cache.digests import digest
from builder.cache.store import Memo
from builder.errors import BuildError, Problem, error
from builder.figures.baked import Baked
from builder.prose.article import Article, ArticleError, Link
from builder.sources import limits
from builder.sources.files import read_text
from builder.sources.front_matter import FrontMatter, parse_front_matter, split_page
from builder.sources.pages import PageFiles

# Starting a process takes about as long as rendering this much Markdown.
_CHARACTERS_A_PROCESS = 1_000_000


class Document(NamedTuple):
    """A page as its author wrote it."""

    files: PageFiles
    matter: FrontMatter
    markdown: str


class Page(NamedTuple):
    """What other pages and the link check need to know of a rendered page. The rest stays in the cache."""

    title: str
    matter: FrontMatter
    links: list[Link]
    ids: list[str]
    controls: dict[str, dict[str, list[str]]]
    """The values of each control, by figure id."""
    tasks: list[str]
    """The ids of what a reader can solve."""
    pictured: str | None
    """The public name of the first figure that has a picture."""
    article: Blob[Article]
    baked: Blob[Baked] | None


class Failure(NamedTuple):
    """A page that did not render, and the links found in it all the same."""

    problems: list[Problem]
    links: list[Link]


class _Task(NamedTuple):
    document: Document
    baked: Blob[Baked] | None
    earlier: Page | None


def read_pages(pages: Iterable[PageFiles], memo: Memo[FrontMatter]) -> tuple[list[Document], list[Problem]]:
    documents, problems = [], []
    for page in pages:
        try:
            header, markdown = split_page(read_text(page.file, limits.FILE_BYTES), page.file)
            matter = memo.recall(page.name, header, partial(parse_front_matter, header, page.file))
            documents.append(Document(page, matter, markdown))
        except BuildError as fault:
            problems += fault.problems
    return documents, problems


def render_pages(
    documents: Iterable[Document], baked: Mapping[str, Blob[Baked]], memo: Memo[Page]
) -> dict[str, Page | Failure]:
    """Each page's result, by address. One whose code failed is left out, as its prose cannot be judged."""
    results: dict[str, Page | Failure | None] = {}
    tasks, stamps = [], {}
    for document in documents:
        name, url, _, code = document.files
        if not code or url in baked:
            stamps[url] = name, document.matter, digest(document.markdown.encode()), repr(baked.get(url))
            results[url] = memo.get(url, stamps[url])
            if results[url] is None:
                tasks.append(_Task(document, baked.get(url), memo.last(url)))
    for url, result in _share_out(tasks).items():
        results[url] = memo.put(url, stamps[url], result) if isinstance(result, Page) else result
    return {url: result for url, result in results.items() if result}


def _share_out(tasks: list[_Task]) -> dict[str, Page | Failure]:
    shares = sum(len(task.document.markdown) for task in tasks) // _CHARACTERS_A_PROCESS
    if shares < 2:
        return _render_all(tasks)

    from builder.workers.pool import Crash, cores, run_all

    shares = min(shares, cores())
    results: dict[str, Page | Failure] = {}
    calls = {f"part {n + 1}": partial(_render_share, tasks[n::shares]) for n in range(shares)}
    for name, share in run_all("Rendering", calls):
        if isinstance(share, Crash):
            raise error(f"The process rendering {name} of the pages ended early ({share}).")
        if isinstance(share, DamagedCacheError):
            raise share
        results |= share
    return results


def _render_share(tasks: list[_Task]) -> dict[str, Page | Failure] | DamagedCacheError:
    gc.disable()
    try:
        return _render_all(tasks)
    except DamagedCacheError as fault:
        return fault


def _render_all(tasks: list[_Task]) -> dict[str, Page | Failure]:
    results: dict[str, Page | Failure] = {}
    for done, task in enumerate(tasks):
        files = task.document.files
        progress.count("Rendering", done, len(tasks), files.name)
        try:
            results[files.url] = _render(task)
        except ArticleError as fault:
            results[files.url] = Failure(fault.problems, fault.links)
    return results


def _render(task: _Task) -> Page:
    from builder.prose.rendering import render  # A build with every page in its cache need not import this.

    files, matter, markdown = task.document
    baked = task.baked.load() if task.baked else None
    earlier = (
        task.earlier.article.load() if task.earlier and repr(task.earlier.baked) == repr(task.baked) else None
    )
    article = render(markdown, files.file, baked, earlier)
    names = [placement.name for placement in article.placements]
    blocks = [baked.blocks[name] for name in names] if baked else []
    return Page(
        title=matter.title or article.title or _title_from_address(files.url),
        matter=matter,
        links=article.links,
        ids=article.ids,
        controls={block["id"]: block["controls"] for block in blocks if block["controls"] is not None},
        tasks=[block["id"] for block in blocks if block["context"].get("solvable")],
        pictured=next((name for name in names if baked and name in baked.pictures), None),
        article=blob(article),
        baked=task.baked,
    )


def _title_from_address(url: str) -> str:
    return url.rstrip("/").rpartition("/")[2].replace("-", " ").capitalize() or "Home"
