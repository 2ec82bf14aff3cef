"""Headings, their anchors and the table of contents."""

import re
import unicodedata
from html import escape

from builder.math.labels import math_as_text
from builder.prose.article import Heading
from builder.prose.dialect import plain_text
from builder.prose.ledger import Ledger
from builder.prose.nodes import Node
from builder.prose.spans import Spans
from builder.prose.syntax import trailing_attributes

_FOOTNOTE = r'<sup class="footnote-ref".*?</sup>'
_SLOT = "\ud801"


class Headings:
    """Anchors are chosen last, so that they give way to figures and to ids that the author chose."""

    def __init__(self, ledger: Ledger, spans: Spans) -> None:
        self._ledger = ledger
        self._spans = spans
        self._found: list[tuple[Heading, str, str]] = []

    def slot(self, node: Node) -> str:
        """Read a heading, and return a stand-in for `fill` to replace."""
        text, given = trailing_attributes(node.text)
        anchor = self._ledger.claim_id(given["id"], node.line) if "id" in given else ""
        html = self._spans.text(text, node.line)
        self._found.append((entry(len(node.marker), anchor, html), html, given.get("class", "")))
        return f"{_SLOT}{len(self._found) - 1}{_SLOT}"

    def fill(self, html: str) -> tuple[str, Heading | None, list[Heading]]:
        """The HTML with its headings, the title, and the table of contents."""
        toc = [
            found._replace(id=found.id or self._ledger.free_id(_anchor(_words(content))))
            for found, content, _ in self._found
        ]
        parts = html.split(_SLOT)
        for at in range(1, len(parts), 2):
            (level, anchor, text, _), (_, content, classes) = toc[int(parts[at])], self._found[int(parts[at])]
            classed = f' class="{escape(classes)}"' if classes else ""
            link = f'<a class="anchor" href="#{escape(anchor)}" aria-label="Link to {escape(text)}"></a>'
            parts[at] = f'<h{level} id="{escape(anchor)}"{classed}>{content}{link}</h{level}>'
        title = toc[0] if toc and toc[0].text else None
        if toc and toc[0].level == 1 and not parts[0].strip():
            del parts[:2], toc[0]
        return "".join(parts).strip("\n"), title, toc


def entry(level: int, anchor: str, html: str) -> Heading:
    """A heading as lists show it: without links or emphasis, but with its math."""
    parts = re.split(r"(?s)(<math\b(?:(?!<a ).)*?</math>)", re.sub(_FOOTNOTE, "", html))
    parts[::2] = [escape(plain_text(part)) for part in parts[::2]]
    return Heading(level, anchor, _words(math_as_text(html)), " ".join("".join(parts).split()))


def _words(html: str) -> str:
    return " ".join(plain_text(re.sub(_FOOTNOTE, "", html)).split())


def _anchor(text: str) -> str:
    """An anchor as on GitHub: lower case, hyphens for spaces, and the letters of any script."""
    text = unicodedata.normalize("NFC", text.lower()).replace(" ", "-")
    return "".join(c for c in text if c in "-_" or unicodedata.category(c)[0] in "LMN") or "section"
