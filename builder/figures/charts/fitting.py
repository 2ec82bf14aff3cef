"""Room for a chart's legends and labels. The browser keeps a panel's margins at every width and state."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import radians, sin

from builder.figures.api.panels import Key
from builder.figures.charts import svg
from builder.figures.charts.compiled import CompiledChart
from builder.figures.data.columns import State

# In pixels, at the theme's font size.
_WIDE_LETTER, _MEAN_LETTER, _LINE, _LONGEST_SLANTED = 7, 6, 18, 120


def legend_as_key(chart: CompiledChart, state: State) -> list[Key]:
    """Move a legend of fixed colours out of the chart and into the panel's key, which can wrap."""
    legends = chart.vega.get("legends", [])
    if len(legends) != 1 or legends[0].keys() & {"size", "shape", "strokeDash", "strokeWidth", "opacity"}:
        return []
    if any(signal["name"].endswith("_legend") for signal in chart.vega.get("signals", [])):
        return []  # A selection is bound to it.
    name = legends[0].get("fill") or legends[0].get("stroke")
    scale: dict[str, object] = next((scale for scale in chart.vega["scales"] if scale["name"] == name), {})
    if scale.get("type") != "ordinal" or not isinstance(scale["domain"], list):
        return []
    legends[0]["symbolLimit"] = legends[0]["labelLimit"] = 0
    entries = svg.legend_entries(chart.svg(state, 300, 200, {}))
    chart.drop_legends()
    lines = all(mark["type"] in ("group", "line", "rule") for mark in chart.vega["marks"])
    return [
        Key(label, color, "line" if lines and "stroke" in legends[0] else "dot") for label, color in entries
    ]


def left_margin(drawings: list[str]) -> int:
    """Room for the title and the longest label of a y axis."""
    return _LINE + _WIDE_LETTER * max(map(svg.longest_left_label, drawings))


def extreme_states(chart: CompiledChart, state: State) -> Iterator[State]:
    """Where the y axis follows the data, the other states in which it reaches furthest."""
    follows = any(s["name"] == "y" and isinstance(s["domain"], dict) for s in chart.vega.get("scales", []))
    for table in chart.tables.values() if follows else ():
        for field in sorted(chart.fields("y") & table.columns.keys()):
            for position in table[field].extremes():
                moved = {**state, **{axis: index for axis, index in position.items() if axis in state}}
                if moved != state:
                    yield moved


def slant_labels(chart: CompiledChart, narrow: str, margin: Mapping[str, int]) -> dict[str, int]:
    """Turn the names along the x axis if they collide in this drawing. Gives the margins that it takes."""
    labels = svg.bottom_labels(narrow)
    named = any(s["name"] == "x" and s["type"] in ("band", "point") for s in chart.vega.get("scales", []))
    collide = any(abs(b - a) < _MEAN_LETTER * len(s + t) / 2 for (a, s), (b, t) in pairwise(labels))
    if not named or not collide or chart.styles_labels("x"):
        return {}
    upright = abs(labels[1][0] - labels[0][0]) < _LINE
    length = min(_LONGEST_SLANTED, _WIDE_LETTER * max(len(text) for _, text in labels))
    angle = 90 if upright else 45
    for axis in chart.vega["axes"]:
        if axis["scale"] == "x" and axis.get("labels", True):
            axis |= {"labelAngle": -angle, "labelAlign": "right", "labelBaseline": "middle"}
            axis |= {"labelLimit": _LONGEST_SLANTED, "labelOverlap": upright, "labelSeparation": 0}
    reach = round(length * sin(radians(angle)))
    left = margin["left"] if upright else max(margin["left"], reach - round(labels[0][0]) + 6)
    return {"bottom": margin["bottom"] + reach - 6, "left": left}
