"""One line on a terminal that says what the build is doing."""

import os
import sys


def show(text: str = "") -> None:
    """Replace the line, or clear it. Logs and pipes get nothing."""
    if sys.stderr.isatty():
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        print(f"\r{text[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)


def count(verb: str, done: int, total: int, names: str = "") -> None:
    filled = 20 * done // total
    show(f"{verb} [{'#' * filled:.<20}] {done}/{total} {names}")


def waiting() -> None:
    print("Waiting for another build to finish.", file=sys.stderr)
