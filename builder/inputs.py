"""What a computation looked at, as questions that a later build can ask again."""

import hashlib
import os
import stat
import sys
import time
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Literal

from builder.cache import DIGEST_LENGTH, key
from builder.project import PACKAGE, is_litter

Kind = Literal[
    "file", "named", "written", "appended", "kind", "size", "listing", "import", "module", "variable"
]
Question = tuple[Kind, str]
"""A kind and its subject. A path inside the project is relative, so that the cache can move with it."""
Answers = dict[Question, str | None]
Signature = tuple[int, int, int, int]

_LARGE = 50_000
_SETTLED_NS = 2_000_000_000  # The coarsest file systems keep time in steps of two seconds.


def signature(status: os.stat_result) -> Signature:
    """Changes whenever a file is written, even if its modification time is put back."""
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def file_digest(path: str | Path) -> str:
    with open(path, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]


@cache
def generator_key() -> str:
    """Names the code of this process: Python, Stagewise and the installed libraries."""
    folders = filter(os.path.isdir, sys.path)
    libraries = sorted({name for folder in folders for name in os.listdir(folder) if name.endswith("-info")})
    code = []
    for folder, below, names in os.walk(PACKAGE):
        below[:] = sorted(set(below) - {"kit", "__pycache__"})
        code += [file_digest(os.path.join(folder, name)) for name in sorted(names) if name.endswith(".py")]
    return key(sys.version, libraries, code)


class Inputs:
    """Answers each question once. `known` holds the digests of large files, to save reading them again."""

    def __init__(self, root: Path, known: dict[str, tuple[Signature, str]] | None = None) -> None:
        self._root = os.path.join(root, "")
        self._import_path = [self._root, *sys.path]
        self._known = known or {}
        self.large: dict[str, tuple[Signature, str]] = {}
        self.answers: Answers = {}

    def relative(self, path: str | Path) -> str:
        return str(path).removeprefix(self._root) if f"{path}{os.sep}" != self._root else "."

    def paths(self) -> dict[Path, bool]:
        """Every file and folder that was asked about, and whether it is a source: one that no job writes."""
        asked = [(kind, subject) for kind, subject in self.answers if kind not in ("import", "variable")]
        made = {subject for kind, subject in asked if kind in ("written", "appended")}
        return {Path(self._root, subject): subject not in made for _, subject in asked}

    def unchanged(self, answers: Answers) -> bool:
        return all(self.ask(question) == answer for question, answer in answers.items())

    def file(self, path: Path) -> str | None:
        """A file's digest, or None if it cannot be read."""
        return self.ask(("file", self.relative(path)))

    def ask(self, question: Question) -> str | None:
        if question not in self.answers:
            try:
                self.answers[question] = self._answer(*question)
            except (OSError, ValueError):
                self.answers[question] = None
        return self.answers[question]

    def _answer(self, kind: Kind, subject: str) -> str | None:
        if kind == "variable":
            return key(os.environ.get(subject))
        if kind == "appended":
            return None
        if kind == "import":
            return self._origin(subject, self._import_path)
        path = os.path.join(self._root, subject)
        if kind == "module":
            return self._origin(os.path.basename(path), [os.path.dirname(path)])
        if kind == "listing":
            return key(sorted(name for name in os.listdir(path) if not is_litter(name)))
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return "folder"
        if kind in ("file", "named", "written"):
            return self._digest(path, status)
        return str(status.st_size) if kind == "size" else "file"

    def _origin(self, name: str, folders: list[str]) -> str | None:
        spec = PathFinder.find_spec(name, folders)
        return self.relative(spec.origin or "namespace") if spec else None

    def _digest(self, path: str, status: os.stat_result) -> str:
        if status.st_size < _LARGE:
            return file_digest(path)
        known = self._known.get(path)
        result = known[1] if known and known[0] == signature(status) else file_digest(path)
        if time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) > _SETTLED_NS:
            self.large[path] = signature(status), result
        return result
