"""Bringing the output folder up to date without ever breaking the site or harming a file of the author's."""

import json
import os
import posixpath
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from builder.cache.digests import digest, file_digest, signature
from builder.cache.store import Memo
from builder.errors import BuildError, Problem
from builder.sources.files import write_bytes
from builder.sources.project import MANIFEST

_STAGING = ".stagewise-new"


class File(NamedTuple):
    """A file of the site. Its bytes are fetched only if the output folder lacks them."""

    digest: str
    size: int
    read: Callable[[], bytes]


def file_of(data: bytes) -> File:
    return File(digest(data), len(data), lambda: data)


def manifest(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode() + b"\n"


def listed_files(out: Path) -> set[str]:
    """The files that builds wrote in a folder."""
    try:
        names = json.loads((out / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return set()
    return {name for name in names if isinstance(name, str)} if isinstance(names, list) else set()


def write_site(out: Path, files: Mapping[str, File], memo: Memo[str]) -> int:
    """Make `out` hold `files`, and give the number of files written or deleted.

    `memo` has what each file held under its last signature, so that an untouched file is never read.
    """
    out.mkdir(parents=True, exist_ok=True)
    return _Update(out, files, memo).apply()


class _Update:
    def __init__(self, out: Path, files: Mapping[str, File], memo: Memo[str]) -> None:
        self._out = out
        self._prefix = f"{out}{os.sep}"
        self._files = files
        self._memo = memo
        self._listed = listed_files(out)

    def apply(self) -> int:
        changed = [name for name, file in self._files.items() if not self._holds(name, file)]
        gone = (self._listed | set(map(str, self._memo.entries))) - self._files.keys()
        obsolete = {name for name in gone if self._is_ours(name)}
        in_the_way = self._check(changed, obsolete)
        staging = self._out / _STAGING
        _remove(staging)
        try:
            if changed or self._listed != self._files.keys():
                staging.mkdir()
                self._replace(changed, obsolete, in_the_way, staging)
        finally:
            _remove(staging)
        return len(changed) + len(obsolete)

    def _replace(self, changed: list[str], obsolete: set[str], in_the_way: set[str], staging: Path) -> None:
        # A page goes in after everything that it loads, and a new page before those that link to it.
        changed.sort(key=lambda name: (name.endswith(".html"), name in self._listed, -name.count("/")))
        digests = []
        for number, name in enumerate(changed):
            data = self._files[name].read()
            digests.append(digest(data))
            try:
                write_bytes(staging / str(number), data)
            except OSError as fault:
                fault.filename = self._prefix + name
                raise
        # Listed before they are there, so that the build after a kill knows these files as its own.
        self._list(obsolete | self._files.keys(), staging)
        self._delete(in_the_way)
        for folder in sorted({posixpath.dirname(name) for name in changed}):
            (self._out / folder).mkdir(parents=True, exist_ok=True)
        for number, name in enumerate(changed):
            os.replace(f"{staging}{os.sep}{number}", self._prefix + name)
            self._memo.put(name, signature(os.lstat(self._prefix + name)), digests[number])
        self._delete(obsolete - in_the_way)
        self._list(set(self._files), staging)

    def _status(self, name: str) -> os.stat_result | None:
        try:
            return os.lstat(self._prefix + name)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None

    def _holds(self, name: str, file: File) -> bool:
        status = self._status(name)
        if status is None or not stat.S_ISREG(status.st_mode):
            return False
        if name == ".nojekyll":  # Only its presence counts.
            return True
        if status.st_size != file.size:
            return False
        return (
            self._memo.recall(name, signature(status), lambda: file_digest(self._prefix + name))
            == file.digest
        )

    def _is_ours(self, name: str) -> bool:
        """Whether a build wrote this file. The cache can vouch for one if the list has been lost."""
        status = self._status(name)
        if status is None or not stat.S_ISREG(status.st_mode):
            return False
        path = self._out / name
        if (
            not path.is_relative_to(self._out)
            or path.parent.resolve() != path.parent
            or ".git" in path.parts[len(self._out.parts) :]
        ):
            return False
        return name in self._listed or self._memo.entries.get(name, [None])[0] == signature(status)

    def _check(self, changed: list[str], obsolete: set[str]) -> set[str]:
        """Refuse to overwrite what is the author's. Give the old files that must go first."""
        folders = {above for name in changed for above in _folders(name)}
        # Some file systems ignore letter case.
        wanted = {name.casefold() for name in self._files} if obsolete else set()
        needed = {folder.casefold() for folder in folders} | wanted
        in_the_way = {
            name
            for name in obsolete
            if name.casefold() in needed or any(above.casefold() in wanted for above in _folders(name))
        }
        # There, a file that only changes its case looked as if it were in place already.
        leaving = {name.casefold() for name in in_the_way}
        changed.extend(
            name for name in self._files if leaving and name.casefold() in leaving and name not in changed
        )
        conflicts = [
            folder
            for folder in folders - in_the_way
            if (status := self._status(folder)) and not stat.S_ISDIR(status.st_mode)
        ]
        conflicts += [name for name in changed if not self._can_replace(name, in_the_way)]
        if conflicts:
            message = (
                "The site needs this path, but no build wrote what is there. Move it, or use another --out."
            )
            raise BuildError(Problem(message, self._out / name) for name in sorted(conflicts))
        return in_the_way

    def _can_replace(self, name: str, leaving: set[str]) -> bool:
        status = self._status(name)
        if status is None or self._is_ours(name):
            return True
        if stat.S_ISDIR(status.st_mode):
            inside = [
                path for path in (self._out / name).rglob("*") if path.is_symlink() or not path.is_dir()
            ]
            return bool(inside) and all(path.relative_to(self._out).as_posix() in leaving for path in inside)
        return any(os.path.samestat(status, os.lstat(self._prefix + other)) for other in leaving)

    def _delete(self, names: Iterable[str]) -> None:
        # Pages go before what they load.
        for name in sorted(names, key=lambda name: not name.endswith(".html")):
            (self._out / name).unlink()
        for folder in sorted({above for name in names for above in _folders(name)}, reverse=True):
            with suppress(OSError):  # It is not empty.
                (self._out / folder).rmdir()

    def _list(self, names: set[str], staging: Path) -> None:
        if names != self._listed:
            write_bytes(staging / MANIFEST, manifest(names))
            (staging / MANIFEST).replace(self._out / MANIFEST)
            self._listed = names


def _folders(name: str) -> Iterable[str]:
    while name := name.rpartition("/")[0]:
        yield name


def _remove(staging: Path) -> None:
    if staging.is_symlink():
        staging.unlink()
    elif staging.is_dir():
        for file in staging.iterdir():
            file.unlink()
        staging.rmdir()
