"""A page's front matter, apart from its Markdown."""

import re
from pathlib import Path
from typing import NamedTuple

from builder.errors import error
from builder.sources.fields import Field, Kind, read_fields

_KINDS: dict[str, Kind] = {
    "title": "text",
    "description": "text",
    "order": "number",
    "section": "text",
    "related": "list",
    "draft": "switch",
    "published": "switch",
    "author": "names",
    "authors": "names",
    "date": "text",
    "language": "text",
}
_OPENING = re.compile(r"[ \t\n]*^---[ \t]*\n", re.M)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)


class FrontMatter(NamedTuple):
    """A page's settings. Text is plain, as typed."""

    title: str | None = None
    description: str | None = None
    order: float | None = None
    section: str | None = None
    related: tuple[Field, ...] = ()
    draft: bool = False
    author: str | None = None
    date: str | None = None
    language: str | None = None
    ignored: tuple[str, ...] = ()
    """Another tool's keys."""


def split_page(text: str, file: Path) -> tuple[str, str]:
    """The front matter and the Markdown, each after enough blank lines to keep its line numbers true."""
    opening = _OPENING.match(text)
    if opening is None:
        return "", text
    line = opening[0].count("\n")
    closing = _CLOSING.search(text, opening.end())
    if closing is None:
        raise error("This front matter never ends. Put a line of `---` after it.", file, line)
    header = "\n" * line + text[opening.end() : closing.start()]
    return header, "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]


def parse_front_matter(header: str, file: Path) -> FrontMatter:
    foreign: list[str] = []
    fields = read_fields(header, file, _KINDS, foreign) if header else {}
    values = {key: field.value for key, field in fields.items()}
    values["related"] = tuple(values.get("related", ()))
    values["draft"] = not values.pop("published", True) or values.get("draft", False)
    values["author"] = values.pop("authors", None) or values.get("author")
    return FrontMatter(**values, ignored=tuple(foreign))
