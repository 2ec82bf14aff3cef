"""Python objects as plain JSON data, for the prose and the browser."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import isfinite
from types import SimpleNamespace
from typing import Any

import numpy as np

from builder.figures.data.controls import Control, spell


class NotPlainError(Exception):
    """The object has no plain form; the message says what it is."""


def plain(value: Any, largest: int | None = None) -> Any:
    """Numbers, text, lists and dicts. An array of more than `largest` values is refused."""
    if isinstance(value, np.ndarray | np.generic):
        if largest is not None and value.size > largest:
            raise NotPlainError(f"an array of {value.size:,} values")
        value = value.tolist()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Control):
        value = {"values": value.values, "default": value.default, "label": value.label}
    elif is_dataclass(value) and not isinstance(value, type):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, SimpleNamespace):
        value = vars(value)
    if isinstance(value, Mapping):
        return {_key(key): plain(item, largest) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item, largest) for item in value]
    raise NotPlainError(f"a {type(value).__name__}")


def _key(key: Any) -> str:
    return spell(key) if isinstance(key, float) else str(key)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def to_json(value: Any) -> str:
    """Strict JSON, with null for NaN and infinity, that is safe inside a script element."""
    return json.dumps(_finite(plain(value)), separators=(",", ":")).replace("<", "\\u003c")
