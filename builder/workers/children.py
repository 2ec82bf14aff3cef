"""Lets page code hand its own functions to processes that it starts.

Pickle sends a function as a name for the other process to import. Importing a page would run it again, and
with it the line that starts the processes.
"""

import multiprocessing
import sys
from functools import reduce
from multiprocessing.context import get_spawning_popen
from multiprocessing.reduction import ForkingPickler
from types import FunctionType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from builder.cache.tracking import FreshLoader

_globals: dict[str, dict[str, Any]] = {}


def prepare() -> None:
    """Start processes as a script would, and send the author's definitions without an import."""
    multiprocessing.set_start_method("fork" if sys.platform == "linux" else "spawn", force=True)
    FreshLoader.on_load = cloudpickle.register_pickle_by_value  # joblib and its like use cloudpickle.
    setattr(ForkingPickler, "reducer_override", _reduce)  # noqa: B010


def _reduce(_: ForkingPickler, value: object) -> Any:
    if not isinstance(value, FunctionType | type):
        return NotImplemented
    if isinstance(getattr(sys.modules.get(value.__module__), "__loader__", None), FreshLoader):
        if _children_are_copies() and "<" not in value.__qualname__:
            return _look_up, (value.__module__, value.__qualname__)
    elif value.__module__ not in _globals:
        return NotImplemented
    return _unpickle, (cloudpickle.dumps(value),)


def _children_are_copies() -> bool:
    kinds = {getattr(child, "_start_method", None) for child in multiprocessing.active_children()}
    methods = {kind or multiprocessing.get_start_method() for kind in kinds}
    return get_spawning_popen() is None and methods <= {"fork"}


def _look_up(module: str, name: str) -> Any:
    return reduce(getattr, name.split("."), sys.modules[module])


def _unpickle(data: bytes) -> Any:
    setattr(ForkingPickler, "reducer_override", _reduce)  # noqa: B010 (for the results)
    value = cloudpickle.loads(data)
    shared = _globals.setdefault(value.__module__, {})
    if not isinstance(value, FunctionType):
        return value
    # Functions of one module share their globals, so that a pool's initializer can set one.
    shared.update(value.__globals__ | shared)
    function = FunctionType(value.__code__, shared, value.__name__, value.__defaults__, value.__closure__)
    function.__kwdefaults__, function.__dict__ = value.__kwdefaults__, value.__dict__
    return function
