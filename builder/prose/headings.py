"""Headings, their anchors and the table of contents."""

import re
import unicodedata
from html import escape

from builder.prose.article import Heading
from builder.prose.dialect import plain_text
from builder.prose.ledger import Ledger
from builder.prose.nodes import Node
from builder.prose.spans import Spans

_OWN_ID = re.compile(r"\{:? ?#([^\s{}]++) ?\} *$")
_FOOTNOTE = r'<sup class="footnote-ref".*?</sup>'
_SLOT = "\ud801"


class Headings:
    """Anchors are chosen last, so that they give way to figures and to ids that the author chose."""

    def __init__(self, ledger: Ledger, spans: Spans) -> None:
        self._ledger = ledger
        self._spans = spans
        self._found: list[tuple[Heading, str]] = []

    def slot(self, node: Node) -> str:
        """Read a heading, and return a stand-in for `fill` to replace."""
        text, anchor = node.text, ""
        if match := _OWN_ID.search(text):
            text, anchor = text[: match.start()], self._ledger.claim_id(match[1], node.line)
        html = self._spans.text(text, node.line)
        words = " ".join(plain_text(re.sub(_FOOTNOTE, "", html) if "<sup" in html else html).split())
        self._found.append((Heading(len(node.marker), anchor, words), html))
        return f"{_SLOT}{len(self._found) - 1}{_SLOT}"

    def fill(self, html: str) -> tuple[str, str | None, list[Heading]]:
        """The HTML with its headings, the title, and the table of contents."""
        toc = [
            entry._replace(id=entry.id or self._ledger.free_id(_anchor(entry.text)))
            for entry, _ in self._found
        ]
        parts = html.split(_SLOT)
        for at in range(1, len(parts), 2):
            (level, anchor, text), content = toc[int(parts[at])], self._found[int(parts[at])][1]
            link = f'<a class="anchor" href="#{escape(anchor)}" aria-label="Link to {escape(text)}"></a>'
            parts[at] = f'<h{level} id="{escape(anchor)}">{content}{link}</h{level}>'
        title = toc[0].text or None if toc else None
        if toc and toc[0].level == 1 and not parts[0].strip():
            del parts[:2], toc[0]
        return "".join(parts).strip("\n"), title, toc


def _anchor(text: str) -> str:
    """An anchor as on GitHub: lower case, hyphens for spaces, and the letters of any script."""
    text = unicodedata.normalize("NFC", text.lower()).replace(" ", "-")
    return "".join(c for c in text if c in "-_" or unicodedata.category(c)[0] in "LMN") or "section"
