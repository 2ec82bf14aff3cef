"""The optional settings in content/site.yml."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from builder.errors import error
from builder.sources.fields import Field, read_fields
from builder.sources.files import read_text
from builder.sources.project import Project

_ADDRESS = re.compile(r"(https?://[\w.-]+(?::\d+)?)(/[^?#\\]*)?", re.IGNORECASE)


class Settings(NamedTuple):
    """What layouts know as `site`."""

    title: str | None = None
    description: str | None = None
    url: str | None = None
    """Where the site is published, ending in a slash."""
    language: str = "en"
    repository: str | None = None
    macros: Field = Field("", 1)
    logo: Field | None = None
    favicon: Field | None = None
    css: Field | None = None


def settings_text(project: Project) -> str:
    """What site.yml holds, if there is one."""
    for name in (file.name for file in project.content.iterdir()):
        if name != "site.yml" and name.lower() in ("site.yml", "site.yaml"):
            raise error("Settings are read from site.yml. Rename this file.", project.content / name)
    if not project.settings.is_file():
        return ""
    project.require_inside(project.settings)
    return read_text(project.settings)


def parse_settings(text: str, file: Path, url: str | None = None) -> Settings:
    """A `url` given here overrides the one in the text."""
    values: dict[str, Any] = {}
    for key, field in read_fields(text, file, dict.fromkeys(Settings._fields, "text")).items():
        is_address = key in ("url", "repository")
        values[key] = _address(field.value, file, field.line) if is_address else field.value
        if key in ("macros", "logo", "favicon", "css"):  # Later steps check these, and name the line.
            values[key] = field
    if url:
        values["url"] = _address(url)
    if "url" in values:
        values["url"] = values["url"].removesuffix("/index.html") + "/"
    return Settings(**values)


def _address(text: str, file: Path | None = None, line: int | None = None) -> str:
    match = _ADDRESS.fullmatch(text)
    if match is None:
        message = f"`{text}` is not a full web address. Write it like https://example.org/lessons/."
        raise error(message, file, line)
    return match[1].lower() + quote((match[2] or "").rstrip("/"), safe="/%")
