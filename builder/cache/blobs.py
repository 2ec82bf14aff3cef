"""Large values, which the cache reads only when they are needed."""

import pickle
from pathlib import Path
from typing import Generic, TypeVar, cast

from builder.cache.digests import digest

Value = TypeVar("Value")


class DamagedCacheError(Exception):
    """A blob's file is gone or altered."""


class Blob(Generic[Value]):
    """A pickled value, named by its digest. `body` is the pickle, or the file that the cache keeps it in."""

    def __init__(self, name: str, body: bytes | Path) -> None:
        self.name = name
        self.body = body

    def __repr__(self) -> str:
        return f"Blob({self.name})"

    def load(self) -> Value:
        body = self.body
        if isinstance(body, Path):
            body = body.read_bytes() if body.exists() else b""
            if digest(body) != self.name:
                raise DamagedCacheError(self.name)
        return cast(Value, pickle.loads(body))


def blob(value: Value) -> Blob[Value]:
    body = pickle.dumps(value)
    return Blob(digest(body), body)
