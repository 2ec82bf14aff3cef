"""From a page's blocks to its article."""

import json
import re
from html import escape
from pathlib import Path

from builder.figures.baked import Baked
from builder.math.labels import typeset
from builder.math.macros import DEFINERS, MathError
from builder.prose import blocks, tables
from builder.prose.article import BLOCK, Article, Placement, stand_in
from builder.prose.captions import attach_captions
from builder.prose.cells import unfold_cells
from builder.prose.citations import Citations
from builder.prose.computed import Computed
from builder.prose.footnotes import Footnotes
from builder.prose.headings import Headings, entry
from builder.prose.ledger import Ledger, ProseError
from builder.prose.memo import Memo
from builder.prose.nodes import Node
from builder.prose.placing import Placing
from builder.prose.shared import Shared
from builder.prose.spans import Spans
from builder.sources.code import code_block
from builder.sources.notebooks import OUTPUT_FENCE
from builder.sources.outputs import shown

_ALERTS = {f"[!{kind.upper()}]": kind for kind in ("note", "tip", "important", "warning", "caution")}
_TASKS = {
    "[ ] ": '<input type="checkbox" disabled aria-label="To do"> ',
    "[x] ": '<input type="checkbox" disabled checked aria-label="Done"> ',
}


def render(
    text: str,
    file: Path,
    baked: Baked | None,
    shared: Shared,
    title: str | None = None,
    earlier: Article | None = None,
) -> Article:
    """Find the blocks and what they define first, so that text can refer forward; then write them.

    Every problem is raised in one `ArticleError`. `earlier`, made from the same `baked`, only saves time.
    """
    ledger = Ledger(file)
    root, nodes = blocks.parse(text, ledger)
    nodes = unfold_cells(nodes, baked.cells if baked else [], ledger, shared)
    attach_captions([root, *nodes], baked.blocks if baked else ())
    placing = Placing(nodes, baked.blocks if baked else {}, ledger, shared)
    footnotes, citations = Footnotes(nodes, ledger, shared), Citations(ledger, shared)
    memo = Memo(earlier.memo if earlier else {})
    computed = Computed(baked, placing, ledger, memo, shared)
    spans = Spans(ledger, computed, footnotes, citations, shared.say("quotes"))
    for node in nodes:
        if node.kind == "definition":
            spans.define(node.info, node.lines[0], node.lines[1], node.line)
    headings = Headings(ledger, spans)
    writer = _Writer(ledger, computed, spans, headings, shared)
    html = writer.children(root) + footnotes.section(writer.children) + citations.section()
    html, first, toc = headings.fill(html)
    try:
        first = (
            entry(1, "", typeset(title, computed.formulas.macros if "$" in title else None))
            if title
            else first
        )
    except MathError as fault:
        ledger.report(f"In the title: {fault}", 1)
    html = ledger.settle(html)
    ledger.raise_problems()
    return Article(
        html, ledger.links, writer.placements, first, toc, sorted(ledger.ids), ledger.numbers, memo.kept
    )


class _Writer:
    """Gives each kind of node its HTML."""

    def __init__(
        self, ledger: Ledger, computed: Computed, spans: Spans, headings: Headings, shared: Shared
    ) -> None:
        self.shared = shared
        self.ledger = ledger
        self.computed = computed
        self.spans = spans
        self.headings = headings
        self.placements: list[Placement] = []

    def children(self, parent: Node, tight: bool = False) -> str:
        parts = []
        for node in parent.children:
            try:
                parts.append(self._captioned(node) if node.caption else self._block(node, tight))
            except ProseError as fault:
                self.ledger.report(fault, node.line)
        return "\n".join(filter(None, parts))

    def _block(self, node: Node, tight: bool) -> str:
        match node.kind:
            case "paragraph" if re.match(rf"\\{DEFINERS}", node.text):
                return self.computed.math(node.text, node.line, "div")
            case "paragraph" if node.lines:
                html = node.info + self.spans.text(node.text, node.line)
                return html if tight or not html.strip() else f"<p>{html}</p>"
            case "heading":
                return self.headings.slot(node)
            case "math":
                return self.computed.math(node.text, node.line, "div")
            case "fence" if node.info in ("math", "{math}"):
                return self.computed.math("\n" + node.text, node.line, "div")
            case "fence" if node.info == OUTPUT_FENCE:
                return self._saved_output(node)
            case "cell":
                return self.children(node)
            case "tabs":
                return self._tabs(node)
            case "fence":
                language = re.split(r"[\s,{}]", node.info.lstrip("{ ."), maxsplit=1)[0]
                code = "".join(line + "\n" for line in node.lines)
                return self.computed.memo.recall((language, code), lambda: code_block(code, language))
            case "code":
                return code_block(node.text.rstrip() + "\n")
            case "list":
                return self._list(node)
            case "table":
                return self._table(node)
            case "quote":
                return self._quote(node)
            case "admonition":
                return self._admonition(node)
            case "placed":
                return self._placed(node)
            case "html":
                return self.spans.html(node.text, node.line)
            case "rule":
                return "<hr>"
        return ""

    def _captioned(self, node: Node) -> str:
        placed, caption = self.computed.placing.captioned.get(node), node.caption
        assert caption
        if placed is None:  # A figure from Python has a caption of its own, which this replaces.
            return self._placed(node, caption=caption.text)
        body = (
            self._placed(node, description=caption.description or caption.text)
            if node.kind == "placed"
            else self._block(node, True)
        )
        number = f'<a class="figure-number" href="#{escape(placed.id)}">{escape(placed.words)}.</a>'
        words = f"<figcaption>{number} {self.spans.text(caption.text, caption.line)}</figcaption>"
        inside = words + body if placed.kind == "table" else body + words
        return f'<figure class="numbered" id="{escape(placed.id)}">{inside}</figure>'

    def _saved_output(self, node: Node) -> str:
        try:
            output = shown(json.loads(node.text))
        except ValueError as fault:
            raise ProseError(f"This output cannot be shown: {fault}") from None
        return output.html or f'<div class="output">{self.spans.text(output.markdown, node.line)}</div>'

    def _tabs(self, node: Node) -> str:
        group = self.ledger.free_id("tabs.group")
        parts: list[str] = []
        for tab in node.children:
            radio = f'<input type="radio" name="{group}"{"" if parts else " checked"}>'
            label = f"<label>{radio}{self.spans.text(tab.text, tab.line)}</label>"
            parts.append(f"{label}<div>\n{self.children(tab)}\n</div>")
        return f'<div class="tabs">{"".join(parts)}</div>'

    def _list(self, node: Node) -> str:
        tight = not node.loose and not any(item.loose for item in node.children)
        for item in node.children:
            first = item.children[0] if item.children else item
            if first.kind == "paragraph" and first.lines and (box := _TASKS.get(first.lines[0][:4].lower())):
                first.info, first.lines[0] = box, first.lines[0][4:]
        items = "".join(f"<li>{self.children(item, tight)}</li>\n" for item in node.children)
        if not node.info:
            return f"<ul>\n{items}</ul>"
        start = "" if int(node.info) == 1 else f' start="{int(node.info)}"'
        return f"<ol{start}>\n{items}</ol>"

    def _table(self, node: Node) -> str:
        alignments = tables.alignments(node.lines[1].strip()) or []
        styles = [f' style="text-align: {side}"' if side else "" for side in alignments]
        head = self._row(node.lines[0], node.line, styles, "th")
        body = "".join(
            self._row(row, line, styles, "td") for line, row in enumerate(node.lines[2:], node.line + 2)
        )
        body = f"<tbody>\n{body}</tbody>\n" if body else ""
        return (
            f'<div class="table-scroll" tabindex="0"><table>\n<thead>\n{head}</thead>\n{body}</table></div>'
        )

    def _row(self, row: str, line: int, styles: list[str], tag: str) -> str:
        cells = tables.cells(row, len(styles))
        if any(cells[len(styles) :]):
            self.ledger.report(
                f"This row has {len(cells)} cells but the table has {len(styles)} columns. "
                "Remove a cell, or write `\\|` for a bar.",
                line,
            )
        html = "".join(
            f"<{tag}{style}>{self.spans.text(cell, line, in_cell=True)}</{tag}>"
            for cell, style in zip(cells, styles, strict=False)
        )
        if (missing := len(styles) - len(cells)) > 0:
            html += "<td></td>" if missing == 1 else f'<td colspan="{missing}"></td>'
        return f"<tr>{html}</tr>\n"

    def _quote(self, node: Node) -> str:
        first = node.children[0] if node.children else node
        if (
            first.kind == "paragraph"
            and first.lines
            and (kind := _ALERTS.get(first.lines[0].strip().upper()))
        ):
            first.lines, first.line = first.lines[1:], first.line + 1
            node.marker, node.info, node.lines = "!!!", kind, [kind.capitalize()]
            return self._admonition(node)
        return f"<blockquote>\n{self.children(node)}\n</blockquote>"

    def _admonition(self, node: Node) -> str:
        if not node.children:
            raise ProseError(f"This `{node.marker}` block is empty. Indent its text by four spaces.")
        title = node.text[1:-1] if node.text[0] == node.text[-1] == '"' else node.text
        kind = escape(node.info.lower())
        own_name = self.shared.words.get(kind if kind in _ALERTS.values() else "", kind.capitalize())
        title = self.spans.text(own_name if node.text == kind.capitalize() else title, node.line)
        body = self.children(node)
        if node.marker == "!!!":
            heading = f'<p class="admonition-title">{title}</p>\n' if title else ""
            return f'<div class="admonition {kind}">\n{heading}{body}\n</div>'
        state = " open" if node.marker == "???+" else ""
        summary = f"<summary>{title or own_name}</summary>"
        return f'<details class="{kind}"{state}>\n{summary}\n{body}\n</details>'

    def _placed(self, node: Node, **given: str) -> str:
        placed = self.computed.placing.blocks[node.info]
        texts = {}
        for key, markdown in (
            placed.block["markdown"] | {key: text for key, text in given.items() if text}
        ).items():
            with self.ledger.within(f"In the {key} of `{placed.name}` in figures.py: "):
                html = self.spans.text(" ".join(map(str.strip, markdown.split("\n"))), node.line)
                texts[key] = self.ledger.settle(html)
        self.placements.append(Placement(placed.name, texts, placed.position))
        return stand_in(BLOCK, len(self.placements) - 1)
