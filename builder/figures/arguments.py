"""Checks the arguments of the figure API against its annotations, while the author's line is known."""

import inspect
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import wraps
from numbers import Real
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np

from builder.figures.origin import caller

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_WORDS = {str: "text", int: "a number", float: "a number", bool: "True or False", type(None): "None"}


def checked(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Make a function refuse a call that its signature does not allow."""
    signature = inspect.signature(function)
    name = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        try:
            given = signature.bind(*args, **kwargs).arguments
        except TypeError as fault:
            usage = ", ".join(_usage(p) for p in signature.parameters.values() if p.name != "self")
            raise caller().error(f"{name}: {fault}. Call it as `{name}({usage})`.") from None
        for key, value in given.items():
            parameter = signature.parameters[key]
            for item in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
                if key != "self" and not _fits(item, parameter.annotation):
                    wanted = _words(parameter.annotation)
                    raise caller().error(f"`{key}` cannot be {_shown(item)}. Give it {wanted}.")
        return function(*args, **kwargs)

    return call


def _usage(parameter: inspect.Parameter) -> str:
    if parameter.kind is parameter.VAR_KEYWORD:
        return "name=values, ..."
    stars = "*" * (parameter.kind is parameter.VAR_POSITIONAL)
    return stars + parameter.name + "=" * (parameter.kind is parameter.KEYWORD_ONLY)


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return isinstance(value, str) and value in parts
    if origin is Mapping:
        return isinstance(value, Mapping) and all(
            _fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items()
        )
    if origin in (Sequence, Iterable) and isinstance(value, str):
        return False
    if origin is Sequence:
        return isinstance(value, Collection) and all(_fits(item, parts[0]) for item in value)
    if origin in (Iterable, Callable):
        return isinstance(value, origin)
    if kind in (int, float):
        return isinstance(value, Real)
    if kind is bool:
        return isinstance(value, bool | np.bool_)
    # What is left unchecked is ArrayLike, which Column explains better.
    return kind is Any or origin is not None or not isinstance(kind, type) or isinstance(value, kind)


def _words(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(_words(part) for part in parts if part is not type(None)))
    if origin is Literal:
        return " or ".join(f'"{part}"' for part in parts)
    if origin is Mapping:
        return "a dict" if parts[0] is Any else f"a dict from {_words(parts[0])} to {_words(parts[1])}"
    if origin in (Sequence, Iterable):
        return "a list" if parts[0] is Any else f"a list, each item {_words(parts[0])}"
    return "a function" if origin is Callable else _WORDS.get(kind) or f"a {kind.__name__}"


def _shown(value: Any) -> str:
    text = reprlib.repr(value)
    return f"this {type(value).__name__}" if "<" in text or "..." in text else text
