"""The blocks that a page is made of."""

import re

from builder.prose.syntax import CODE, ESCAPE, TAG

_VERBATIM_TAGS = {"pre", "script", "style", "textarea"}
_BLOCK_TAGS = re.compile(
    "address|article|aside|blockquote|body|caption|center|col|colgroup|dd|details|dialog|div|dl|dt|fieldset"
    "|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|nav|ol"
    "|optgroup|option|p|section|summary|table|tbody|td|tfoot|th|thead|title|tr|ul"
)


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

    def continues(self, marker: str) -> bool:
        """Whether an item with this marker belongs to this node."""
        return self.kind == "list" and self.marker == marker


def html_end(text: str, interrupting: bool) -> str | None:
    """If the line opens an HTML block, the text that ends it; "" stands for a blank line."""
    if text.startswith("<!--"):
        return "-->"
    if not (match := re.match(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[ >]|/>|$|(?=-))", text)):
        return None
    name = match[2].lower()
    if name in _VERBATIM_TAGS and not match[1]:
        return f"</{name}>"
    if _BLOCK_TAGS.fullmatch(name) or (not interrupting and re.fullmatch(TAG, text.rstrip(" "))):
        return ""
    return None
