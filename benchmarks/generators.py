"""Run Stagewise and its peers as whole processes on the same Markdown."""

import os
import shutil
import subprocess
import sysconfig
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

OURS, ZENSICAL, MATERIAL = "Stagewise", "Zensical", "MkDocs Material"
_COMMANDS = {OURS: "stagewise", ZENSICAL: "zensical", MATERIAL: "mkdocs"}
# The syntax that the pages use. Pruned navigation is the peers' own advice for large sites.
_PEER_SETTINGS = """\
site_name: Lessons
docs_dir: content
theme: {name: material, font: false, features: [navigation.prune]}
plugins: []
markdown_extensions:
  - admonition
  - attr_list
  - tables
  - toc: {permalink: true}
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.highlight
  - pymdownx.superfences
"""
# An installed package has its bytecode; without it, a checkout would be compiled again on every run.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Site:
    """One generator's project."""

    def __init__(self, generator: str, root: Path, files: Mapping[str, str | bytes]) -> None:
        self.root = root
        self._command = [str(Path(sysconfig.get_path("scripts"), _COMMANDS[generator])), "build"]
        for name, data in files.items():
            file = root / "content" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data.encode() if isinstance(data, str) else data)
        if generator != OURS:
            (root / "mkdocs.yml").write_text(_PEER_SETTINGS)

    def append(self, name: str, text: str) -> None:
        with (self.root / "content" / name).open("a", encoding="utf-8") as file:
            file.write(text)

    def clean(self) -> None:
        for name in ("site", ".stagewise", ".cache"):
            shutil.rmtree(self.root / name, ignore_errors=True)

    def seconds(self, limit: float | None = None) -> float:
        """The time of one build; infinite if it is stopped at `limit`."""
        started = time.perf_counter()
        try:
            done = subprocess.run(
                self._command, cwd=self.root, env=ENVIRONMENT, capture_output=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            return float("inf")
        if done.returncode:
            raise RuntimeError(f"The build in {self.root} failed.\n{done.stderr.decode()}")
        return time.perf_counter() - started

    def peak_megabytes(self) -> float:
        """The most memory that a cold build's processes hold at once. Sampling slows the build."""
        self.clean()
        peak = 0
        with psutil.Popen(self._command, cwd=self.root, env=ENVIRONMENT, stdout=subprocess.DEVNULL) as build:
            while build.poll() is None:
                with suppress(psutil.Error):
                    usage = [
                        process.memory_full_info() for process in (build, *build.children(recursive=True))
                    ]
                    # Linux can count shared memory once; elsewhere this is an upper bound.
                    peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in usage))
                time.sleep(0.02)
        if build.returncode:
            raise RuntimeError(f"The build in {self.root} failed.")
        return peak / 1e6
