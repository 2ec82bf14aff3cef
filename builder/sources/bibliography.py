"""content/references.bib, as plain entries."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from builder.errors import error
from builder.sources.files import read_text


class Reference(NamedTuple):
    surnames: list[str]
    """The last is "others" where the list is cut short."""
    authors: str
    year: str
    title: str
    source: str
    """The journal, book or publisher, with volume and pages."""
    url: str


def read_references(file: Path) -> dict[str, Reference]:
    from pybtex.database import parse_string  # type: ignore[import-untyped]
    from pybtex.exceptions import PybtexError  # type: ignore[import-untyped]

    try:
        entries = parse_string(read_text(file), "bibtex").entries
    except PybtexError as fault:
        message = f"This is not valid BibTeX: {fault}. Check the entry's braces, commas and key."
        raise error(message, file, getattr(fault, "lineno", None)) from None
    return {key.lower(): _reference(entry) for key, entry in entries.items()}


def _reference(entry: Any) -> Reference:
    def field(*names: str) -> str:
        return next((_decoded(entry.fields[name]) for name in names if name in entry.fields), "")

    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [_decoded(" ".join(person.prelast_names + person.last_names)) for person in people]
    initials = [" ".join(f"{_decoded(n)[:1]}." for n in p.first_names + p.middle_names) for p in people]
    names = [f"{surname} {given}".strip() for surname, given in zip(surnames, initials, strict=True)]
    volume = field("volume") + (f"({field('number')})" if field("number") else "")
    venue = field("journal", "journaltitle", "booktitle", "school", "institution", "howpublished")
    doi = re.sub(r"^https?://(dx\.)?doi\.org/", "", entry.fields.get("doi", ""))
    return Reference(
        surnames or [field("organization", "title")],
        ", ".join("et al." if name == "others" else name for name in names) or field("organization"),
        field("year") or field("date")[:4] or "n.d.",
        field("title"),
        ", ".join(filter(None, (venue, volume, field("pages"), field("publisher")))),
        (f"https://doi.org/{doi}" if doi else entry.fields.get("url", "")).replace("\\", ""),
    )


def _decoded(latex: str) -> str:
    """Accents and dashes as characters. Math keeps its dollars."""
    import codecs

    import latexcodec  # noqa: F401 (registers the codec)

    decode: Any = codecs.getdecoder("ulatex")
    parts = re.split(r"((?<!\\)\$[^$]+\$)", latex)
    for at in range(0, len(parts), 2):
        text = decode(re.sub(r"(?<!\\)%", r"\\%", f"{{{parts[at]}}}"))[0]
        parts[at] = re.sub(r"\\[a-zA-Z]+\s*(?=\{)|\\(?:em|it|bf)\b\s*|[{}]", "", str(text))
    return "".join(parts)
