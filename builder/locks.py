"""Making builds take turns. The system releases a lock when its process ends, however that happens."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(folder: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold a folder, creating it if need be. `waiting` is called if another build has it."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = _open(folder)
    try:
        try:
            _lock(handle, wait=False)
        except (BlockingIOError, PermissionError):
            waiting()
            _lock(handle, wait=True)
        yield
    finally:
        os.close(handle)


if sys.platform == "win32":
    import msvcrt
    import time

    def _open(folder: Path) -> int:
        # Windows cannot lock a folder. This file goes when its last handle closes.
        return os.open(folder / ".stagewise-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)

    def _lock(handle: int, *, wait: bool) -> None:
        while True:
            try:
                return msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
            except PermissionError:
                if not wait:
                    raise
                time.sleep(0.05)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _lock(handle: int, *, wait: bool) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
