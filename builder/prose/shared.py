"""What a page takes from its site."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from builder.sources.bibliography import Reference


class Shared(NamedTuple):
    words: Mapping[str, str]
    """The interface's, in the page's language."""
    macros: tuple[str, Path | None, int | None] = ("", None, None)
    """LaTeX definitions, and where they stand."""
    references: Mapping[str, Reference] | None = None

    def say(self, name: str, number: object = "") -> str:
        return self.words[name].replace("{number}", str(number))
