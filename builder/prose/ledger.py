"""What rendering a page finds along the way: problems, addresses and anchors."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from builder.errors import Problem
from builder.prose.article import ADDRESS, ArticleError, Link, LinkKind, fill, stand_in
from builder.sources import limits


class ProseError(Exception):
    """A problem whose line the caller knows; `lines_down` counts from there."""

    def __init__(self, message: str, lines_down: int = 0) -> None:
        super().__init__(message)
        self.lines_down = lines_down


class Ledger:
    """The record of one page."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.ids: set[str] = set()
        self.numbers: dict[str, str] = {}
        self.links: list[Link] = []
        self._links: list[Link] = []
        self._problems: dict[Problem, None] = {}
        self._repeats: dict[str, int] = {}
        self._origin = ""

    @contextmanager
    def within(self, origin: str) -> Iterator[None]:
        """Start each message with where its text came from."""
        self._origin = origin
        yield
        self._origin = ""

    def report(self, fault: str | ProseError, line: int) -> None:
        """Note a problem and carry on, unless the page has too many to read."""
        line += fault.lines_down if isinstance(fault, ProseError) else 0
        self._problems[Problem(f"{self._origin}{fault}", self.file, line)] = None
        if len(self._problems) >= limits.PROBLEMS:
            self.raise_problems(Problem(f"Stopped after {limits.PROBLEMS} problems.", self.file))

    def raise_problems(self, *last: Problem) -> None:
        """Raise every problem noted, in page order."""
        if self._problems:
            ordered = sorted(self._problems, key=lambda problem: problem.line or 0)
            raise ArticleError([*ordered, *last], self.links)

    def mark(self, url: str, line: int, kind: LinkKind) -> str:
        """A stand-in for an address."""
        self._links.append(Link(url, line, kind))
        return stand_in(ADDRESS, len(self._links) - 1)

    def settle(self, html: str) -> str:
        """Add the addresses that finished HTML still holds to `links`, and number their stand-ins so."""

        def renumber(number: int) -> str:
            self.links.append(self._links[number])
            return stand_in(ADDRESS, len(self.links) - 1)

        return fill(ADDRESS, html, renumber)

    def reference(self, label: str, line: int, bracketed: bool) -> str:
        """A link that shows the number of an equation, figure or table, which may be on another page."""
        href, number = (self.mark(label.strip(), line, kind) for kind in ("label", "number"))
        return f'<a href="{href}">{f"({number})" if bracketed else number}</a>'

    def claim_id(self, name: str, line: int) -> str:
        """Reserve an id that the author chose."""
        name = unicodedata.normalize("NFC", name)
        if name in self.ids:
            self.report(f"The id `{name}` is already used on this page. Choose another.", line)
        self.ids.add(name)
        return name

    def free_id(self, stem: str) -> str:
        """Reserve `stem`, or else the first free one of `stem-1`, `stem-2` and so on."""
        name = stem
        while name in self.ids:
            self._repeats[stem] = self._repeats.get(stem, 0) + 1
            name = f"{stem}-{self._repeats[stem]}"
        self.ids.add(name)
        return name
