"""One build: sources, bake page code, render prose, resolve links, lay out, and only then write."""

from pathlib import Path
from typing import NamedTuple

from builder import progress
from builder.cache.blobs import DamagedCacheError
from builder.cache.dependencies import Dependencies, generator_key
from builder.cache.store import Cache, Memo, locked
from builder.errors import BuildError, Problem, stop_on
from builder.figures.pages import bake_pages
from builder.prose.pages import Document, Failure, Page, read_pages, render_pages
from builder.prose.shared import Shared
from builder.site.assets import Assets
from builder.site.files import data_files, linked_files, sitemap, social_cards
from builder.site.layouts import Layouts, views
from builder.site.links import resolve_links
from builder.site.outline import Outline
from builder.site.output import File, file_of, write_site
from builder.site.own_look import own_files
from builder.site.search import search_files
from builder.site.theme import Theme
from builder.site.words import site_words
from builder.sources.bibliography import Reference, read_references
from builder.sources.conflicts import unresolved
from builder.sources.notebooks import in_its_cell
from builder.sources.pages import find_pages
from builder.sources.project import Project
from builder.sources.settings import Settings, parse_settings, settings_text


class Options(NamedTuple):
    url: str | None = None
    """Where the site is published, in place of the setting."""
    fresh: bool = False
    """Whether to ignore cached results."""
    preview: bool = False
    """Whether to allow drafts and failed claims. A site with any is written inside the cache."""


class Summary(NamedTuple):
    out: Path
    files: dict[str, File]
    sources: list[Path]
    """The file of each page."""
    pages: int
    runs: int
    baked: list[str]
    """The page code that had to run, from the project's top."""
    changed: int
    """How many output files were written or deleted."""
    url: str | None
    notes: list[str]
    failed_claims: list[Problem]
    """Only a preview is built in spite of these."""

    def describe(self, seconds: float) -> str:
        size = sum(file.size for file in self.files.values())
        weight = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
        built = f"{_count(self.pages, 'page')}, {_count(self.runs, 'run')}, {weight}"
        work = f"{len(self.baked)} baked, {_count(self.changed, 'file')} changed"
        return f"Built {built} in {seconds:.2f} s ({work})."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def build(project: Project, options: Options, looked_at: dict[Path, bool] | None = None) -> Summary:
    """Build the site. `looked_at` gains each path that mattered, even on failure."""
    with locked(project.cache):
        cache = Cache(project.cache, fresh=options.fresh)
        dependencies = Dependencies(project, cache.memo("digests"))
        summary = None
        try:
            return (summary := _steps(project, options, cache, dependencies))
        except DamagedCacheError:
            pass
        finally:
            progress.show()
            cache.save(tidy=summary is not None)
            if looked_at is not None:
                looked_at.update(dependencies.paths())
    return build(project, options._replace(fresh=True), looked_at)


def _steps(project: Project, options: Options, cache: Cache, dependencies: Dependencies) -> Summary:
    """A step gives its results and its problems, so that one build reports as many as it can."""
    stop_on(unresolved(project.root))
    generator = generator_key()

    site, in_settings = _settings(project, options.url, cache.memo("settings", generator))
    sources, in_names = find_pages(project)
    documents, in_front_matter = read_pages(sources, cache.memo("front matter", generator))
    drafts = {document.files.url for document in documents if document.matter.draft}
    documents = [document for document in documents if options.preview or not document.matter.draft]

    wanted = {document.files: document.wanted for document in documents}
    products, in_code, computed = bake_pages(wanted, cache.memo("bakes"), dependencies, generator)
    claims = [problem for product in products.values() for problem in product.failed_claims]

    languages = {None: site.language} | {(own := d.matter.language): own or site.language for d in documents}
    words = site_words([*languages.values()], dependencies, cache.memo("words", generator))
    references, in_references = _references(dependencies, cache.memo("references", generator))
    macros = site.macros.value, project.settings, site.macros.line
    shared = {own: Shared(words[language.lower()], macros, references) for own, language in languages.items()}
    baked = {url: product.baked for url, product in products.items()}
    results = (
        {} if in_references else render_pages(documents, baked, shared, cache.memo("articles", generator))
    )
    pages = {url: page for url, page in results.items() if isinstance(page, Page)}
    in_prose = [
        problem for page in results.values() if isinstance(page, Failure) for problem in page.problems
    ]

    links, linked, in_links = resolve_links(project, sources, results, drafts)
    problems = [*in_settings, *in_names, *in_front_matter, *in_code, *in_references, *in_prose, *in_links]
    stop_on(map(in_its_cell, problems + claims if problems or not options.preview else []))

    theme = Theme(dependencies, cache.memo("templates", generator), own_files(site, project))
    outline = Outline(pages)
    cards = social_cards(pages, cache.memo("cards", generator)) if site.url else {}
    layouts = Layouts(site, outline, theme, Assets(theme, words, cache.memo("assets", generator)), words)
    files, in_layouts = layouts.lay_out(
        views(outline, links, {url: path for url, (path, _) in cards.items()}),
        cache.memo("layouts", generator),
    )
    files |= search_files(outline, cache.memo("search", generator))
    files |= dict(cards.values()) | {".nojekyll": file_of(b"")}
    for url, product in products.items():
        files |= data_files(url, product)
    if site.url:
        files["sitemap.xml"] = sitemap(site.url, ["", *(entry.url for entry in outline.lessons)])
    authors_files, in_files = linked_files(linked, files, dependencies)
    files |= authors_files
    stop_on([*in_layouts, *in_files])

    out = project.cache / "preview" if options.preview and (drafts or claims) else project.out
    changed = write_site(out, files, cache.memo("output", str(out)))
    published = [document.files.file for document in documents]
    runs = sum(product.runs for product in products.values())
    return Summary(
        out, files, published, len(pages), runs, computed, changed, site.url, _notes(documents), claims
    )


def _notes(documents: list[Document]) -> list[str]:
    ignored = sorted({key for document in documents for key in document.matter.ignored})
    return [f"Ignored front matter that is meant for another tool: {', '.join(ignored)}."] if ignored else []


def _references(
    dependencies: Dependencies, memo: Memo[dict[str, Reference]]
) -> tuple[dict[str, Reference] | None, list[Problem]]:
    if not (file := dependencies.project.content / "references.bib").is_file():
        return None, []
    try:
        dependencies.project.require_inside(file)
        return memo.recall("references", dependencies.file(file), lambda: read_references(file)), []
    except BuildError as fault:
        return None, fault.problems


def _settings(project: Project, url: str | None, memo: Memo[Settings]) -> tuple[Settings, list[Problem]]:
    try:
        text = settings_text(project)
        return memo.recall("site", (text, url), lambda: parse_settings(text, project.settings, url)), []
    except BuildError as fault:
        return Settings(), fault.problems
