"""Running calls in parallel, each in a process of its own."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from builder import progress, relay

Result = TypeVar("Result")

_THREAD_POOLS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM", "NUMEXPR_NUM")
# One thread a process, as the processes already fill the cores. A fixed seed keeps the order of sets, and
# so the output, the same from build to build. A safe path keeps the current folder from hiding a library.
_START_UP = {f"{pool}_THREADS": "1" for pool in _THREAD_POOLS} | {
    "PYTHONHASHSEED": "0",
    "PYTHONSAFEPATH": "1",
}


class Crash(NamedTuple):
    """A process ended without a result."""

    status: int

    def __str__(self) -> str:
        if self.status >= 0:
            return f"exit status {self.status}"
        return signal.strsignal(-self.status) or f"signal {-self.status}"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def clean_context() -> Any:
    """Processes that inherit nothing from this one, with the figure libraries preloaded if possible."""
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["builder.jobs.preload"])
    return context


def quick_context() -> Any:
    """Processes that start as copies of this one, where that is safe."""
    can_fork = sys.platform == "linux" and len([*Path("/proc/self/task").iterdir()]) == 1
    return multiprocessing.get_context("fork" if can_fork else "spawn")


def run_all(
    context: Any, verb: str, calls: Mapping[str, Callable[[], Result]], meanwhile: relay.Call | None = None
) -> Iterator[tuple[str, Result | Crash]]:
    """Start the calls in order, one for each core, and give each one's name and result as it ends.

    This process makes the call `meanwhile` once the first are under way, and then any that they relay.
    """
    waiting = list(calls)[::-1]
    running: dict[Any, tuple[str, Any]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < cores():
                name = waiting.pop()
                connection, far_end = context.Pipe()
                process = context.Process(target=_work, args=(calls[name], far_end))
                with _start_up():
                    process.start()
                far_end.close()
                running[connection] = name, process
            names = ", ".join(name for name, _ in running.values())
            progress.count(verb, len(calls) - len(waiting) - len(running), len(calls), names)
            if meanwhile:
                meanwhile.make()
                meanwhile = None
            ready: list[Any] = wait(list(running))
            for connection in ready:
                name, process = running[connection]
                try:
                    message = connection.recv()
                    if isinstance(message, relay.Call):
                        message.answer(connection)
                        continue
                except (EOFError, OSError):
                    process.join()
                    message = Crash(process.exitcode)
                del running[connection]
                connection.close()
                yield name, message
    finally:
        for _, process in running.values():
            process.kill()
        progress.show()


@contextmanager
def _start_up() -> Iterator[None]:
    environment, main = os.environ.copy(), sys.modules["__main__"]
    # The same path, so that the libraries loaded before forking are the ones that this process would load.
    os.environ.update(_START_UP, PYTHONPATH=os.pathsep.join(map(os.path.abspath, sys.path)))
    # Otherwise each new process would import the program that called us.
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        for name in (*_START_UP, "PYTHONPATH"):
            del os.environ[name]
        os.environ.update(environment)


def adopt_environment(environment: Mapping[str, str]) -> None:
    """Take on the build's variables, which may have changed since the process that forked this one began."""
    os.environ.clear()
    os.environ.update({**environment, **_START_UP})


def _work(call: Callable[[], object], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The build handles Ctrl+C, and ends this process.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    relay.connect(parent)
    result = call()
    sys.stdout.flush()
    sys.stderr.flush()
    parent.send(result)
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(0)  # Without waiting for threads that page code left running.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
