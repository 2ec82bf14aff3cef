"""Letting a job's process have the build's process make a call.

Starting vl-convert's JavaScript engine takes half a second, and the engine cannot be forked. Pages that relay
their conversions share one engine, which also gets faster as it runs.
"""

import threading
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

_parent: list[Connection] = []
_turn = threading.Lock()


class Call(NamedTuple):
    module: str
    function: str
    arguments: tuple[object, ...]

    def make(self) -> Any:
        return getattr(import_module(self.module), self.function)(*self.arguments)

    def answer(self, connection: Connection) -> None:
        reply: tuple[Any, Exception | None]
        try:
            reply = self.make(), None
        except Exception as fault:
            reply = None, fault
        connection.send(reply)


def connect(parent: Connection) -> None:
    _parent.append(parent)


def relay(module: str, function: str, *arguments: object) -> Any:
    """Call a library's function, in the build's process if this one is a job's."""
    call = Call(module, function, arguments)
    if not _parent:
        return call.make()
    import_module(module)  # So that the job is known to depend on this library.
    with _turn:
        _parent[0].send(call)
        result, fault = _parent[0].recv()
    if fault:
        raise fault
    return result
