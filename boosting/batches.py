"""Sharing a batch of runs among the cores. No run's result depends on how it is shared."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numba
import numpy as np

from .arrays import Ints

Piece = TypeVar("Piece")
Result = TypeVar("Result")

CHUNK = 10_000
"""Runs are fitted together until they have about this many rows, which keeps NumPy's overhead small."""
_thread = threading.local()


def chunks(count: int, rows: int) -> list[Ints]:
    """The numbers of `count` runs, in chunks."""
    return np.array_split(np.arange(count), min(count, -(-count * rows // CHUNK)))


def on_cores(work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    """`NUMBA_NUM_THREADS` limits the cores."""
    threads = min(len(pieces), numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]
    if threads < 2:
        return [work(piece) for piece in pieces]
    ended = threading.Event()
    with ThreadPoolExecutor(threads, initializer=setattr, initargs=(_thread, "ended", ended)) as pool:
        try:
            return list(pool.map(work, pieces))
        finally:
            ended.set()


def until_interrupted(count: int) -> Iterator[int]:
    """`range(count)`. Only the main thread hears Ctrl-C, so in the others this ends once that has."""
    for number in range(count):
        if hasattr(_thread, "ended") and _thread.ended.is_set():
            raise KeyboardInterrupt
        yield number
