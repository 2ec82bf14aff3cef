"""Finding the pages in content/ and giving each its address."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from builder.errors import Problem
from builder.project import Project, is_litter, loops_back

_OUTSIDE = (
    "This links to something hidden or outside the project, which is never published. Copy it here instead."
)


class Source(NamedTuple):
    """A page's files."""

    name: str
    """The Markdown file's path from content/, in NFC."""
    url: str
    """The page's address from the site's top: empty, or ending in a slash."""
    file: Path
    code: Path | None


def slug(name: str) -> str:
    """A name as part of an address: lower-case letters and digits of any script, joined by hyphens."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in nfc(name.lower()))
    return "-".join("".join(kept).split())


def nfc(text: str) -> str:
    """One spelling for accented letters, whichever system typed or saved them."""
    return unicodedata.normalize("NFC", text)


def find_sources(project: Project, problems: list[Problem]) -> list[Source]:
    """Every page that has an address of its own; the others are added to `problems`."""
    found: dict[str, Source] = {}
    for source in _walk(project, project.content, "", problems):
        parts = source.name[:-3].split("/")
        parts = parts[:-1] if parts[-1].lower() == "index" else parts
        if nameless := [part for part in parts if not slug(part)]:
            message = f"The name `{nameless[0]}` has no letter or digit to make an address from. Rename it."
            problems.append(Problem(message, source.file))
            continue
        source = source._replace(url="".join(f"{slug(part)}/" for part in parts))
        first = found.setdefault(source.url.casefold(), source)
        if first is not source:
            message = f"This page and content/{first.name} would both be at /{source.url}. Rename one."
            problems.append(Problem(message, source.file))
    return list(found.values())


def _walk(project: Project, folder: Path, prefix: str, problems: list[Problem]) -> Iterator[Source]:
    if folder.is_symlink() and not project.holds(folder):
        # A link to a folder of data is fine: page code may read it, and nothing there is published.
        if any(folder.glob("*.md")):
            problems.append(Problem(_OUTSIDE, folder))
        return
    with os.scandir(folder) as listing:
        entries = {
            entry.name: entry for entry in listing if not is_litter(entry.name) and entry.name[0] != "_"
        }
    code = folder / "figures.py" if "figures.py" in entries else None
    if code and not any(name.lower() == "index.md" for name in entries):
        problems.append(Problem("This code has no page. Put an index.md beside it.", code))
    for name, entry in sorted(entries.items()):
        path = folder / name
        if os.path.isdir(path) if entry.is_symlink() else entry.is_dir():
            if not (entry.is_symlink() and loops_back(path)):
                yield from _walk(project, path, f"{prefix}{nfc(name)}/", problems)
        elif not name.lower().endswith(".md"):
            continue
        elif entry.is_symlink() and not project.holds(path):
            problems.append(Problem(_OUTSIDE, path))
        elif re.search("[\ud800-\udfff]", prefix + name):
            problems.append(Problem("This file's name is not UTF-8. Rename it.", path))
        elif not path.is_file():
            problems.append(Problem("This is not a file, or links to one that is gone. Remove it.", path))
        else:
            yield Source(prefix + nfc(name), "", path, code if name.lower() == "index.md" else None)
