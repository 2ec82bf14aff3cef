"""One build: find the pages, bake, render, check links, lay out, and only then write."""

import functools
from pathlib import Path
from typing import NamedTuple

from builder import progress
from builder.assets import Assets
from builder.cache import Cache, DamagedCacheError
from builder.errors import BuildError, Problem, error
from builder.inputs import Inputs
from builder.jobs.job import Product, draws
from builder.jobs.runner import Runner
from builder.jobs.tasks import bake_job, card_job, vega_job
from builder.layouts import NOT_FOUND, Layouts, Sheet, sitemap
from builder.links import Links
from builder.locks import locked
from builder.outline import Outline
from builder.output import File, file_of, write_site
from builder.pages import Failure, Page, render_pages
from builder.project import Project
from builder.settings import Settings, read_settings
from builder.sources import Source, find_sources
from builder.theme import Theme


class Summary(NamedTuple):
    pages: int
    runs: int
    size: int
    baked: list[str]
    """The `figures.py` files that had to run, from the project's top."""
    changed: int
    """How many output files were written or deleted."""
    digests: dict[str, str]
    """The digest of each file of the site."""
    url: str | None

    def describe(self, seconds: float) -> str:
        size = f"{self.size / 1e6:.1f} MB" if self.size >= 1e6 else f"{self.size / 1e3:.0f} kB"
        built = f"{_count(self.pages, 'page')}, {_count(self.runs, 'run')}, {size}"
        work = f"{len(self.baked)} baked, {_count(self.changed, 'file')} changed"
        return f"Built {built} in {seconds:.2f} s ({work})."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def build(project: Project, *, url: str | None = None, looked_at: dict[Path, bool] | None = None) -> Summary:
    """Build the site. `looked_at` gains each path that mattered, even on failure."""
    cache = Cache(project.cache)
    with locked(project.cache, progress.waiting):
        cache.create()
        inputs = Inputs(project.root, cache.get("digests"))
        try:
            try:
                return _Build(project, cache, inputs).run(url)
            except DamagedCacheError:
                cache.drop_damaged()
                return _Build(project, cache, inputs).run(url)
        finally:
            progress.show()
            if looked_at is not None:
                looked_at.update(inputs.paths())


class _Build:
    def __init__(self, project: Project, cache: Cache, inputs: Inputs) -> None:
        self.project = project
        self.cache = cache
        self.inputs = inputs
        self.problems: list[Problem] = []
        self.runner = Runner(project.root, cache, inputs, self.problems)
        self.theme = Theme(project, cache, inputs)
        self.assets = Assets(self.theme, cache, self.vega)
        self.files: dict[str, File] = {}

    def run(self, url: str | None) -> Summary:
        site = self.settings(url)
        sources = find_sources(self.project, self.problems)
        if not sources and not self.problems:
            raise error("There are no pages here. Write an index.md.", self.project.content)
        products = self.bake(sources)
        results = render_pages(products, self.theme, self.cache, self.inputs)
        pages = {url: result for url, result in results.items() if isinstance(result, Page)}
        self.problems += [
            p for result in results.values() if isinstance(result, Failure) for p in result.problems
        ]
        links = Links(self.project, sources, pages, self.problems)
        resolved = {source.url: links.resolve(source, results[source.url]) for source in products}
        self.stop_on_problems()

        baked = {source.url: product for source, product in products.items() if product}
        for address, product in baked.items():
            self.add_product(address, product)
        outline = Outline(pages, {address: product.value for address, product in baked.items()}, self.cache)
        cards = self.draw_cards(pages, baked) if site.url else {}
        # A page without a figure borrows the site's first card.
        first_card = next(
            (cards[url] for url in ("", *(e.url for e in outline.lessons)) if url in cards), None
        )
        sheets = [Sheet(url, page, resolved[url], cards.get(url, first_card)) for url, page in pages.items()]
        sheets += [Sheet(NOT_FOUND)] if "" in pages else [Sheet(NOT_FOUND), Sheet("", card=first_card)]
        site = site._replace(title=site.title or (pages[""].title if "" in pages else "Lessons"))
        self.files |= Layouts(site, outline, self.theme, self.assets, self.cache).files(sheets, self.problems)
        self.files |= self.assets.save()
        self.files[".nojekyll"] = file_of(b"")
        if site.url:
            self.files["sitemap.xml"] = file_of(sitemap(site.url, ["", *(e.url for e in outline.lessons)]))
        self.add_linked(links.files)
        self.stop_on_problems()

        changed = write_site(self.project.out, self.files, self.cache)
        self.tidy_cache(pages)
        return Summary(
            pages=len(pages),
            runs=sum(product.runs for product in baked.values()),
            size=sum(file.size for file in self.files.values()),
            baked=sorted(job.name for job in self.runner.computed if job.file),
            changed=changed,
            url=site.url,
            digests={name: file.digest for name, file in self.files.items()},
        )

    def settings(self, url: str | None) -> Settings:
        try:
            return read_settings(self.project, url)
        except BuildError as fault:
            self.problems.extend(fault.problems)
            return Settings()

    def stop_on_problems(self) -> None:
        if self.problems:
            raise BuildError(sorted(set(self.problems), key=lambda p: (str(p.file), p.line or 0, p.message)))

    def bake(self, sources: list[Source]) -> dict[Source, Product | None]:
        """Each source's results. One whose code fails is left out, as its prose cannot be judged."""
        jobs = {source: bake_job(self.project.root, source.code) for source in sources if source.code}
        # Starting Vega now overlaps it with the pages. If this guess misses, a layout's `vega()` starts it.
        self.runner.run([*jobs.values(), vega_job()] if any(map(draws, jobs.values())) else jobs.values())
        products = self.runner.products
        return {
            source: products[jobs[source].name] if source.code else None
            for source in sources
            if not source.code or jobs[source].name in products
        }

    def vega(self) -> str:
        job = vega_job()
        self.runner.run([job])
        if job.name not in self.runner.products:
            self.stop_on_problems()
        return self.runner.products[job.name].value

    def draw_cards(self, pages: dict[str, Page], baked: dict[str, Product]) -> dict[str, str]:
        """The output path of each social card, by page."""
        jobs = {
            url: card_job(url, baked[url].value, page.pictured)
            for url, page in pages.items()
            if page.pictured
        }
        self.runner.run(jobs.values())
        self.stop_on_problems()
        cards = {}
        for url, job in jobs.items():
            product = self.runner.products[job.name]
            self.add_product(url, product)
            cards[url] = url + next(iter(product.files))
        return cards

    def add_product(self, url: str, product: Product) -> None:
        pack = functools.cache(lambda: self.cache.load(product.pack))

        def read(path: str) -> bytes:
            return bytes(pack()[path])

        for path, (digest, size) in product.files.items():
            self.files[url + path] = File(digest, size, functools.partial(read, path))

    def add_linked(self, linked: dict[str, Path]) -> None:
        if not linked:
            return
        taken = {name.casefold(): name for name in self.files}
        for name in {name.rpartition("/")[0] for name in (*self.files, *linked)}:
            while name:
                taken[name.casefold()] = name
                name = name.rpartition("/")[0]
        for name, path in linked.items():
            if name.casefold() in taken:
                message = f"This file would collide with /{taken[name.casefold()]} in the site. Rename it."
                self.problems.append(Problem(message, path))
            taken[name.casefold()] = name
            self.files[name] = File(self.inputs.file(path) or "", path.stat().st_size, path.read_bytes)

    def tidy_cache(self, pages: dict[str, Page]) -> None:
        self.cache.put("digests", self.inputs.large)
        records = (
            {"digests", "pages", "layouts", "assets", "output"} | self.runner.records | self.theme.records()
        )
        blobs = {page.article for page in pages.values()} | {
            asset.blob for asset in self.assets.used.values()
        }
        for product in self.runner.products.values():
            blobs |= {product.value, product.pack}
        self.cache.keep_only(records, blobs)
