"""Short names for contents."""

import hashlib
import os
from pathlib import Path

LENGTH = 32
Signature = tuple[int, int, int, int]


def digest(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()[:LENGTH]


def key(*parts: object) -> str:
    """A digest of plain values whose `repr` is complete and ordered."""
    return digest(repr(parts).encode())


def file_digest(path: str | Path) -> str:
    with open(path, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:LENGTH]


def signature(status: os.stat_result) -> Signature:
    """Changes whenever a file is written, even if its modification time is put back."""
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
