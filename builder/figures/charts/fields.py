"""Which fields a chart reads. One that its data lacks draws nothing; one that it leaves stays private."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from builder.figures.charts.views import Spec, mark_views, views

_IN_EXPRESSION = re.compile(r"""datum(?:\.([A-Za-z_$][\w$]*)|\[['"](.+?)['"]\])""")
_READ_BY_TRANSFORM = ("groupby", "fold", "flatten", "density", "regression", "loess", "quantile", "on")
_DEFAULT_OUTPUTS = {"fold": ["key", "value"], "density": ["value", "density"], "quantile": ["prob", "value"]}
# A whole row in an expression or a tooltip, a field with a computed name, or a data set by name.
_ANY_FIELD = re.compile(
    r"""datum\[(?!['"]|\\")|[(,] *datum *[,)]|\b(?:in)?data\(|"content": "data"|"geoshape\""""
)
# In an axis, a legend or a scale, `datum` is a tick and not a row.
_NOT_ROWS = ("axis", "legend", "scale", "from")


def missing_fields(spec: Spec, tables: Mapping[str, set[str]]) -> Iterator[tuple[str, set[str]]]:
    """Each missing field, with the fields that were available there."""
    for view in mark_views(spec):
        known = tables.get(view.data or "")
        for transform in view.transforms:
            if known is not None:
                listed = [name for key in _READ_BY_TRANSFORM for name in _as_list(transform.get(key))]
                yield from (
                    (name, known) for name in [*_reads(transform), *listed] if _root(name, known) not in known
                )
                # What a pivot or a lookup adds depends on the data.
                known = None if {"pivot", "lookup"} & transform.keys() else known | set(_outputs(transform))
        if known is not None:
            known = known | {
                f"{part.get('aggregate')}_{part['field']}"
                for _, part in view.channels()
                if "aggregate" in part
            }
            yield from (
                (name, known)
                for name in _reads([view.encoding, view.spec["mark"]])
                if _root(name, known) not in known
            )


def _root(name: str, known: set[str]) -> str:
    """`properties.v` lies within the field `properties`."""
    return name if name in known else re.split(r"[.[]", name)[0]


def used_fields(spec: Spec, tables: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """The fields of each table that the chart may read."""
    if _ANY_FIELD.search(json.dumps(spec | {"datasets": None})):
        return dict(tables)
    params = [view.spec.get("params") for view in views(spec)]
    shared = {
        *_reads([params, spec.get("config")]),
        *_words([[view.spec.get("repeat"), view.spec.get("facet")] for view in views(spec)]),
        *_words([p.get("select") for ps in params for p in ps or []]),
    }
    names: dict[str | None, set[str]] = {name: set(shared) for name in tables}
    for view in views(spec):
        read = [view.transforms, view.encoding, view.spec.get("mark"), view.spec.get("facet")]
        found = {*_reads(read), *_words(view.transforms)}
        names.setdefault(view.data, set()).update(found, (re.split(r"[.[]", name)[0] for name in found))
        for lookup in (step["from"] for step in view.transforms if "data" in step.get("from", {})):
            other = lookup["data"].get("name")
            names.setdefault(other, set()).update(
                _words(lookup), found if "fields" in lookup else tables.get(other, ())
            )
    return {name: fields & names[name] for name, fields in tables.items()}


def _words(node: Any) -> Iterator[str]:
    """Every string that is not the name of an output."""
    if isinstance(node, str):
        yield node.replace("\\", "")
    elif isinstance(node, list | dict):
        for item in node if isinstance(node, list) else (value for key, value in node.items() if key != "as"):
            yield from _words(item)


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
