"""The chart engine, vl-convert. It is slow to start and cannot be forked, so jobs share the build's own."""

import threading
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_build: list["Connection"] = []
_turn = threading.Lock()


class Conversion(NamedTuple):
    """A function of vl-convert, and its argument."""

    name: str
    source: object

    def result(self) -> Any:
        """What it gives, or the ValueError that it raises."""
        import vl_convert

        try:
            return getattr(vl_convert, self.name)(self.source)
        except ValueError as fault:
            return fault


WARM_UP = Conversion("vegalite_to_vega", {"data": {"values": []}, "mark": "point"})


def connect(build: "Connection") -> None:
    """Send this process's conversions to the build's."""
    _build.append(build)


def convert(name: str, source: object) -> Any:
    if _build:
        with _turn:
            _build[0].send(Conversion(name, source))
            result = _build[0].recv()
    else:
        result = Conversion(name, source).result()
    if isinstance(result, ValueError):
        raise result
    return result
