"""Remedies for mistyped names."""

from collections.abc import Iterable

_MOST_LISTED = 12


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
