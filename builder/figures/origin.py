"""Where in the author's code something was declared, so that an error can point there."""

import inspect
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from builder.errors import BuildError, error


class Origin(NamedTuple):
    file: Path
    line: int

    def error(self, message: str) -> BuildError:
        return error(message, self.file, self.line)


def caller() -> Origin:
    """The nearest line on the call stack that is not the builder's own."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("builder."):
        frame = frame.f_back
    return Origin(Path(frame.f_code.co_filename), frame.f_lineno)


def suggest(name: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not among the known ones."""
    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Use one of: {', '.join(names) or '(none)'}."
