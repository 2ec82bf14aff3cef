"""The blocks that a page is made of."""

import re
from typing import NamedTuple

from builder.prose.syntax import CODE, ESCAPE


class Caption(NamedTuple):
    text: str
    line: int
    id: str = ""
    description: str = ""


class Node:
    """A container with children, or a leaf with lines that start on line `line`."""

    def __init__(
        self,
        kind: str,
        line: int,
        lines: list[str] | None = None,
        marker: str = "",
        indent: int = 0,
        info: str = "",
    ) -> None:
        self.kind = kind
        self.line = line
        self.lines = lines or []
        self.marker = marker  # The bullet, fence or hashes that open it; for HTML, what ends it.
        self.indent = indent  # The columns to take off each line of its content.
        self.info = info  # A fence's language, a list's first number, a label or a type.
        self.caption: Caption | None = None
        self.children: list[Node] = []
        self.loose = False  # Whether a blank line separates two of its children.
        self.in_formula = False  # Whether its text so far leaves a `$$` open.

    @property
    def text(self) -> str:
        """The leaf's content."""
        return "\n".join(self.lines)

    def add_text(self, line: str) -> None:
        """Add a line of running text."""
        self.lines.append(line)
        if "$$" in line:
            self.in_formula ^= re.sub(f"{ESCAPE}|{CODE}|`++", " ", line).count("$$") % 2 == 1
