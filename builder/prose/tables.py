"""Pipe tables: where one cell ends and the next begins."""

import re

from builder.prose.syntax import CODE, EXPRESSION, MATH

_DELIMITER = re.compile(r"(:?)-++(:?)")
_ALIGNMENTS = {("", ""): "", (":", ""): "left", ("", ":"): "right", (":", ":"): "center"}
_SURELY_A_SPAN = re.compile(r"\{\{|\$[a-zA-Z\\]")
_BAR = r"\\.|\|"
_BAR_OUTSIDE_SPANS = rf"{_BAR}|{CODE}|`++|{MATH}|{EXPRESSION}|\{{\{{.*"


def alignments(line: str) -> list[str] | None:
    """Each column's alignment, if this is the row of dashes under a table's header."""
    if line.strip("|:- ") or not line.strip("-"):
        return None
    matches = [_DELIMITER.fullmatch(cell) for cell in _split(line, _BAR)]
    return [_ALIGNMENTS[match[1], match[2]] for match in matches if match] if all(matches) else None


def cells(row: str, columns: int) -> list[str]:
    """A row's cells. Bars in code, math and expressions divide nothing, but `|$5|US$|` is two cells."""
    plain = _split(row, _BAR)
    return (
        plain if len(plain) == columns and not _SURELY_A_SPAN.search(row) else _split(row, _BAR_OUTSIDE_SPANS)
    )


def _split(row: str, pattern: str) -> list[str]:
    row = row.strip()
    bars = [match.start() for match in re.finditer(pattern, row) if match[0] == "|"]
    found = [row[start + 1 : end].strip() for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]
    if len(found) > 1 and not found[0]:
        del found[0]
    if len(found) > 1 and not found[-1]:
        del found[-1]
    return found
