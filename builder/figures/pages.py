"""Baking the code of each page that has any. NumPy and Altair load only in the processes that do it."""

import sys
from collections.abc import Iterable
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from builder.cache.blobs import Blob, blob
from builder.cache.dependencies import Dependencies
from builder.cache.digests import digest
from builder.cache.store import Memo
from builder.figures.baked import Baked
from builder.sources.pages import PageFiles
from builder.workers.jobs import Job, Outcome, Results, run_jobs


class Product(NamedTuple):
    """A page's results, in parts that are read only when they are needed."""

    baked: Blob[Baked]
    data: Blob[dict[str, bytes]]
    """The files to publish, by path from the page's folder."""
    listing: dict[str, tuple[str, int]]
    """Each of those files' digest and size."""
    runs: int


def bake_pages(
    pages: Iterable[PageFiles], memo: Memo[Outcome[Product]], dependencies: Dependencies
) -> Results[Product]:
    """The products are by the pages' addresses."""
    root = dependencies.project.root
    jobs = {
        page.url: Job(page.code.relative_to(root).as_posix(), partial(_bake, root, page.code), page.code)
        for page in pages
        if page.code
    }
    products, problems, computed = run_jobs(jobs.values(), memo, dependencies)
    return Results(
        {url: products[job.name] for url, job in jobs.items() if job.name in products}, problems, computed
    )


def _bake(root: Path, code: Path) -> Product:
    from builder.figures.bake import bake

    name = ""
    folder = root
    # The packages are made by hand, so that no other `content` on the path can stand in for the project's.
    for part in code.parent.relative_to(root).parts:
        folder /= part
        name += part.replace(".", "_")
        _load(name, folder / "__init__.py", package=True)
        name += "."
    baked = bake(_load(f"{name}figures", code, package=False))
    listing = {path: (digest(data), len(data)) for path, data in baked.files.items()}
    return Product(blob(baked._replace(files={})), blob(baked.files), listing, baked.runs)


def _load(name: str, file: Path, *, package: bool) -> ModuleType:
    from builder.cache.tracking import FreshLoader

    if name in sys.modules:
        return sys.modules[name]
    loader = None if package and not file.is_file() else FreshLoader(name, str(file))
    spec = ModuleSpec(name, loader, origin=str(file))
    spec.has_location = loader is not None
    spec.submodule_search_locations = [str(file.parent)] if package else None
    module = sys.modules[name] = module_from_spec(spec)
    if loader:
        loader.exec_module(module)
    return module
