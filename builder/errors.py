"""Errors that an author can fix. They print as a message; any other exception is a bug."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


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


def _describe(problem: Problem) -> str:
    if problem.file is None:
        return problem.message
    here = Path.cwd()
    file = problem.file.relative_to(here) if problem.file.is_relative_to(here) else problem.file
    return f"{file}:{problem.line}: {problem.message}" if problem.line else f"{file}: {problem.message}"
