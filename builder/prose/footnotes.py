"""Footnotes, numbered in the order in which the text refers to them."""

from collections.abc import Callable
from html import escape

from builder.prose.ledger import Ledger
from builder.prose.nodes import Node
from builder.prose.shared import Shared


class Footnotes:
    """The footnotes of one page."""

    def __init__(self, nodes: list[Node], ledger: Ledger, shared: Shared) -> None:
        self._shared = shared
        self._ledger = ledger
        self._notes: dict[str, Node] = {}
        self._used: dict[str, tuple[int, str]] = {}
        self._queue: list[tuple[Node, str, str]] = []
        for node in nodes:
            if node.kind == "footnote" and self._notes.setdefault(node.info.casefold(), node) is not node:
                ledger.report(f"The footnote `[^{node.info}]` is defined twice. Rename one.", node.line)

    def reference(self, label: str) -> str | None:
        """The raised number for `[^label]`, if there is such a footnote."""
        label = label.casefold()
        if label not in self._notes:
            return None
        number = self._used[label][0] if label in self._used else len(self._used) + 1
        here = self._ledger.free_id(f"fnref:{number}")
        if label not in self._used:
            self._used[label] = number, self._ledger.free_id(f"fn:{number}")
            self._queue.append((self._notes[label], self._used[label][1], here))
        link = f'<a href="#{self._used[label][1]}" role="doc-noteref">{number}</a>'
        return f'<sup class="footnote-ref" id="{here}">{link}</sup>'

    def section(self, render: Callable[[Node], str]) -> str:
        """The list that ends the page. A footnote that nothing refers to would be lost, so it is an error."""
        items = []
        for number, (note, here, origin) in enumerate(self._queue, 1):  # Grows if a note refers to another.
            label = escape(self._shared.say("back_to_reference", number))
            back = f'<a class="footnote-backref" href="#{origin}" aria-label="{label}">↩︎</a>'
            html = render(note)
            html = f"{html[:-4]} {back}</p>" if html.endswith("</p>") else f"{html}<p>{back}</p>"
            items.append(f'<li id="{here}">{html}</li>\n')
        for label, note in self._notes.items():
            if label not in self._used:
                message = f"Nothing refers to this footnote. Put `[^{note.info}]` in the text, or remove it."
                self._ledger.report(message, note.line)
        if not items:
            return ""
        label = escape(self._shared.say("footnotes"))
        return f'\n<section class="footnotes" aria-label="{label}">\n<ol>\n{"".join(items)}</ol>\n</section>'
