"""A rendered page, as plain data."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from html import escape
from typing import Literal, NamedTuple

from builder.errors import BuildError, Problem

# A lone surrogate cannot occur in UTF-8 text, so no author's text is mistaken for one of these stand-ins.
ADDRESS = "\ud800"
BLOCK = "\ud802"

LinkKind = Literal["link", "image", "download", "label", "number"]
"""An image is anything that loads by itself. The last two ask for a label's address and its number."""


class Link(NamedTuple):
    """An address as the author wrote it, without Markdown or HTML escapes. It may be percent-encoded."""

    url: str
    line: int
    kind: LinkKind


class ArticleError(BuildError):
    """A page's problems, with the links that were readable, so that the same build can check those too."""

    def __init__(self, problems: Iterable[Problem], links: Iterable[Link] = ()) -> None:
        super().__init__(problems)
        self.links = list(links)


class Heading(NamedTuple):
    """An entry in the table of contents. The text is plain; the HTML is the same, with its math typeset."""

    level: int
    id: str
    text: str
    html: str


class Placement(NamedTuple):
    """A block on a page. The theme lays it out."""

    name: str
    text: dict[str, str]
    """The block's `markdown`, as HTML."""
    number: int | None


class Article(NamedTuple):
    """A page's body."""

    body: str
    """HTML, with a numbered stand-in for each of `links` and `placements`."""
    links: list[Link]
    placements: list[Placement]
    title: Heading | None
    """The front matter's, or else the first heading. A leading `# Heading` is in neither `body` nor `toc`."""
    toc: list[Heading]
    ids: list[str]
    """Every anchor that a link to this page can name."""
    numbers: dict[str, str]
    """Of its equations, figures and tables, by id."""
    memo: dict[Hashable, str]
    """Pieces that the next rendering can reuse."""

    def html(self, urls: Sequence[str], place: Callable[[Placement], str]) -> str:
        """The finished HTML, given one unescaped address for each of `links`."""
        html = fill(BLOCK, self.body, lambda number: place(self.placements[number]))
        return fill(ADDRESS, html, lambda number: escape(urls[number]))


def stand_in(kind: str, number: int) -> str:
    return f"{kind}{number}{kind}"


def fill(kind: str, html: str, replacement: Callable[[int], str]) -> str:
    """Replace each stand-in of a kind."""
    parts = html.split(kind)
    parts[1::2] = [replacement(int(number)) for number in parts[1::2]]
    return "".join(parts)
