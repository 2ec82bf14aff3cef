"""Errors that an author can fix. They print as a message; any other exception is a bug."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_MOST_LISTED = 12


class Problem(NamedTuple):
    """One thing to fix. The message names the cause and the remedy."""

    message: str
    file: Path | None = None
    line: int | None = None


class BuildError(Exception):
    """Every problem that a step of the build found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(_describe(problem) for problem in self.problems)


def error(message: str, file: Path | None = None, line: int | None = None) -> BuildError:
    """A build error with a single problem."""
    return BuildError([Problem(message, file, line)])


def stop_on(problems: Iterable[Problem]) -> None:
    """Raise the problems, if there are any: each once, in order of file and line."""
    if distinct := set(problems):
        raise BuildError(sorted(distinct, key=lambda p: (str(p.file), p.line or 0, p.message)))


def _describe(problem: Problem) -> str:
    if problem.file is None:
        return problem.message
    here = Path.cwd()
    file = problem.file.relative_to(here) if problem.file.is_relative_to(here) else problem.file
    return f"{file}:{problem.line}: {problem.message}" if problem.line else f"{file}: {problem.message}"


def suggest(typed: str, known: Iterable[str], plural: str) -> str:
    """A sentence that gives the likely name, or else lists the known ones."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in known}
    if close := get_close_matches(typed.lower(), names, n=1):
        return f"Did you mean `{names[close[0]]}`?"
    return f"The {plural} are {listing(names.values())}." if names else f"There are no {plural}."


def listing(names: Iterable[str]) -> str:
    """Names joined by commas; a long run loses its middle."""
    shown = list(names)
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 2 : -1] = ["…"]
    return ", ".join(shown)
