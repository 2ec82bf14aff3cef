"""A page's own way to stop the build with a message, and no traceback."""

from pathlib import Path

from builder.errors import BuildError, Problem


class PageError(BuildError):
    """A fault that the author can mend, in `file` or else at the line that raises this."""

    def __init__(self, message: str, file: Path | None = None) -> None:
        super().__init__([Problem(message, file)])
