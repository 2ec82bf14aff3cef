"""Numbers and dates as people and spreadsheets spell them. A reader gives None for other columns."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Text

Floats = NDArray[np.float64]

GAPS = {"", "na", "n/a", "nan", "null", "?", "#n/a", "<na>"}
# Among words, these could be real answers.
_GAPS_IN_NUMBERS = GAPS | {"none", "nat", "n.a.", "-", "--", "–", "—", ".", "\\n"}
_GAPS_IN_NUMBERS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_UNIT = re.compile(r"(?:US|[ACR])?\$|[%€£¥₹₩₽₺₪¢]|\b(?:USD|EUR|GBP|CHF)\b")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}})"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_CLOCK = re.compile(
    r"(?:^|,? |T)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([AP]M)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?$", re.I
)
_DATE = re.compile(r"(\d{1,4}|[a-z]{3,9})[-/., ]+(\d{1,2}|[a-z]{3,9})(?:[-/., ]+(\d{2,4}))?", re.I)
_ORDERS = ["%Y %m %d", "%Y %m", "%b %Y"]
_ORDERS += [f"{start} {year}" for year in ("%Y", "%y") for start in ("%d %m", "%m %d", "%d %b", "%b %d")]


def numbers(text: Text, commas_likely: bool) -> Floats | None:
    """Each row's number. With `commas_likely`, even 1.234 could be a thousand and more."""
    present = np.array([cell.casefold() not in _GAPS_IN_NUMBERS for cell in text.cells])
    if not commas_likely and re.fullmatch(r"[-+.\de]+", "".join(compress(text.cells, present))):
        with suppress(ValueError):  # Plain numbers, the usual case, need none of what follows.
            values = np.full(len(present), np.nan)
            values[present] = [*map(float, compress(text.cells, present))]
            return _by_row(text, values)
    bare = [_bare(cell) if is_there else "" for cell, is_there in zip(text.cells, present, strict=True)]
    fits = {mark: np.array([bool(form.fullmatch(cell)) for cell in bare]) for mark, form in _NUMBER.items()}
    mark = max(fits, key=lambda mark: text.count(fits[mark]))
    if not _is_kind(text, present, fits["."] | fits[","], "a number"):
        return None
    for cell in np.flatnonzero(present & ~fits[mark]):
        raise text.fault(cell, "has another decimal mark than the rest. Spell the column's numbers one way.")
    if (fits["."] == fits[","]).all():
        for place, written in enumerate(bare):
            if "," in written or (commas_likely and "." in written):
                raise text.fault(
                    place,
                    "could have a decimal mark or a thousands separator. Save the table with decimal "
                    "points, no thousands separators, and commas between the cells.",
                )
    if _UNIT.search("".join(text.cells)):
        units = {
            place: "".join(_UNIT.findall(text.cells[place])) for place in np.flatnonzero(present).tolist()
        }
        [(usual, _)] = Counter(units.values()).most_common(1)
        for place, unit in units.items():
            if unit != usual and re.search("[1-9]", bare[place]):
                raise text.fault(place, "has another unit than the rest. Use one unit throughout the column.")
    return _by_row(text, np.array([float(cell.translate(_PLAIN[mark]) or "nan") for cell in bare]))


def _by_row(text: Text, values: Floats) -> Floats:
    for cell in np.flatnonzero(abs(values) > 1e100):
        raise text.fault(cell, "is too large to compute with. Correct it, or empty the cell.")
    return values[text.which]


def _bare(cell: str) -> str:
    """Without its unit, and with a plain minus sign."""
    bare = _UNIT.sub("", cell).replace("−", "-").strip() or cell
    return f"-{bare[1:-1].strip()}" if bare[:1] + bare[-1:] == "()" else bare.replace("- ", "-")


def dates(text: Text) -> NDArray[np.datetime64] | None:
    """Each row's date and time, by its own clock. A time alone falls on 1 January 1970."""
    present = np.array([cell.casefold() not in _GAPS_IN_NUMBERS for cell in text.cells])
    days, seconds = zip(*map(_day_and_time, text.cells), strict=True)
    places = {day: place for place, day in enumerate(dict.fromkeys(days))}
    which = np.array([places[day] for day in days])
    readings = [np.array([_day(day, order) for day in places], "M8[s]")[which] for order in _ORDERS]
    readings.sort(key=lambda reading: -text.count(~np.isnat(reading)))
    best, second = readings[:2]
    if not _is_kind(text, present, ~np.isnat(best), "a date like the others"):
        return None
    if (np.isnat(best) == np.isnat(second)).all():
        for cell in np.flatnonzero(present & (best != second)):
            raise text.fault(cell, "could have its day or its month first. Write dates as 2024-12-31.")
    return np.asarray((best + np.array(seconds, "m8[s]"))[text.which])


def _day_and_time(cell: str) -> tuple[str | None, int]:
    """The date's parts with spaces between, or None if there is no date, and the seconds since midnight."""
    seconds = 0
    if clock := _CLOCK.search(cell):
        hour = int(clock[1]) % 12 + 12 * (clock[4].upper() == "PM") if clock[4] else int(clock[1])
        cell, seconds = cell[: clock.start()], 3600 * hour + 60 * int(clock[2]) + int(clock[3] or 0)
    if not (date := _DATE.fullmatch(cell)):
        return "" if clock and not cell and seconds <= 86400 else None, seconds
    return " ".join(part[:3] if part.isalpha() else part for part in date.groups() if part), seconds


def _day(parts: str | None, order: str) -> datetime | None:
    if not parts:
        return None if parts is None else datetime(1970, 1, 1)
    try:
        return datetime.strptime(parts, order) if parts.count(" ") == order.count(" ") else None
    except ValueError:
        return None


def _is_kind(text: Text, present: Any, fits: Any, kind: str) -> bool:
    """Whether all cells fit. A few that do not are a fault, and many make it a column of text."""
    strays = present & ~fits
    good, bad = text.count(fits), text.count(strays)
    is_one_word = strays.sum() <= 3 and fits.sum() > 20
    if bad and (is_one_word or (good > bad and bad <= max(4, good // 50))):
        raise text.fault(
            int(strays.argmax()),
            f"is not {kind}. Correct it or empty the cell; if the row holds units, totals or a note, "
            "delete the row.",
        )
    return good > 0 and not bad
