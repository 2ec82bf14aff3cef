"""Numbers as a reader should see them."""

import math
import struct

from builder.prose.ledger import ProseError

NOT_FINITE = "is not a finite number (NaN or infinity). Fix the computation in figures.py."


def plain(value: float) -> str:
    """A number without binary noise: 0.1 + 0.2 is 0.3, and 3.0 is 3."""
    if isinstance(_number(value), int) or (value.is_integer() and abs(value) < 1e15):
        return str(int(value))
    short = f"{value:.6g}"
    # A float32 that was widened to a float carries its noise from the eighth digit on.
    text = short if abs(value) < 1e38 and _narrow(float(short)) == value else f"{value:.12g}"
    digits, _, exponent = text.partition("e")
    if not exponent:
        return text
    if -7 <= int(exponent) < 0:
        return f"{float(text):.{len(digits.partition('.')[2]) - int(exponent)}f}"
    return f"{digits}e{int(exponent)}"


def fixed(value: float, places: int = 2) -> str:
    """A number with exactly this many decimals."""
    return f"{_number(value):z.{_places(places)}f}"


def percent(value: float, places: int = 0) -> str:
    """A fraction as a percentage."""
    return f"{_number(value):z.{_places(places)}%}"


def commas(value: float, places: int = 0) -> str:
    """A number with its thousands separated."""
    return f"{_number(value):z,.{_places(places)}f}"


def _narrow(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def _number(value: object) -> float:
    if not isinstance(value, int | float):
        raise ProseError(f"needs a number, not `{str(value)[:40]}`.")
    if not math.isfinite(value):
        raise ProseError(NOT_FINITE)
    return value


def _places(places: object) -> int:
    if not isinstance(places, int) or not 0 <= places <= 20:
        raise ProseError(f"asks for {places} decimals. Give a whole number from 0 to 20.")
    return places
