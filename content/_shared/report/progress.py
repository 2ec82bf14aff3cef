"""Sharing work among the cores, and saying how far it has come once that takes a while."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

quiet_seconds: float | None = 5.0
"""Between two lines of progress. With None there are none."""


def each(doing: str, work: Callable[[Job], Result], jobs: Sequence[Job], most: int = 8) -> list[Result]:
    """`work` for each job, `most` at a time. The first fault ends it."""
    started, pool = time.monotonic(), ThreadPoolExecutor(min(os.cpu_count() or 1, most))
    try:
        futures = [pool.submit(work, job) for job in jobs]
        while True:
            done, left = wait(futures, quiet_seconds, "FIRST_EXCEPTION")
            if not left or any(future.exception() for future in done):
                return [future.result() for future in futures]
            seconds = time.monotonic() - started
            print(f"{doing}: {len(done)} of {len(jobs)} after {seconds:.0f} s", file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
