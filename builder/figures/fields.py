"""Finds the fields that a chart reads and its data lacks, which Vega would draw as nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_IN_EXPRESSION = re.compile(r"""datum(?:\.([A-Za-z_$][\w$]*)|\[['"](.+?)['"]\])""")
_READ_BY_TRANSFORM = ("groupby", "fold", "flatten", "density", "regression", "loess", "quantile", "on")
_DEFAULT_OUTPUTS = {"fold": ["key", "value"], "density": ["value", "density"], "quantile": ["prob", "value"]}
# In an axis, a legend or a scale, `datum` is a tick and not a row.
_NOT_ROWS = ("axis", "legend", "scale", "from")


def missing_fields(
    view: Mapping[str, Any],
    tables: Mapping[str, set[str]],
    known: set[str] | None = None,
    inherited: Mapping[str, Any] | None = None,
) -> Iterator[tuple[str, set[str]]]:
    """Each missing field, with the fields that were available there."""
    if "data" in view:
        known = tables.get(view["data"].get("name"))
    for transform in view.get("transform", []):
        if known is not None:
            made = set(_outputs(transform))
            listed = [name for key in _READ_BY_TRANSFORM for name in _as_list(transform.get(key))]
            yield from ((name, known) for name in [*_reads(transform), *listed] if name not in known)
            # What a pivot or a lookup adds depends on the data.
            known = None if {"pivot", "lookup"} & transform.keys() else known | made
    encoding = {**(inherited or {}), **view.get("encoding", {})}
    for layer in view.get("layer", []):
        yield from missing_fields(layer, tables, known, encoding)
    if "mark" in view and known is not None:
        yield from ((name, known) for name in _reads([encoding, view["mark"]]) if name not in known)


def _as_list(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _reads(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _reads(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key == "field" and isinstance(value, str) and value:
                yield value.replace("\\", "")
            elif key in ("calculate", "filter", "test", "expr") and isinstance(value, str):
                yield from (dotted or quoted for dotted, quoted in _IN_EXPRESSION.findall(value))
            elif key not in _NOT_ROWS:
                yield from _reads(value)


def _outputs(transform: Mapping[str, Any]) -> Iterator[str]:
    for name in _as_list(transform.get("as")):
        yield from (name, f"{name}_end") if "bin" in transform or "stack" in transform else (name,)
    for key, value in transform.items():
        if "as" not in transform:
            yield from _DEFAULT_OUTPUTS.get(key, [])
        yield from (item["as"] for item in _as_list(value) if isinstance(item, dict) and "as" in item)
