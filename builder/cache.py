"""The build cache: named records and content-addressed blobs, each checked when it is read."""

import hashlib
import os
import pickle
from collections.abc import Collection
from pathlib import Path
from typing import Any

DIGEST_LENGTH = 32


class DamagedCacheError(Exception):
    """A blob that a record names is gone or altered."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGEST_LENGTH]


def key(*parts: object) -> str:
    """A digest of plain values whose `repr` is complete and ordered."""
    return digest(repr(parts).encode())


class Cache:
    """Entries are written whole and then renamed, so a killed build leaves no half entry."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._records = folder / "records"
        self._blobs = folder / "blobs"

    def create(self) -> None:
        for folder in (self._records, self._blobs):
            folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / ".gitignore").exists():
            (self.folder / ".gitignore").write_text("*\n")

    def get(self, name: str, stamp: str = "") -> Any:
        """A record, or None if it is missing, damaged, stamped otherwise, or of a class that has changed."""
        try:
            data = (self._records / name).read_bytes()
            body = data[DIGEST_LENGTH:]
            return pickle.loads(body) if data[:DIGEST_LENGTH] == _seal(body, stamp) else None
        except (OSError, ImportError, AttributeError, TypeError):
            return None

    def put(self, name: str, value: object, stamp: str = "") -> None:
        body = pickle.dumps(value)
        _write(self._records / name, _seal(body, stamp) + body)

    def store(self, value: object) -> str:
        """Keep a blob, and give the name that loads it."""
        body = pickle.dumps(value)
        name = digest(body)
        _write(self._blobs / name, body)
        return name

    def load(self, name: str) -> Any:
        return pickle.loads(self._blob(name))

    def _blob(self, name: str) -> bytes:
        try:
            body = (self._blobs / name).read_bytes()
        except FileNotFoundError:
            raise DamagedCacheError(name) from None
        if digest(body) != name:
            raise DamagedCacheError(name)
        return body

    def blobs(self) -> set[str]:
        return set(os.listdir(self._blobs))

    def drop_damaged(self) -> None:
        """Delete every altered blob, so that the next build makes it again."""
        for name in self.blobs():
            try:
                self._blob(name)
            except DamagedCacheError:
                (self._blobs / name).unlink(missing_ok=True)

    def keep_only(self, records: Collection[str], blobs: Collection[str]) -> None:
        for folder, wanted in ((self._records, records), (self._blobs, blobs)):
            for name in set(os.listdir(folder)).difference(wanted):
                (folder / name).unlink(missing_ok=True)


def _seal(body: bytes, stamp: str) -> bytes:
    return key(digest(body), stamp).encode()


def _write(file: Path, data: bytes) -> None:
    partial = file.with_name(f"{file.name}.{os.getpid()}")
    partial.write_bytes(data)
    partial.replace(file)
