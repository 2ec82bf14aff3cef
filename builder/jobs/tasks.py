"""The slow steps of a build. Each imports what it needs, because it runs in a process of its own."""

import sys
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from builder.cache import Cache, digest
from builder.jobs.job import Job, Product, store_product


def bake_job(root: Path, code: Path) -> Job:
    """Gives the page's `Baked` as its value, and the data to publish beside the page as its files."""
    return Job(code.relative_to(root).as_posix(), partial(_bake, root, code), code)


def vega_job() -> Job:
    """Gives the script that draws charts as its value."""
    return Job("Vega", _bundle_vega)


def card_job(url: str, baked: str, figure: str) -> Job:
    """Gives one file: a PNG of a figure in the blob `baked`."""
    return Job(f"card for /{url}", partial(_draw_card, baked, figure), arguments=f"{baked} {figure}")


def _bake(root: Path, code: Path, cache: Cache) -> Product:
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
    return store_product(cache, baked._replace(files={}), baked.files, baked.runs)


def _load(name: str, file: Path, *, package: bool) -> ModuleType:
    from builder.jobs.tracking import FreshLoader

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


def _bundle_vega(cache: Cache) -> Product:
    from builder.figures.vega import vega_script

    return store_product(cache, vega_script(), {})


def _draw_card(baked: str, figure: str, cache: Cache) -> Product:
    import vl_convert

    png = vl_convert.svg_to_png(cache.load(baked).cards[figure])
    return store_product(cache, None, {f"card.{digest(png)[:10]}.png": png})
