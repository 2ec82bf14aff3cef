"""The interface's words, in each language that the site uses."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from builder.cache.dependencies import Dependencies
from builder.cache.store import Memo
from builder.sources.fields import read_fields
from builder.sources.files import read_text
from builder.sources.project import THEME, Project

Words = dict[str, str]


def site_words(languages: Sequence[str], dependencies: Dependencies, memo: Memo[Words]) -> dict[str, Words]:
    """The words for each language, in lower case. The first is also "default"."""
    found = {}
    for language in dict.fromkeys(map(str.lower, languages)):
        files = _files(dependencies.project, language)
        found[language] = memo.recall(language, [*map(dependencies.file, files)], partial(_read, files))
    return found | {"default": found[languages[0].lower()]}


def _files(project: Project, language: str) -> list[Path]:
    """English, the language, and its regional form. Of each, the built-in file and then the project's."""
    names = dict.fromkeys(("en", language.partition("-")[0], language))
    files = (
        folder / "words" / f"{name}.yml"
        for name in names
        for folder in dict.fromkeys((THEME, project.templates))
    )
    return [file for file in files if file.is_file()]


def _read(files: Iterable[Path]) -> Words:
    """Each file replaces words of those before it."""
    words: Words = {}
    for file in files:
        fields = read_fields(read_text(file), file, dict.fromkeys(words, "text") if words else None)
        words |= {name: field.value for name, field in fields.items()}
    return words


def say(words: Words, name: str, **values: object) -> str:
    text = words[name]
    for key, value in values.items():
        text = text.replace(f"{{{key}}}", str(value))
    return text
