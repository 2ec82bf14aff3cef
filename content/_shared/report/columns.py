"""What each column means: a number, a category, a date, the target, or nothing that a model can use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import progress, spellings
from .cells import Cells, TableError, Text, read
from .spellings import Floats

FEWEST_ROWS, MOST_CLASSES = 30, 50
CROWD = 5
"""Nothing is published that describes fewer rows than this."""
_MOST_CATEGORIES = 250
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|key|no|nr|number|index|row)\W?$)|[a-z]I[dD]$")
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b.*|(sum|average|mean):?", re.I)


class Feature(NamedTuple):
    name: str
    values: Floats
    labels: list[str] | None = None
    """A category's value is its place here. The rare ones have no label, and share the next place."""


class Note(NamedTuple):
    column: str
    meaning: str
    gaps: int


@dataclass
class Data:
    """`y` holds numbers or, if there are `classes`, places among them."""

    target: str
    y: Floats
    classes: list[str]
    no_target: int
    """How many rows were left out for that."""
    rare_class: int
    notes: list[Note] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    labels: dict[int, list[str]] = field(default_factory=dict)
    """By the feature's place in `X`, for the categories."""
    X: Floats = field(default_factory=lambda: np.empty((0, 0)))
    dates: dict[str, Floats] = field(default_factory=dict)
    time: Feature | None = None
    group: Feature | None = None

    @property
    def wanted(self) -> int:
        """Of two classes, the rarer, which is usually the one that is looked for. Otherwise 0."""
        return int(len(self.classes) == 2 and self.y.mean() <= 0.5)


def understand(
    source: Any,
    target: str,
    *,
    drop: Sequence[str] = (),
    categories: Sequence[str] = (),
    time: str | None = None,
    group: str | None = None,
    kind: str | None = None,
) -> Data:
    """Read a file or a data frame as features and a target. Raises `TableError` if it will not do."""
    cells = read(source, target)
    target, time, group = cells.find(target), time and cells.find(time), group and cells.find(group)
    drop, categories = (
        [cells.find(name) for name in ([names] if isinstance(names, str) else names)]
        for names in (drop, categories)
    )
    if time and group:
        raise TableError("The rows can be split by time or by group, but not by both. Set one to None.")
    if target in (time, group, *drop):
        raise TableError(
            f"{target!r} is the target, so it cannot be dropped or split the rows. Choose another."
        )
    _check_rows(len(cells.rows))
    as_text = [*categories, group, target if kind == "classes" else None]
    columns = _parse(
        cells, [name for name in cells.names if name not in drop or name in (time, group)], as_text
    )
    data, kept = _target(cells.column(target), columns[target], kind)
    features: list[Feature] = []
    for name in cells.names:
        column, meaning, gaps = columns.pop(name, None), "left out: dropped", 0
        if column is not None:
            values = (_numbered(column)[0] if isinstance(column, Text) else column)[kept]
            if values.dtype.kind == "M":
                values = data.dates[name] = np.where(np.isnat(values), np.nan, values.astype(np.float64))
            gaps = int(np.isnan(values).sum())
            if name == time:
                data.time = _time(cells.column(name), column, values, kept)
            if name == target:
                meaning = (
                    f"the target: {len(data.classes)} classes" if data.classes else "the target: a number"
                )
            elif name == group:
                data.group, meaning = Feature(name, values), "left out: it groups the rows"
            elif name not in drop:
                made, meaning = _features(name, column, values, kept)
                features += made
        data.notes.append(Note(name, meaning, gaps))
    if not features:
        raise TableError(
            f"No column is left to predict {target!r} from: the others are dropped, constant, identifiers or "
            "free text. Add a column of numbers, dates or categories."
        )
    data.X, data.names = np.column_stack([f.values for f in features]), [f.name for f in features]
    data.labels = {place: f.labels for place, f in enumerate(features) if f.labels}
    return data


def _parse(cells: Cells, names: list[str], as_text: Sequence[str | None]) -> dict[str, Any]:
    """Each column as numbers, as dates, or else as its text."""
    top = cells.blocks[0][:200].ravel().tolist()
    points, commas = (any(re.fullmatch(rf"-?\d+[{mark}]\d\d?", cell) for cell in top) for mark in ".,")
    commas_likely = cells.separator != "," and (commas or (cells.separator == ";" and not points))

    def parse(name: str) -> Any:
        text = cells.column(name)
        found = None if name in as_text else spellings.numbers(text, commas_likely)
        dated = spellings.dates(text) if found is None and name not in as_text else found
        return text if dated is None else dated

    columns = dict(zip(names, progress.each("Reading the columns", parse, names, 1), strict=True))
    _refuse_totals(cells, columns)
    return columns


def _refuse_totals(cells: Cells, columns: dict[str, Any]) -> None:
    numeric = {name: c for name, c in columns.items() if not isinstance(c, Text) and c.dtype.kind == "f"}
    texts = [column for column in columns.values() if isinstance(column, Text)]
    for row in (-1, 0):
        filled = [name for name, values in numeric.items() if not np.isnan(values[row])]
        sums = [name for name in filled if _is_sum(numeric[name], row)]
        named = [
            text
            for text in texts
            if _TOTAL.fullmatch(text.cells[text.which[row]])
            and (
                sums or (len(text.cells[text.which[row]]) < 13 and (text.which == text.which[row]).sum() == 1)
            )
        ]
        if named or 2 * len(sums) > len(filled):
            text = named[0] if named else cells.column(sums[0])
            raise text.fault(text.which[row], "belongs to a row of totals. Delete that row.")


def _is_sum(values: Floats, row: int) -> bool:
    is_close = abs(np.nansum(values) - 2 * values[row]) < 1e-3 * abs(values[row])
    return bool(is_close and abs(values[row]) > 2 * np.nanmax(abs(np.delete(values, row)), initial=0))


def _numbered(text: Text) -> tuple[Floats, list[str]]:
    """Each row's category, whatever its letter case, and the commonest spelling of each."""
    spelling: dict[str, str] = {}
    for cell in np.argsort(-np.bincount(text.which), kind="stable"):
        spelling.setdefault(text.cells[cell].casefold(), text.cells[cell])
    places = {key: place for place, key in enumerate(sorted(spelling.keys() - spellings.GAPS))}
    values = np.array([places.get(cell.casefold(), np.nan) for cell in text.cells], np.float64)
    return values[text.which], [spelling[key] for key in places]


def _target(text: Text, column: Any, kind: str | None) -> tuple[Data, NDArray[np.bool_]]:
    """The target, and the rows that have a usable one."""
    name, labels = text.name, list[str]()
    if kind not in (None, "number", "classes"):
        raise TableError(f"The target's kind cannot be {kind!r}. Use 'number', 'classes' or None.")
    if kind == "number" if isinstance(column, Text) else column.dtype.kind == "M":
        raise TableError(f"The target {name!r} holds dates or words, not amounts. Choose another target.")
    y, labels = _numbered(column) if isinstance(column, Text) else (column.copy(), labels)
    present = ~np.isnan(y)
    _check_rows(int(present.sum()), f" with a value of {name!r}")
    distinct, which, counts = np.unique(y[present], return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        raise TableError(f"The target {name!r} has one value in every row. Choose a column that varies.")
    are_codes = len(distinct) <= 10 and counts.min() >= CROWD and (distinct % 1 == 0).all()
    if not labels and kind is None and (len(distinct) == 2 or (are_codes and np.ptp(distinct) <= 10)):
        labels = [f"{value:.12g}" for value in distinct]
    if len(labels) > MOST_CLASSES:
        raise TableError(
            f"The target {name!r} has {len(labels):,} different values, and the limit is {MOST_CLASSES} "
            "classes. Merge some, or choose another target."
        )
    kept = present.copy()
    if labels:
        common = counts >= CROWD
        if common.sum() < 2:
            raise TableError(f"The target {name!r} needs two classes of {CROWD} rows or more. Add rows.")
        kept[present], y[present] = common[which], (common.cumsum() - 1)[which]
        labels = [label for label, is_common in zip(labels, common, strict=True) if is_common]
        _check_rows(int(kept.sum()), f" in classes of {CROWD} rows or more")
    return Data(name, y[kept], labels, int((~present).sum()), int((present & ~kept).sum())), kept


def _time(text: Text, column: Any, values: Floats, kept: NDArray[np.bool_]) -> Feature:
    for row in np.flatnonzero(kept)[np.isnan(values) | isinstance(column, Text)]:
        problem = (
            "is no date or number, so it cannot put the row in time order. Correct it or delete the row."
        )
        raise TableError(
            f"Row {text.rows[row]}, column {text.name!r}: {text.cells[text.which[row]]!r} {problem}"
        )
    return Feature(text.name, values)


def _features(name: str, column: Any, values: Floats, kept: NDArray[np.bool_]) -> tuple[list[Feature], str]:
    """What a model gets from one column, and how the page describes that."""
    present = values[~np.isnan(values)]
    distinct, counts = np.unique(present, return_counts=True)
    if len(present) < CROWD:
        return [], "left out: empty, or nearly"
    if len(distinct) == 1 and len(present) == len(values):
        return [], "left out: the same in every row"
    if isinstance(column, Text):
        order = np.argsort(-counts, kind="stable")[:_MOST_CATEGORIES]
        common = distinct[order[counts[order] >= CROWD]].astype(int)
        if counts[counts >= CROWD].sum() < len(present) / 4:
            return [], "left out: identifiers or free text"
        labels = _numbered(column)[1]
        places = np.full(len(labels) + 1, len(common), np.float64)
        places[common], places[-1] = np.arange(len(common)), np.nan
        feature = Feature(
            name, places[np.nan_to_num(values, nan=-1).astype(int)], [labels[c] for c in common]
        )
        rare = len(distinct) - len(common)
        count = f"{len(common)} categories" if len(common) > 1 else "1 category"
        return [feature], count + (f", and {rare:,} rarer pooled" if rare else "")
    if column.dtype.kind == "M":
        parts = {part: v for part, v in _date_parts(column[kept]).items() if np.nanmin(v) < np.nanmax(v)}
        meaning = f"a date: {', '.join(parts)}" if parts else "left out: the same in every row"
        return [Feature(f"{name}: {part}", v) for part, v in parts.items()], meaning
    is_key = len(distinct) > 0.95 * len(values) and (distinct % 1 == 0).all()
    if is_key and (_IDENTIFIER.search(name) or np.ptp(distinct) < 1.2 * len(kept)):
        return [], "left out: row numbers or identifiers"
    return [Feature(name, values)], "a number"


def _date_parts(moments: NDArray[np.datetime64]) -> dict[str, Floats]:
    months, days = moments.astype("M8[M]"), moments.astype("M8[D]")
    parts = {
        "year": months.astype(int) // 12 + 1970,
        "month": months.astype(int) % 12 + 1,
        "day": (days - months).astype(int) + 1,
        "weekday": (days.astype(int) + 3) % 7 + 1,  # Monday is 1.
        "hour": (moments - days).astype(int) / 3600,
    }
    return {part: np.where(np.isnat(moments), np.nan, values) for part, values in parts.items()}


def _check_rows(count: int, which: str = "") -> None:
    if count < FEWEST_ROWS:
        raise TableError(f"A report needs {FEWEST_ROWS} rows{which}, and the table has {count}. Add rows.")
