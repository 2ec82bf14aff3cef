"""`[@key]` as author and year, and the list of what a page cites."""

import re
from html import escape

from builder.errors import suggest
from builder.math.labels import typeset
from builder.math.macros import MathError
from builder.prose.ledger import Ledger, ProseError
from builder.prose.shared import Shared
from builder.sources.bibliography import Reference

_ITEM = re.compile(r"(?s)(.*?)(?<![\w.])(-?)@(\w(?:[\w:./+-]*\w)?)(.*)")


class Citations:
    def __init__(self, ledger: Ledger, shared: Shared) -> None:
        self._ledger = ledger
        self._shared = shared
        self._cited: dict[str, Reference] = {}

    def cite(self, inside: str, line: int) -> str | None:
        """`see @a, p. 3; @b` in brackets, if that is a citation. `-@a` leaves out the names."""
        items = [_ITEM.fullmatch(item.strip()) for item in inside.split(";")]
        known = self._shared.references
        # Without a bibliography, `[@name]` may well be someone's handle.
        if not all(items) or (known is None and not re.search(r"@\w+\d", inside)):
            return None
        parts = []
        for before, bare, key, after in (item.groups() for item in items if item):
            if key.lower() not in (known or {}):
                hint = suggest(key, known, "keys") if known else "Add it there, or write `\\[` for a bracket."
                raise ProseError(f"`@{key}` is not in content/references.bib. {hint}")
            reference = self._cited[key.lower()] = (known or {})[key.lower()]
            words = reference.year if bare else f"{self._names(reference.surnames)} {reference.year}"
            href = self._ledger.mark(f"#ref-{key.lower()}", line, "link")
            link = (
                f'<a href="{href}" title="{escape(reference.title)}" role="doc-biblioref">{escape(words)}</a>'
            )
            parts.append(f"{escape(before)}{link}{escape(after)}")
        return f'<span class="citation">({"; ".join(parts)})</span>'

    def _names(self, surnames: list[str]) -> str:
        if len(surnames) > 2 or surnames[-1] == "others":
            return f"{surnames[0]} et al."
        return f" {self._shared.say('and')} ".join(surnames)

    def section(self) -> str:
        """The list that ends the page."""
        items = []
        for key, (_, authors, year, title, source, url) in sorted(
            self._cited.items(), key=lambda c: c[1][:3:2]
        ):
            try:
                title = typeset(title)
            except MathError as fault:
                self._ledger.report(f"In the title of `@{key}` in references.bib: {fault}", 1)
            title = f'<a href="{escape(url)}">{title}</a>' if re.match("https?://", url) else title
            text = f"{escape(authors)} ({escape(year)}). {title}. {f'{escape(source)}.' if source else ''}"
            items.append(f'<li id="{escape(self._ledger.claim_id(f"ref-{key}", 1))}">{text}</li>\n')
        heading = f'<p class="eyebrow">{escape(self._shared.say("references"))}</p>'
        return f'\n<section class="references">\n{heading}\n<ul>\n{"".join(items)}</ul>\n</section>' * bool(
            items
        )
