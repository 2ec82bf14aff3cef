"""Reading a file or a data frame as text. The target's name finds the header and the separator."""

import csv
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_ROWS, MOST_COLUMNS = 1_000_000, 500
_TEXT = np.dtypes.StringDType()
_ROWS_TO_HEADER, _BLOCK = 50, 2000
_SAVE = 'Save it as "CSV UTF-8".'


class TableError(Exception):
    """A fault that the table's owner can mend. The message names the cause and the remedy."""


@dataclass
class Cells:
    names: list[str]
    blocks: list[NDArray[Any]]
    """Runs of rows, each (rows, columns)."""
    rows: list[int]
    """Each row's number, as a spreadsheet shows it."""
    separator: str = ","

    def column(self, name: str) -> "Text":
        place = self.names.index(name)
        seen: dict[str, int] = {}
        cells = (cell for block in self.blocks for cell in block[:, place].tolist())
        which = np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.int64)
        return Text(name, [tidy(cell) for cell in seen], which, self.rows)

    def find(self, name: str) -> str:
        """A column's own name, from one that may differ in spaces and letter case."""
        alike = [each for each in self.names if key(each) == key(name)]
        if not alike:
            raise _no_column(name, self.names)
        return tidy(name) if tidy(name) in alike else alike[0]


@dataclass
class Text:
    """One column: its distinct `cells` in order of appearance, and `which` of them each row holds."""

    name: str
    cells: list[str]
    which: NDArray[np.int64]
    rows: list[int]

    def count(self, chosen: Any) -> int:
        """How many rows hold one of the cells that are marked true."""
        return int(np.asarray(chosen, bool)[self.which].sum())

    def fault(self, cell: int | np.integer, problem: str) -> TableError:
        row = self.rows[np.argmax(self.which == cell)]
        return TableError(f"Row {row}, column {self.name!r}: {self.cells[cell][:60]!r} {problem}")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(text: str) -> str:
    return tidy(text).casefold()


def read(source: Any, target: str) -> Cells:
    """`source` is a path, or a data frame of any library that narwhals knows."""
    try:
        cells = _file(Path(source), target) if isinstance(source, str | Path) else _frame(source)
    except UnicodeDecodeError:
        raise TableError(f"This file is not UTF-8 text. {_SAVE}") from None
    except OSError as fault:
        raise TableError(f"This file cannot be read ({fault.strerror}). Check its name and place.") from None
    for name, count in Counter(cells.names).items():
        if count > 1:
            raise TableError(f"{count} columns are named {name!r}. Give each a name of its own.")
    return cells


def _file(path: Path, target: str) -> Cells:
    with path.open("rb") as raw:
        if raw.read(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
            raise TableError(f"This is a workbook or an archive, not a text file. {_SAVE}")
    with path.open(encoding="utf-8-sig") as lines:
        # Far quicker than parsing. A line that ends inside quotes does not end a row.
        quotes = 0
        ends = (
            1 for line in lines if (quotes := quotes + line.count('"')) % 2 == 0 and line.strip(",;\t \n")
        )
        _check_size(sum(islice(ends, MOST_ROWS + 2 * _ROWS_TO_HEADER)) - _ROWS_TO_HEADER, 0)
    separator, top, header = _header(path, target)
    width = max(place for place, name in enumerate(header) if name.strip()) + 1
    _check_size(0, width)
    cells = Cells([tidy(name) for name in header[:width]], [], [], separator)
    records = islice(_records(path, separator, strict=True), top, None)
    while block := list(islice(records, _BLOCK)):
        block = [(number, row) for number, row in block if "".join(row).strip()]
        for number, row in block:
            if extra := "".join(row[width:]).strip():
                raise TableError(
                    f"Row {number} has more cells than the header has names: {extra[:60]!r} is left over. "
                    f"Name every column, and put quotes around a cell that holds {separator!r}."
                )
            row[width:] = [""] * (width - len(row))
        cells.blocks.append(np.array([row for _, row in block], _TEXT).reshape(-1, width))
        cells.rows += [number for number, _ in block]
        _check_size(len(cells.rows), width)
    cells.names = [
        name or f"column {place + 1}" if name or any((b[:, place] != "").any() for b in cells.blocks) else ""
        for place, name in enumerate(cells.names)
    ]
    if "" in cells.names:  # Margins and spacers, with no name and no cells.
        cells.blocks = [block[:, [bool(name) for name in cells.names]] for block in cells.blocks]
        cells.names = [name for name in cells.names if name]
    return cells


def _records(path: Path, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    number = 0
    with path.open(encoding="utf-8-sig", newline="") as lines:
        try:
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
            for number, row in enumerate(reader, 1):
                yield number, row
        except csv.Error as fault:
            if strict:
                remedy = "Close each quote at the end of its cell, and double the quotes inside it."
                raise TableError(f"Row {number + 1} cannot be read ({fault}). {remedy}") from None


def _header(path: Path, target: str) -> tuple[str, int, list[str]]:
    """The first of the fullest rows that name the target, with its separator and number."""
    rows = [
        (separator, number, row)
        for separator in ",;\t|"
        for number, row in islice(_records(path, separator, strict=False), _ROWS_TO_HEADER)
    ]
    rows.sort(key=lambda each: (-sum(bool(cell.strip()) for cell in each[2]), each[1]))
    if not rows or not "".join(rows[0][2]).strip():
        raise TableError("This file is empty. It needs a row of names, and then the rows of the table.")
    for found in rows:
        if key(target) and key(target) in map(key, found[2]):
            return found
    likeliest = min((each for each in rows if len(each[2]) >= len(rows[0][2])), key=lambda each: each[1])
    raise _no_column(target, [tidy(name) for name in likeliest[2]])


def _frame(source: Any) -> Cells:
    import narwhals.stable.v2 as nw

    try:
        frame = nw.from_native(source)
    except Exception as fault:  # Each library has errors of its own, as for repeated names.
        raise TableError(f"Give a file's name, or a data frame with distinct names. {fault}") from None
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    _check_size(*frame.shape)
    block = np.empty(frame.shape, _TEXT)
    for place, series in enumerate(frame.iter_columns()):
        pairs = zip(series.to_list(), series.is_null().to_list(), strict=True)
        block[:, place] = ["" if is_gap else str(cell) for cell, is_gap in pairs]
    return Cells([tidy(str(name)) for name in frame.columns], [block], list(range(1, len(block) + 1)))


def _check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise TableError(f"The table has more than {MOST_ROWS:,} rows. Take a sample of them.")
    if columns > MOST_COLUMNS + 1:
        limit = f"the limit is {MOST_COLUMNS} besides the target"
        raise TableError(f"The table has {columns:,} columns, and {limit}. Remove some.")


def _no_column(name: str, names: list[str]) -> TableError:
    close = get_close_matches(name, names, 1)
    listed = ", ".join(repr(each[:40]) for each in names[:20]) + (", …" if len(names) > 20 else "")
    remedy = f"Did you mean {close[0]!r}?" if close else f"Choose one of {listed}."
    return TableError(f"No column is named {name!r}. {remedy}")
