"""One line on a terminal that says what the build is doing."""

import os
import sys
import threading

cancelled = threading.Event()
"""Set by a preview, to end the running build at its next report of progress."""


class CancelledError(Exception):
    pass


def show(text: str = "") -> None:
    """Replace the line, or clear it. Logs and pipes get nothing."""
    if sys.stderr.isatty():
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        print(f"\r{text[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)


def count(verb: str, done: int, total: int, names: str = "") -> None:
    if cancelled.is_set():
        raise CancelledError
    filled = 20 * done // total
    show(f"{verb} [{'#' * filled:.<20}] {done}/{total} {names}")


def say(text: str) -> None:
    """Print a line that stays."""
    show()
    print(text, file=sys.stderr, flush=True)
