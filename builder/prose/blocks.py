"""The preprocessor: divides a page into blocks by GitHub's rules, keeping each block's line.

Python-Markdown's own block rules need blank lines and four-space indents, and forget line numbers.
"""

import re

from builder.prose import tables
from builder.prose.html_tags import html_end
from builder.prose.ledger import Ledger
from builder.prose.nodes import Node
from builder.prose.syntax import ADDRESS, ENVIRONMENT, TITLE, as_typed_for_markdown, trailing_attributes
from builder.sources import limits

_ITEM = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])( +|$)")
_HEADING = re.compile(r"(#{1,6})(?: +|$)")
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+)(.*)")
_ADMONITION = re.compile(r"(!!!|\?\?\?\+?) +([\w-]+)(?: +(.*))?")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]: *")
_DEFINITION = rf"\[(?P<label>[^\[\]^][^\[\]]*+)\]: *+\n?+(?P<address>{ADDRESS}){TITLE} *(?:\n|\Z)"
_TAB = re.compile(r'===\+? +"(.+)"')
CAPTION = re.compile(r"(?:Table|Figure)?: +(?=\S)")
_LINE_START = r"^(?:[ \xa0>]|(?:#{1,6}|[-+*]|[0-9]{1,9}[.)])(?=[ \xa0]))*+"
_STARTERS = frozenset("-+*_=>#`~$<[!?|:0123456789\\{")


def parse(text: str, ledger: Ledger) -> tuple[Node, list[Node]]:
    """The page as a tree, and all of its nodes in source order."""
    parser = _Parser(ledger)
    for line in text.removesuffix("\n").split("\n"):
        parser.read(line)
    parser.close(1)
    return parser.open[0], parser.nodes


class _Parser:
    """Each line continues some of the open containers, may open new ones, and then adds to a leaf."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.line = 0
        self.nodes: list[Node] = []
        self.open = [Node("page", 1)]
        self.depth = 1  # How many of the open containers this line is in.
        self.leaf: Node | None = None
        self.gap: int | None = None  # After a blank line, the depth from which it separates blocks.

    def read(self, source: str) -> None:
        self.line += 1
        expanded = source.expandtabs(4)
        if "\xa0" in expanded:
            # Pasted text and Option-Space leave no-break spaces where only a plain one makes sense.
            expanded = re.sub(_LINE_START, lambda match: match[0].replace("\xa0", " "), expanded)
        rest = self._continue_containers(expanded)
        inside = self.depth == len(self.open)
        if inside and self.leaf and self._continue_verbatim(self.leaf, rest, source, expanded):
            return
        if not rest.strip(" "):
            self.close(self.depth)
            self._note_gap()
            return
        remainder: str | None = rest
        while remainder and remainder.strip(" "):
            remainder = self._start(remainder)
        self.gap = None

    def close(self, depth: int) -> None:
        """End the open leaf and the containers past `depth`."""
        if self.leaf and self.leaf.kind == "math":
            remedy = f"Close it with `{self.leaf.marker}`, indented alike, before a blank line."
            message = f"This formula never ends. {remedy}"
            self.ledger.report(message, self.leaf.line)
            self.leaf.lines = []
        if self.leaf and self.leaf.kind == "paragraph":
            self._take_definitions(self.leaf)
        self.leaf = None
        del self.open[depth:]

    def _take_definitions(self, paragraph: Node) -> None:
        """Link definitions open a paragraph, and may be wrapped over lines."""
        text, at = paragraph.text, 0
        while text.startswith("[", at) and (match := re.compile(_DEFINITION).match(text, at)):
            lines = [match["address"], match["title"] or ""]
            self.nodes.append(Node("definition", paragraph.line, lines, info=match["label"]))
            paragraph.line, at = paragraph.line + match[0].count("\n"), match.end()
        if at:
            paragraph.lines = text[at:].split("\n") if text[at:] else []

    def _note_gap(self) -> None:
        self.gap = max((at for at, node in enumerate(self.open) if node.kind == "quote"), default=0)

    def _continue_containers(self, rest: str) -> str:
        self.depth = 1
        for node in self.open[1:]:
            text = rest.lstrip(" ")
            indent = len(rest) - len(text)
            if node.kind == "quote":
                if indent > 3 or not text.startswith(">"):
                    break
                rest = text[1:].removeprefix(" ")
            else:
                if node.kind in ("admonition", "tab") and text and not node.children:
                    node.indent = min(max(indent, node.indent - 2), node.indent)
                if indent < node.indent and (text or (node.kind == "item" and not node.children)):
                    break
                rest = rest[node.indent :]
            self.depth += 1
        return rest

    def _continue_verbatim(self, leaf: Node, rest: str, source: str, expanded: str) -> bool:
        """Give the line to an open block whose content is not Markdown, if it belongs there."""
        text = rest.strip(" ")
        indent = len(rest) - len(rest.lstrip(" "))
        if leaf.kind == "fence":
            if indent < 4 and text.startswith(leaf.marker) and not text.strip(leaf.marker[0]):
                self.leaf = None
            else:
                leaf.lines.append(_from_column(source, len(expanded) - len(rest) + min(indent, leaf.indent)))
        elif leaf.kind == "code" and (indent >= 4 or not text):
            leaf.lines.append(_from_column(source, len(expanded) - len(rest) + 4))
            self.gap = None
            if not text:
                self._note_gap()
        elif leaf.kind == "html" and (text or leaf.marker):
            self._add_html(leaf, rest)
        elif leaf.kind == "math" and (text or leaf.marker != "$$"):
            self._add_math(leaf, text)
        else:
            return False
        return True

    def _add_html(self, leaf: Node, text: str) -> None:
        leaf.lines.append(text)
        if leaf.marker and leaf.marker in text.lower():
            self.leaf = None

    def _add_math(self, leaf: Node, text: str) -> None:
        latex, closed, after = text.partition(leaf.marker)
        after, given = trailing_attributes(after)
        latex += closed if "end" in closed else ""
        latex = as_typed_for_markdown(latex) if leaf.marker == "\\\\]" else latex
        leaf.lines.append(latex + (f"\\label{{{given['id']}}}" if "id" in given else ""))
        if closed:
            self.leaf = None
            if after.strip():
                self.leaf = self._add("paragraph", after.lstrip())

    def _add(self, kind: str, *lines: str, marker: str = "", indent: int = 0, info: str = "") -> Node:
        self.close(self.depth)
        parent = self.open[-1]
        node = Node(kind, self.line, list(lines), marker, indent, info)
        spaced = self.gap is not None and self.gap < self.depth
        if group := {"item": "list", "tab": "tabs"}.get(kind):
            is_open = parent.children and (parent.children[-1].kind, parent.children[-1].marker) == (
                group,
                marker,
            )
            parent = parent.children[-1] if is_open else self._add(group, marker=marker, info=info)
        parent.loose |= spaced and bool(parent.children)
        parent.children.append(node)
        self.nodes.append(node)
        self.gap = None
        return node

    def _enter(self, node: Node) -> None:
        self.open.append(node)
        self.depth += 1
        if self.depth > limits.NESTING + 1:
            message = f"Lists and quotes are nested past the limit of {limits.NESTING} levels. Flatten them."
            self.ledger.report(message, self.line)
            self.ledger.raise_problems()

    def _start(self, rest: str) -> str | None:
        """Take the start of a line. If it opens a container, return what is left."""
        text = rest.lstrip(" ")
        indent = len(rest) - len(text)
        paragraph = self.leaf if self.leaf and self.leaf.kind == "paragraph" else None
        inside = self.depth == len(self.open)
        if indent >= 4 and not paragraph:
            self.leaf = self._add("code", rest[4:])
            return None
        if indent < 4 and text[0] in _STARTERS:
            if paragraph and inside and self._underline(paragraph, text.rstrip(" ")):
                return None
            if self._start_leaf(text, indent, paragraph):
                return None
            if (remainder := self._start_container(text, indent, bool(paragraph and inside))) is not None:
                return remainder
        if paragraph and inside and indent < 4 and self._start_table(paragraph, text):
            return None
        if self.leaf and (paragraph or (inside and self.leaf.kind == "table" and not CAPTION.match(text))):
            self.leaf.add_text(text)
        else:
            self.leaf = self._add("paragraph")
            self.leaf.add_text(text)
        return None

    def _underline(self, paragraph: Node, text: str) -> bool:
        if text[0] not in "=-" or text.strip(text[0]):
            return False
        self._take_definitions(paragraph)
        if not paragraph.lines:
            return False
        paragraph.kind, paragraph.marker = "heading", "#" if text[0] == "=" else "##"
        self.leaf = None
        return True

    def _start_table(self, paragraph: Node, text: str) -> bool:
        columns = tables.alignments(text.rstrip(" "))
        if not columns or len(tables.cells(paragraph.lines[-1], len(columns))) != len(columns):
            return False
        self.leaf = self._add("table", paragraph.lines.pop(), text)
        self.leaf.line -= 1
        return True

    def _start_leaf(self, text: str, indent: int, paragraph: Node | None) -> bool:
        first = text[0]
        if first in "-*_" and not text.strip(first + " ") and text.count(first) >= 3:
            self._add("rule")
        elif first == "#" and (match := _HEADING.match(text)):
            title = text[match.end() :].rstrip(" ")
            bare = title.rstrip("#")
            self._add("heading", bare if bare[-1:] in ("", " ") else title, marker=match[1])
        elif first in "`~" and (match := _FENCE.match(text)):
            self.leaf = self._add("fence", marker=match[1], indent=indent, info=match[2].strip())
        elif text.startswith("$$") and not (paragraph and paragraph.in_formula):
            if trailing_attributes(text[2:].partition("$$")[2])[0].strip():
                return False
            self.leaf = self._add("math", marker="$$")
            self._add_math(self.leaf, text[2:])
        elif first == "<" and (end := html_end(text, interrupting=paragraph is not None)) is not None:
            self.leaf = self._add("html", marker=end)
            self._add_html(self.leaf, " " * indent + text)
        elif first == "\\" and not (paragraph and paragraph.in_formula) and (ends := _math_ends(text)):
            self.leaf = self._add("math", marker=ends[1])
            self._add_math(self.leaf, text[len(ends[0]) :])
        elif first == "{" and re.fullmatch(r"\{:[^{}]*\} *", text):
            self.close(self.depth)  # Jekyll's styling hint for the block before it.
        else:
            return False
        return True

    def _start_container(self, text: str, indent: int, interrupting: bool) -> str | None:
        if text[0] == ">":
            self._enter(self._add("quote"))
            return text[1:].removeprefix(" ")
        if match := _ITEM.match(text):
            empty = match.end() == len(text)
            if interrupting and (empty or int(match[1] or 1) != 1):
                return None
            width = match.start(2) + 1 if empty or len(match[2]) > 4 else match.end()
            marker = text[match.start(2) - 1]
            self._enter(self._add("item", marker=marker, indent=indent + width, info=match[1] or ""))
            return text[width:]
        if match := _ADMONITION.fullmatch(text.rstrip(" ")):
            title = match[3] or match[2].capitalize()
            self._enter(self._add("admonition", title, marker=match[1], indent=indent + 4, info=match[2]))
            return ""
        if match := _TAB.fullmatch(text.rstrip(" ")):
            self._enter(self._add("tab", match[1], indent=indent + 4))
            return ""
        if match := _FOOTNOTE.match(text):
            self._enter(self._add("footnote", indent=4, info=match[1]))
            return text[match.end() :]
        return None


def _math_ends(text: str) -> tuple[str, str] | None:
    """If a line opens a formula that goes on below it: what opens that, and what closes it."""
    if (match := re.match(ENVIRONMENT, text)) and f"\\end{{{match[1]}}}" not in text:
        return "", f"\\end{{{match[1]}}}"
    match = re.match(r"(\\\\?)\[(?= *$|.*[\\^=])(?!.*\\\])", text)
    return (match[0], f"{match[1]}]") if match else None


def _from_column(source: str, column: int) -> str:
    """A line of code from a column on, with its own tabs intact."""
    if "\t" not in source:
        return source[column:]
    reached = 0
    for index, character in enumerate(source):
        if reached >= column:
            return " " * (reached - column) + source[index:]
        reached += 4 - reached % 4 if character == "\t" else 1
    return ""
