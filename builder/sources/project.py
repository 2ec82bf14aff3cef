"""Where a project keeps things, and which of its files count."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from builder.errors import error

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates, the course and the workflow in `kit`; a checkout has them at its top.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
THEME = KIT / "templates"
MANIFEST = ".stagewise-files.json"
"""Lists, in an output folder, the files that builds wrote."""

# As Dropbox and Nextcloud, ownCloud, Syncthing, Google Drive, Seafile and Synology name the losing version.
_CONFLICTED_COPY = re.compile(
    r"\(.*(?:conflicted copy|case conflict|SFConflict|in Konflikt stehende Kopie|copie en conflit"
    r"|copia en conflicto).*\)|_conflict-\d{8}-|\.sync-conflict-\d|\[conflict(?: \d+)?\]|_conf\(\d+\)"
    r"|-\d{4}_(?:case)?conflict\b",
    re.IGNORECASE,
)
_LEFT_BY_TOOLS = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", "node_modules", "site-packages"}


class Project(NamedTuple):
    """Absolute paths, with symbolic links resolved."""

    root: Path
    out: Path
    cache: Path

    @property
    def content(self) -> Path:
        return self.root / "content"

    @property
    def settings(self) -> Path:
        return self.content / "site.yml"

    @property
    def templates(self) -> Path:
        return self.root / "templates"

    def require_inside(self, file: Path) -> None:
        """Refuse a symbolic link that would publish a file from elsewhere."""
        if not self.holds(file):
            raise error("This links to a file outside the project. Copy the file here instead.", file)

    def holds(self, path: Path) -> bool:
        """Whether a path, once its links are followed, is a visible part of the project."""
        real = Path(os.path.realpath(path))
        return real.is_relative_to(self.root) and not any(map(is_litter, real.relative_to(self.root).parts))


def open_project(folder: Path, out: Path | None = None) -> Project:
    """The project in `folder`, provided that writing to `out` cannot harm it."""
    root = folder.resolve()
    project = Project(root, (out or root / "site").resolve(), root / ".stagewise")
    if not project.content.is_dir():
        raise error(
            f"There is no content folder in {root}. Name a project, or start one with `stagewise new DIR`."
        )
    if project.out.exists() and not project.out.is_dir():
        raise error(
            "The output must be a folder, but this is a file. Choose another with --out.", project.out
        )
    for sources in (project.content, project.templates, project.cache, root / ".git", PACKAGE, THEME):
        if _is_within(sources.resolve(), project.out) or _is_within(project.out, sources.resolve()):
            message = f"This output folder overlaps the sources in {sources}. Choose another with --out."
            raise error(message, project.out)
    return project


def _is_within(path: Path, folder: Path) -> bool:
    # Where the file system ignores letter case, two spellings can name one folder.
    return path.is_relative_to(folder) or (
        folder.exists() and any(above.exists() and above.samefile(folder) for above in (path, *path.parents))
    )


def is_litter(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by an editor, a tool or the system."""
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ".swp", ".pyc", "___jb_tmp___", "___jb_old___"))
        or name[0] == name[-1] == "#"
        or name in _LEFT_BY_TOOLS
        or ("onf" in name and _CONFLICTED_COPY.search(name) is not None)
    )


def is_environment(folder: Path) -> bool:
    """Whether a folder is a virtual or conda environment, whatever its name."""
    return any(os.path.exists(os.path.join(folder, mark)) for mark in ("pyvenv.cfg", "conda-meta"))


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file below a folder, litter aside, with its path from there."""
    for name in sorted(os.listdir(folder)) if folder.is_dir() else ():
        if is_litter(name):
            continue
        path = folder / name
        if path.is_file():
            yield name, path
        elif not loops_back(path) and not is_environment(path):
            yield from ((f"{name}/{below}", file) for below, file in files_in(path))


def loops_back(folder: Path) -> bool:
    """Whether a folder is a link to one that it is reached through."""
    return folder.is_symlink() and any(
        above.resolve().is_relative_to(os.path.realpath(folder)) for above in folder.parents
    )
