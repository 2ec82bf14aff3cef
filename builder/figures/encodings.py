"""What a chart's encodings need from its data: the right kind of value, local dates and steady colours."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from builder.figures.chart_theme import SERIES
from builder.figures.origin import Origin

Spec = dict[str, Any]
Labels = Callable[[str | None, str], list[Any] | None]
"""Given the names of a data set and a field, the text that it takes in any state. None for numbers."""

_DATE = re.compile(r"\d{4}(-\d\d){0,2}([T ]\d\d:.*)?")
_COUNTING = ("count", "distinct", "valid", "missing")
_COLORS = ("color", "fill", "stroke")
_ALSO_IN_LEGENDS = ("shape", "strokeDash", "size", "opacity")
_MOST_COLORS = 20


def adapt(spec: Spec, labels: Labels, origin: Origin, *, steady_colors: bool) -> None:
    """Refuse encodings that would draw nothing, and complete those that would draw the wrong thing."""
    colors: list[tuple[Spec, list[Any] | None]] = []
    others: list[Spec] = []
    for view, channel, definition, data, made in _channels(spec, None, {}, set()):
        field, kind = definition["field"], definition.get("type")
        if channel in ("row", "column", "facet"):
            raise origin.error(f"A Panel holds one chart, so it cannot use `{channel}`. Give each a Panel.")
        if re.search(r"(?<!\\)[.\[]", field):
            raise origin.error(f"Vega reads {field!r} as a path. Name the column without dots or brackets.")
        values = None if field in made else labels(data, field.replace("\\", ""))
        texts = [value for value in values or [] if isinstance(value, str)]
        if texts and kind == "quantitative" and definition.get("aggregate") not in _COUNTING:
            raise origin.error(
                f"The chart takes {field!r} for numbers, but it holds text, such as {texts[0]!r}. "
                f'Convert it with float(), or write "{field}:N".'
            )
        if texts and kind == "temporal":
            for text in texts:
                if not _DATE.fullmatch(text):
                    raise origin.error(
                        f"The chart takes {field!r} for dates, but it holds {text!r}. "
                        'Give it date objects, or text such as "2024-03-31".'
                    )
            _read_as_local_time(view, field)
        if channel in _COLORS and kind in ("nominal", "ordinal") and definition.get("legend", {}) is not None:
            colors.append((definition, values))
        if channel in _ALSO_IN_LEGENDS and kind in ("nominal", "ordinal"):
            others.append(definition)
    if steady_colors and (domain := _steady_colors(colors, '"filter":' in json.dumps(spec), origin)):
        for other in others:
            # Vega-Lite joins the legends of a field only if their domains are the same.
            if other["field"] == colors[0][0]["field"] and other.get("scale", {}) is not None:
                other.setdefault("scale", {}).setdefault("domain", domain)


def _channels(
    view: Spec, data: str | None, inherited: Spec, made: set[str]
) -> Iterator[tuple[Spec, str, Spec, str | None, set[str]]]:
    """Each field that a mark encodes, with the name of its data and the fields that transforms make."""
    data = view["data"].get("name") if "data" in view else data
    made = made | {step["as"] for step in view.get("transform", []) if isinstance(step.get("as"), str)}
    encoding = inherited | view.get("encoding", {})
    for layer in view.get("layer", []):
        yield from _channels(layer, data, encoding, made)
    for channel, entry in encoding.items() if "mark" in view else ():
        for definition in entry if isinstance(entry, list) else [entry]:
            if isinstance(definition, dict) and isinstance(definition.get("field"), str):
                yield view, channel, definition, data, made


def _read_as_local_time(view: Spec, field: str) -> None:
    """JavaScript reads a bare date as UTC, so west of Greenwich the axis would show the day before."""
    cell = f"datum[{json.dumps(field)}]"
    step = {
        "calculate": f"toDate(isString({cell}) && length({cell}) <= 10 ? {cell} + 'T00:00' : {cell})",
        "as": field,
    }
    if step not in view.setdefault("transform", []):
        view["transform"].append(step)


def _steady_colors(colors: list[tuple[Spec, list[Any] | None]], filtered: bool, origin: Origin) -> list[Any]:
    """List and return the categories of every state, so that each keeps one colour, and one of its own."""
    if len({definition["field"] for definition, _ in colors}) != 1 or any(v is None for _, v in colors):
        return []
    found = sorted({value for _, values in colors for value in values or []}, key=str)
    for definition, _ in colors:
        scale, order = definition.get("scale", {}), definition.get("sort", [])
        if scale is None or "domain" in scale or "timeUnit" in definition or not isinstance(order, list):
            return []
    if filtered and len(found) > len(SERIES):
        return []  # Most of them may never be drawn.
    if len(found) > _MOST_COLORS:
        raise origin.error(
            f"A key cannot tell {len(found):,} colours apart; the limit is {_MOST_COLORS}. "
            "Use the `detail` channel for this field, or add `.legend(None)`."
        )
    domain = list(dict.fromkeys([*colors[0][0].get("sort", []), *found]))
    for definition, _ in colors:
        scale = definition.setdefault("scale", {})
        scale["domain"] = domain
        if len(found) > len(SERIES) and definition["type"] == "nominal" and "range" not in scale:
            scale.setdefault("scheme", "tableau10" if len(found) <= 10 else "tableau20")
    return domain
