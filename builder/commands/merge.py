"""Merging two sets of changes to one file."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from builder.sources.conflicts import MARK

_WORD = re.compile(r"\s+|[\w.]+|.")


class _Change(NamedTuple):
    start: int
    end: int
    new: list[str]
    side: int


def merge(base: bytes | None, yours: bytes | None, theirs: bytes | None) -> bytes | None:
    """None is no file. Where both changed the same words, both versions stand between marks, as in git."""
    if yours is None:
        return theirs if base is None else None
    try:
        old, own, new = (None if data is None else _text(data) for data in (base, yours, theirs))
    except UnicodeDecodeError:  # Two pictures cannot be merged, and the author's own wins.
        return theirs if yours == base else yours
    if new in (old, own):
        return yours
    if own == old or own is None:
        return theirs
    if new is None or old is None:
        merged = _marked(own, new or "")
    else:
        lines = [re.findall(r".*\n", text) for text in (old, own, new)]
        merged = "".join(_merge(lines[0], lines[1], lines[2], by_line=True) or ())
    return merged.replace("\n", "\r\n" if b"\r\n" in yours else "\n").encode()


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig").replace("\r\n", "\n").removesuffix("\n") + "\n"


def _merge(base: list[str], yours: list[str], theirs: list[str], by_line: bool) -> list[str] | None:
    """Lines that conflict are tried again word by word. Words that conflict give None."""
    changes = sorted(
        _Change(start, end, other[new_start:new_end], side)
        for side, other in enumerate((yours, theirs))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, base, other, False).get_opcodes()
        if kind != "equal"
    )
    merged: list[str] = []
    done = 0
    while changes:
        group = [changes.pop(0)]
        start, end = group[0][:2]
        # Lines may change side by side, but words that touch belong together.
        while changes and (changes[0].start < end + (not by_line) or changes[0][:2] == (start, end)):
            end = max(end, changes[0].end)
            group.append(changes.pop(0))
        old, own, new = (
            "".join(_applied(base, start, end, [c for c in group if c.side == side])) for side in (None, 0, 1)
        )
        text = own if new in (old, own) else new if own == old else None
        if text is None and not by_line:
            return None
        if text is None:
            words = _merge(_WORD.findall(old), _WORD.findall(own), _WORD.findall(new), by_line=False)
            text = _marked(own, new) if words is None else "".join(words)
        merged += [*base[done:start], text]
        done = end
    return merged + base[done:]


def _applied(base: list[str], start: int, end: int, changes: list[_Change]) -> list[str]:
    parts = []
    for change in changes:
        parts += base[start : change.start] + change.new
        start = change.end
    return parts + base[start:end]


def _marked(yours: str, theirs: str) -> str:
    return f"{MARK}\n{yours}=======\n{theirs}>>>>>>> the new version\n"
