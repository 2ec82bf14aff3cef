"""A job, and what it leaves behind."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from builder.cache import Cache, digest
from builder.errors import Problem
from builder.inputs import Answers


class Product(NamedTuple):
    """Names blobs in the cache, so that a build reads only the ones that it needs."""

    value: str
    pack: str
    """The contents of `files`, by path."""
    files: dict[str, tuple[str, int]]
    """Each file's digest and size."""
    runs: int


def store_product(cache: Cache, value: object, files: dict[str, bytes], runs: int = 0) -> Product:
    listing = {path: (digest(data), len(data)) for path, data in files.items()}
    return Product(cache.store(value), cache.store(files), listing, runs)


class Job(NamedTuple):
    name: str
    task: Callable[[Cache], Product]
    file: Path | None = None
    """The author's file that the job runs, if any."""
    arguments: str = ""
    """Tells apart tasks of one name that would give different products."""


class Outcome(NamedTuple):
    product: Product | None
    problems: list[Problem]
    answers: Answers
    seconds: float
