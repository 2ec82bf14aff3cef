"""A tiny project, written from a dict of files and built in this process."""

import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
import yaml

from builder.build import Options, Summary, build
from builder.errors import BuildError
from builder.prose.shared import Shared
from builder.sources.project import THEME, open_project

Files = Mapping[str, str | bytes]
ENGLISH = Shared(yaml.load((THEME / "words/en.yml").read_text(encoding="utf-8"), yaml.BaseLoader))
COMMAND = [sys.executable, "-m", "builder"]


class TinyProject:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.site = root / "site"
        (root / "content").mkdir(parents=True, exist_ok=True)

    def write(self, files: Files) -> None:
        """Paths start at content/."""
        for name, data in files.items():
            path = self.root / "content" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)

    def build(self, files: Files | None = None, *, out: Path | None = None, **options: Any) -> Summary:
        self.write(files or {})
        return build(open_project(self.root, out), Options(**options))

    def problems(self, files: Files | None = None, **options: Any) -> list[str]:
        """What a build that must fail reports, each as `path:line: message`."""
        with pytest.raises(BuildError) as raised:
            self.build(files, **options)
        prefix = f"{self.root}/"
        return [f"{p.file}:{p.line}: {p.message}".removeprefix(prefix) for p in raised.value.problems]

    def html(self, url: str = "") -> str:
        return (self.site / url / "index.html").read_text(encoding="utf-8")

    def main(self, url: str = "") -> str:
        return self.html(url).partition("<main")[2].partition("</main>")[0]


@contextmanager
def previewing(root: Path) -> Iterator[str]:
    """Run `stagewise serve` on a free port, and give its address."""
    with subprocess.Popen(
        [*COMMAND, "serve", root, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            lines = process.stdout or ()
            yield next(match[0] for line in lines if (match := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


def snapshot(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
