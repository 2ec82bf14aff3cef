"""Where in the author's code something was declared, so that an error can point there."""

import inspect
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from builder.errors import BuildError, error


class Origin(NamedTuple):
    file: Path
    line: int

    def error(self, message: str) -> BuildError:
        return error(message, self.file, self.line)


def authors_frame() -> FrameType:
    """The nearest on the call stack that is not the builder's own."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("builder."):
        frame = frame.f_back
    return frame


def caller() -> Origin:
    frame = authors_frame()
    return Origin(Path(frame.f_code.co_filename), frame.f_lineno)
