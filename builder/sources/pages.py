"""Finding the pages in content/ and giving each its address."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from builder.errors import Problem
from builder.sources.project import Project, is_environment, is_litter, loops_back

_OUTSIDE = (
    "This links to something hidden or outside the project, which is never published. Copy it here instead."
)


class PageFiles(NamedTuple):
    """A page's files."""

    name: str
    """The Markdown file's path from content/, in NFC."""
    url: str
    """The page's address from the site's top: empty, or ending in a slash."""
    file: Path
    code: Path | None
    is_index: bool
    """Whether it is its folder's page."""


def url_part(name: str) -> str:
    """A name as part of an address: lower-case letters and digits of any script, joined by hyphens."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in nfc(name.lower()))
    return "-".join("".join(kept).split())


def nfc(text: str) -> str:
    """One spelling for accented letters, whichever system typed or saved them."""
    return unicodedata.normalize("NFC", text)


def find_pages(project: Project) -> tuple[list[PageFiles], list[Problem]]:
    """Every page that has an address of its own, and what is wrong with the others."""
    found: dict[str, PageFiles] = {}
    problems = []
    for source in _walk(project, project.content, ""):
        if isinstance(source, Problem):
            problems.append(source)
            continue
        parts = source.name.rpartition(".")[0].split("/")
        parts = parts[:-1] if source.is_index else parts
        if nameless := [part for part in parts if not url_part(part)]:
            message = f"The name `{nameless[0]}` has no letter or digit to make an address from. Rename it."
            problems.append(Problem(message, source.file))
            continue
        source = source._replace(url="".join(f"{url_part(part)}/" for part in parts))
        first = found.setdefault(source.url.casefold(), source)
        if first is not source:
            message = f"This page and content/{first.name} would both be at /{source.url}. Rename one."
            problems.append(Problem(message, source.file))
    if not found and not problems:
        problems.append(Problem("There are no pages here. Write an index.md.", project.content))
    return list(found.values()), problems


def _walk(project: Project, folder: Path, prefix: str) -> Iterator[PageFiles | Problem]:
    if folder.is_symlink() and not project.holds(folder):
        # A link to a folder of data is fine: page code may read it, and nothing there is published.
        if any(folder.glob("*.md")):
            yield Problem(_OUTSIDE, folder)
        return
    with os.scandir(folder) as listing:
        entries = {
            entry.name: entry for entry in listing if not is_litter(entry.name) and entry.name[0] != "_"
        }
    code = folder / "figures.py" if "figures.py" in entries else None
    lowered = {name.lower() for name in entries}
    index = next((name for name in ("index.md", "index.ipynb", "readme.md") if name in lowered), None)
    if code and not index:
        yield Problem("This code has no page. Put an index.md beside it.", code)
    for name, entry in sorted(entries.items()):
        path = folder / name
        if os.path.isdir(path) if entry.is_symlink() else entry.is_dir():
            if not (entry.is_symlink() and loops_back(path)) and not is_environment(path):
                yield from _walk(project, path, f"{prefix}{nfc(name)}/")
        elif (
            not name.lower().endswith((".md", ".ipynb"))
            or f"{name.lower().partition('.ipynb')[0]}.md" in lowered
        ):
            continue  # Beside Markdown of its own name, a notebook is only a file.
        elif entry.is_symlink() and not project.holds(path):
            yield Problem(_OUTSIDE, path)
        elif re.search("[\ud800-\udfff]", prefix + name):
            yield Problem("This file's name is not UTF-8. Rename it.", path)
        elif not path.is_file():
            yield Problem("This is not a file, or links to one that is gone. Remove it.", path)
        else:
            is_index = name.lower() == index
            yield PageFiles(prefix + nfc(name), "", path, code if is_index else None, is_index)
