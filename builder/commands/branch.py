"""What the gh-pages branch holds, and which of it a deploy wrote."""

import json
from pathlib import Path

from builder.commands.git import git
from builder.sources.project import MANIFEST

MESSAGE = "Publish the site"


class Branch:
    """`entries` has the mode and object of each file at `commit`. A branch that is not there has none."""

    def __init__(self, repository: Path, commit: str | None) -> None:
        self._repository = repository
        self.commit = commit
        self.entries = self._entries(commit) if commit else {}

    def read(self, name: str) -> str | None:
        if name not in self.entries:
            return None
        return git(self._repository, "cat-file", "blob", self.entries[name].split()[1])

    def others(self) -> dict[str, str]:
        """The files that no deploy wrote."""
        ours = self._deployed() - {"CNAME"}
        return {name: entry for name, entry in self.entries.items() if name not in ours}

    def _deployed(self) -> set[str]:
        search = ("log", "--format=%H", "--max-count=1", f"--grep=^{MESSAGE}$", str(self.commit), "--")
        last = self.commit if MANIFEST in self.entries else self.commit and git(self._repository, *search)
        deployed = Branch(self._repository, last or None)
        if listed := deployed.read(MANIFEST):
            return {MANIFEST, *json.loads(listed)}
        # Version 0.1 left no list, but each of its commits holds the site and nothing else.
        return set(deployed.entries) if {".nojekyll", "404.html"} <= deployed.entries.keys() else set()

    def _entries(self, commit: str) -> dict[str, str]:
        lines = git(self._repository, "ls-tree", "-r", "-z", "--full-tree", commit).split("\0")
        rows = (line.split("\t", 1) for line in lines if line)
        return {name: " ".join(facts.split()[::2]) for facts, name in rows}
