"""Running git."""

import os
import subprocess
from pathlib import Path

from builder.errors import error


def git(folder: Path, *arguments: str, feed: str = "", index: Path | None = None, remedy: str = "") -> str:
    """What the command prints. `index` is a file to use in place of the repository's own."""
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, input=feed.encode(), capture_output=True
        )
    except FileNotFoundError:
        raise error("This needs git. Install it, and try again.") from None
    if done.returncode:
        raise error(
            f"git {arguments[0]} failed:\n{done.stderr.decode(errors='replace').strip()}\n{remedy}".strip()
        )
    return done.stdout.decode(errors="replace").strip()
