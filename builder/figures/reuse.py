"""The slow, pure steps of a page's last bake, by a digest of all that goes into each."""

import pickle
from collections.abc import Callable
from typing import TypeVar, cast

from builder.cache.digests import key

Result = TypeVar("Result")

earlier: dict[str, bytes] = {}
kept: dict[str, bytes] = {}
"""What this bake used, for the next."""


def reused(inputs: object, compute: Callable[[], Result]) -> Result:
    """`inputs` are plain values. Each caller gets a copy of its own."""
    name = key(inputs)
    if name not in kept:
        kept[name] = earlier.get(name) or pickle.dumps(compute())
    return cast(Result, pickle.loads(kept[name]))
