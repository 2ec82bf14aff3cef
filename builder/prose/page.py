"""Reading a page: its front matter and its Markdown."""

import re
from pathlib import Path
from typing import NamedTuple

from builder.errors import error
from builder.prose import limits
from builder.prose.article import Link
from builder.prose.fields import Kind, read_fields

_KINDS: dict[str, Kind] = {
    "title": "text",
    "description": "text",
    "order": "number",
    "section": "text",
    "related": "list",
}
_OPENING = re.compile(r"[ \t\n]*^---[ \t]*\n", re.M)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)


class FrontMatter(NamedTuple):
    """A page's settings. Text is plain, as typed."""

    title: str | None = None
    description: str | None = None
    order: float | None = None
    section: str | None = None
    related: tuple[Link, ...] = ()


def read_text(file: Path) -> str:
    """A page or settings file as text, with `\\n` line ends."""
    if file.stat().st_size > limits.FILE_BYTES:
        raise error(f"This file is over the limit of {limits.FILE_BYTES:,} bytes. Split it up.", file)
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        raise error("This file is not UTF-8. Save it as UTF-8.", file, line) from None
    if "\0" in text:
        raise error("This file holds null bytes, so it is not UTF-8 text. Save it as UTF-8.", file)
    return text


def read_page(file: Path) -> tuple[FrontMatter, str]:
    """The front matter, and the Markdown with blank lines in its place so that line numbers stay true."""
    text = read_text(file)
    opening = _OPENING.match(text)
    if opening is None:
        return FrontMatter(), text
    line = opening[0].count("\n")
    closing = _CLOSING.search(text, opening.end())
    if closing is None:
        raise error("This front matter never ends. Put a line of `---` after it.", file, line)
    fields = read_fields(text[opening.end() : closing.start()], file, _KINDS, line + 1)
    values = {key: field.value for key, field in fields.items()}
    values["related"] = tuple(Link(url, at, "link") for url, at in values.get("related", ()))
    return FrontMatter(**values), "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]
