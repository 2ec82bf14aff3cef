"""Compiling loops with Numba, once for each machine."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# No loop allocates, so none needs reference counts (_nrt), which would cost more than a small node's search.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """A loop that other loops call."""
    options: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(function, **options, **_OPTIONS))


def inlined(function: Function) -> Function:
    """Code that is pasted into its callers, so it can take a lambda or give back part of an array."""
    return cast(Function, numba.njit(function, inline="always", **_OPTIONS))


def kernel(function: Function) -> Function:
    """A loop that Python calls. Threads can run it side by side."""
    dispatcher = numba.njit(function, nogil=True, **_OPTIONS)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if not dispatcher.overloads:
            _compile(dispatcher, arguments)
        return dispatcher(*arguments)

    return cast(Function, call)


def _compile(dispatcher: Any, arguments: tuple[Any, ...]) -> None:
    """Under a lock, so that of several processes one compiles, and the others load its result."""
    folder = _cache_folder()
    with (
        FileLock(folder / dispatcher.__name__) if folder else nullcontext(),
        numba.core.compiler_lock.global_compiler_lock,
    ):
        if folder and not dispatcher.overloads:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)  # type: ignore[attr-defined]
            dispatcher.enable_caching()
            numba.config.CACHE_DIR = usual  # type: ignore[attr-defined]
        with event.install_listener("numba:compile", _Notice(dispatcher)):
            dispatcher.compile(tuple(map(numba.typeof, arguments)))


class _Notice(event.Listener):
    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.dispatcher:
            print(f"Compiling boosting's {self.dispatcher.__name__}, once on this computer.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _cache_folder() -> Path | None:
    """Named after all the loops' source, as Numba notices a change only in a kernel's own file."""
    here = Path(__file__).parent
    sources = b"".join(file.read_bytes() for file in sorted(here.glob("*.py")))
    name = hashlib.sha256(sources + os.environ.get("NUMBA_BOUNDSCHECK", "").encode()).hexdigest()[:16]
    for parent in here, Path(os.path.expanduser("~/.cache/stagewise")):  # noqa: PTH111 (there may be no home)
        with suppress(OSError):
            (folder := parent / "__pycache__" / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None
