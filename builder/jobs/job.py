"""A job, and what it leaves behind."""

from collections.abc import Callable, Iterator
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


def code_of(job: Job) -> Iterator[bytes]:
    """The Python files in a job's page."""
    files = job.file.parent.glob("[!.]*.py") if job.file else ()
    return (file.read_bytes() for file in files if file.is_file())


def draws(job: Job) -> bool:
    """A guess at whether a job makes a figure, good enough for starting early on what figures need."""
    return any(b"Figure" in code for code in code_of(job))


class Outcome(NamedTuple):
    product: Product | None
    problems: list[Problem]
    answers: Answers
    seconds: float
