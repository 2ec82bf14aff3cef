"""A rendered page, as plain data."""

from collections.abc import Callable, Hashable, Iterable
from html import escape
from typing import Literal, NamedTuple

from builder.baked import Block
from builder.errors import BuildError, Problem

Place = Callable[[Block, dict[str, str], int | None], str]
"""Gives a block's HTML from the block, its `markdown` as HTML, and its number if it is a figure."""


class Link(NamedTuple):
    """An address as the author wrote it, without Markdown or HTML escapes. It may be percent-encoded."""

    url: str
    line: int
    kind: Literal["link", "image"]
    """An image is anything that the browser loads by itself, such as a script or a video."""


class ArticleError(BuildError):
    """A page's problems, with the links that were readable, so that the same build can check those too."""

    def __init__(self, problems: Iterable[Problem], links: Iterable[Link] = ()) -> None:
        super().__init__(problems)
        self.links = list(links)


class Heading(NamedTuple):
    """An entry in the table of contents. The text is plain, not HTML."""

    level: int
    id: str
    text: str


class Article(NamedTuple):
    """A page's body, cut at each address so that rewriting them needs no parsing."""

    pieces: list[str]
    """The HTML before, between and after the addresses in `links`."""
    links: list[Link]
    title: str | None
    """The plain text of the first heading. A leading `# Heading` is left out of the HTML and of `toc`."""
    toc: list[Heading]
    ids: set[str]
    """Every anchor that a link to this page can name."""
    placed: list[str]
    """The public names of the blocks on the page, in order."""
    memo: dict[Hashable, str]
    """Pieces that the next rendering can reuse."""

    @property
    def html(self) -> str:
        """The HTML, with addresses as written."""
        return self.with_urls(link.url for link in self.links)

    def with_urls(self, urls: Iterable[str]) -> str:
        """The HTML, given one unescaped address for each of `links`."""
        tails = (escape(url) + piece for url, piece in zip(urls, self.pieces[1:], strict=True))
        return self.pieces[0] + "".join(tails)
