"""What a reader can take away from a chart: its values under the names on screen, and its spec."""

from collections.abc import Sequence

from builder.figures.api.panels import Key
from builder.figures.charts.compiled import CompiledChart
from builder.figures.charts.keys import label_of
from builder.figures.charts.views import Spec, View, vega_groups

_NAMING = ("color", "fill", "stroke", "shape", "strokeDash", "detail", "text", "size", "opacity")
_DASHES = {"dashed": [5, 4], "dotted": [2, 2]}
_SYMBOLS = {"dot": "circle", "ring": "circle", "triangle": "triangle", "diamond": "diamond", "area": "square"}


def exported_series(chart: CompiledChart, key: Sequence[Key]) -> list[Spec]:
    """For each layer that shows data: its Vega mark, its name, and each of its fields' headings."""
    marks = {mark.get("name", ""): mark for mark in vega_groups(chart.vega)}
    axes = {
        axis["scale"]: axis["title"]
        for axis in chart.vega.get("axes", [])
        if isinstance(axis.get("title"), str)
    }
    series = []
    for view in chart.layers():
        mark = view.mark
        is_note = mark["type"] == "text" and mark.get("tooltip", True) is None
        is_frame = mark["type"] == "rect" and mark.get("filled") is False
        if view.is_backdrop or is_note or is_frame or mark["type"] == "image":
            continue
        by_color = [entry.label for entry in key if entry.color in (mark.get("color"), mark.get("stroke"))]
        label = label_of(view) or (by_color[0] if len(by_color) == 1 else "")
        dates = [
            definition["field"] for _, definition in view.channels() if definition.get("type") == "temporal"
        ]
        for drawn in (m for m in marks if m.startswith(view.prefix) and m.endswith("marks")):
            if headings := _headings(view, marks[drawn]["encode"]["update"], axes):
                series.append({"mark": drawn, "label": label, "headings": headings, "dates": dates})
    return series


def _headings(view: View, drawn: Spec, axes: dict[str, str]) -> dict[str, str]:
    headings: dict[str, str] = {}
    channels = dict.fromkeys(("x", "x2", "y", "y2", *_NAMING, "theta", "tooltip"), "")
    definitions = [
        (c, d) for c, entry in view.encoding.items() for d in (entry if isinstance(entry, list) else [entry])
    ]
    for channel, definition in sorted(
        (p for p in definitions if p[0] in channels), key=lambda p: list(channels).index(p[0])
    ):
        field = definition.get("field", "").replace("\\", "")
        if operation := definition.get("aggregate"):
            field = f"{operation}_{field}" if field and operation != "count" else "__count"
        elif definition.get("bin") not in (None, False, "binned") or "timeUnit" in definition:
            field = drawn.get(f"{channel}2", {}).get("field") or drawn.get(channel, {}).get("field")
        # A value that is drawn as it stands, with no scale, is a pixel or a shade and no datum.
        if not isinstance(field, str) or not field or definition.get("scale", {}) is None:
            continue
        title = definition.get("title") or axes.get(channel[0] if channel in ("x", "x2", "y", "y2") else "")
        heading = title if isinstance(title, str) else field.strip("_").replace("_", " ")
        heading += " (to)" * (channel in ("x2", "y2") and not definition.get("title") and bool(title))
        if field not in headings or (channel == "tooltip" and definition.get("title")):
            headings[field] = (
                f"{heading} ({field})"
                if heading in headings.values() and headings.get(field) != heading
                else heading
            )
    return headings


def standalone(spec: Spec, title: str, key: Sequence[Key]) -> Spec:
    """A Vega-Lite spec with the title and the key that the page draws around it."""
    spec = (
        spec
        | {"autosize": {"type": "pad"}}
        | ({"title": {"text": title, "anchor": "start"}} if title else {})
    )
    if not key or ("layer" not in spec and "mark" not in spec):
        return spec
    labels = [entry.label for entry in key]

    def channel(values: list[object]) -> Spec:
        return {
            "field": "key",
            "type": "nominal",
            "title": None,
            "scale": {"domain": labels, "range": values},
        }

    legend = {
        "data": {"values": [{"key": label} for label in labels]},
        "mark": {"type": "point", "size": 0, "opacity": 1, "strokeWidth": 1.5, "tooltip": None},
        "encoding": {
            "x": {"value": 0},
            "y": {"value": 0},
            "stroke": channel([entry.color for entry in key]) | {"legend": {"symbolSize": 150}},
            "shape": channel([_SYMBOLS.get(entry.shape, "stroke") for entry in key]),
            "strokeDash": channel([_DASHES.get(entry.shape, [1, 0]) for entry in key]),
        },
    }
    own = ("mark", "layer", "encoding", "data", "transform", "resolve", "name", "projection")
    chart = {name: spec[name] for name in own if name in spec}
    if "mark" in spec:  # A selection belongs to the view that has the marks.
        chart["params"] = [param for param in spec["params"] if "select" in param]
        spec["params"] = [param for param in spec["params"] if "select" not in param]
    apart = dict.fromkeys(("color", "stroke", "shape", "strokeDash"), "independent")
    return {name: spec[name] for name in spec if name not in own} | {
        "layer": [chart, legend],
        "resolve": {"scale": apart},
    }
