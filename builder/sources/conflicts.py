"""What an upgrade can leave unfinished, which no build may publish."""

from pathlib import Path

from builder.errors import Problem
from builder.sources.files import read_text

MARK = "<<<<<<< yours"
LIST = "vendor/conflicts.txt"
"""Names the files in which the last upgrade marked conflicts."""
JOURNAL = "vendor/upgrade.zip"
"""Holds an upgrade's changes until all of them are made."""


def unresolved(root: Path) -> list[Problem]:
    if (root / JOURNAL).exists():
        return [Problem("An upgrade was interrupted. Run `stagewise upgrade` to finish it.", root / JOURNAL)]
    names = read_text(root / LIST).splitlines() if (root / LIST).is_file() else []
    message = (
        "You and the new version both changed this. Keep what you want of each, and delete the three marks."
    )
    return [
        Problem(message, root / name, number)
        for name in names
        if (root / name).is_file()
        for number, line in enumerate((root / name).read_bytes().splitlines(), 1)
        if line.startswith(MARK.encode())
    ]
