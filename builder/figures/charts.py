"""One Altair chart as Vega-Lite, as the Vega that the browser runs, and as SVG."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import altair as alt
from altair.utils.schemapi import SchemaValidationError

from builder import color
from builder.figures.chart_theme import CONFIG
from builder.figures.controls import Control
from builder.figures.encodings import Spec, adapt
from builder.figures.fields import missing_fields
from builder.figures.origin import Origin
from builder.figures.panels import Chart
from builder.figures.raster import Raster
from builder.figures.tables import Row, State, Table
from builder.figures.values import plain
from builder.prose.hints import suggest
from builder.relay import relay

_ROW_BY_ROW = {"formula", "filter"}
_ONE_ELEMENT_A_ROW = {"symbol", "rect", "rule", "text", "image"}


class CompiledChart:
    """A chart whose tables are named by `names`, which gains a name for any table that it lacks.

    If it is `scripted`, its tables may come to hold values that were not baked.
    """

    def __init__(
        self,
        chart: Chart,
        controls: Sequence[Control],
        names: dict[Table, str],
        origin: Origin,
        scripted: bool = False,
    ) -> None:
        self._origin = origin
        self._controls = controls
        self._spec = self._from_altair(chart)
        self.tables: dict[str, Table] = {}
        for data in _named_data(self._spec):
            if table := Table.by_handle.get(data["name"]):
                data["name"] = table.name_among(names)
                self.tables[data["name"]] = table
        fields = {name: set(table.columns) for name, table in self.tables.items()}
        for name, rows in self._spec.get("datasets", {}).items():
            fields[name] = {field for row in rows for field in row}
        for field, known in missing_fields(self._spec, fields):
            remedy = suggest(field, sorted(known), "fields")
            raise origin.error(f"The chart uses the field {field!r}, which its table lacks. {remedy}")
        adapt(self._spec, self._labels, origin, steady_colors=not scripted)
        # The page sets a title, where it can wrap and follow the theme.
        titles = [view.pop("title") for view in _views(self._spec) if "title" in view]
        self.title = _title_text(titles[0]) if titles else ""
        self._spec["config"] = _merged(CONFIG, self._spec.get("config", {}))
        self._spec["autosize"] = {"type": "none"}
        opening = {control.name: control.opening for control in controls}
        self.vega = self._convert("vegalite_to_vega", self.vega_lite(opening, 300, 200, {}))
        if len(self.vega.get("legends", [])) > 1:
            # Side by side they would run off a phone. Vega-Lite has no word for this.
            self.vega["config"]["legend"]["layout"] = {"top": {"direction": "vertical", "margin": 6}}
        for legend in self.vega.get("legends", []):
            symbol = legend.get("encode", {}).get("symbols", {}).get("update", {})
            if symbol.get("fill") == {"value": "black"}:
                symbol["fill"] = {"value": color.GREY}  # Black is lost in the dark theme.
        for axis in self.vega.get("axes", []):
            if "values" in axis:
                # Or Vega would thin out the ticks that the author listed.
                axis.pop("tickCount", None)

    def _labels(self, data: str | None, field: str) -> list[Any] | None:
        if data in self.tables:
            column = self.tables[data].columns.get(field)
            values = column.labels if column else None
        else:
            values = [row.get(field) for row in self._spec.get("datasets", {}).get(data, [])]
        return [value for value in values or [] if isinstance(value, str | bool)] or None

    def _from_altair(self, chart: Chart) -> Spec:
        if isinstance(chart.data, Table | list):
            raise self._origin.error("Start the chart from a Table, as in `Table(x=[1, 2]).chart()`.")
        if isinstance(chart, alt.Chart) and chart.mark is alt.Undefined:
            raise self._origin.error("This chart has no mark. Add `.mark_line()`, `.mark_bar()` or the like.")
        try:
            with alt.theme.enable("none"):
                spec: Spec = plain(chart.to_dict())
        except SchemaValidationError as problem:
            raise self._origin.error(f"Altair refuses this chart: {problem}") from None
        except ValueError as problem:
            hint = 'Give each field its type, as in x="time:Q" for numbers or color="kind:N" for names.'
            raise self._origin.error(f"{str(problem).splitlines()[0]} {hint}") from None
        for number, view in enumerate(_views(spec)):
            rows = view.get("data", {}).get("values")
            if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
                # Named, so that inline rows are checked like any others.
                spec.setdefault("datasets", {})[f"inline-{number}"] = view["data"].pop("values")
                view["data"]["name"] = f"inline-{number}"
            # The layout sizes a panel.
            view.pop("width", None)
            view.pop("height", None)
            if "url" in view.get("data", {}):
                raise self._origin.error(
                    "A chart cannot load a file. Read the data in figures.py, into a Table."
                )
        return spec

    def _convert(self, conversion: str, spec: Spec) -> Any:
        try:
            return relay("vl_convert", conversion, spec)
        except ValueError as problem:
            reason = " ".join(line for line in str(problem).splitlines()[1:] if not line.startswith(" "))
            raise self._origin.error(f"Vega cannot draw this chart. Correct it: {reason}") from None

    def margin(self) -> dict[str, int]:
        """Room for the axes and legends that the chart has."""
        sides = {axis["orient"] for axis in self.vega.get("axes", []) if axis.get("labels", True)}
        margin = {"left": 6, "right": 6, "top": 6, "bottom": 6}
        if sides:
            margin = dict.fromkeys(margin, 12) | {s: 50 if s in ("left", "right") else 42 for s in sides}
        for legend in self.vega.get("legends", []):
            side = legend.get("orient", "top")
            if side in margin:
                margin[side] += 120 if side in ("left", "right") else 40
        return margin

    def drop_legends(self) -> None:
        """Draw no legend in the page. The spec that stands on its own keeps it, and grows to hold it."""
        del self.vega["legends"]
        self._spec["autosize"] = {"type": "pad"}

    def _encodings(self, channel: str) -> list[Spec]:
        return [view.get("encoding", {}).get(channel, {}) for view in _views(self._spec)]

    def fields(self, channel: str) -> set[str]:
        """The fields that a channel encodes."""
        return {encoding["field"] for encoding in self._encodings(channel) if "field" in encoding}

    def styles_labels(self, channel: str) -> bool:
        """Whether the author has said how this axis avoids collisions."""
        axes = [encoding.get("axis") or {} for encoding in self._encodings(channel)]
        return any(
            axis.keys() & {"labelAngle", "labelOverlap", "labelExpr", "labelFontSize"} for axis in axes
        )

    def _rows(self, state: State) -> dict[str, list[Row]]:
        return {name: table.rows(state) for name, table in self.tables.items()}

    def _values(self, state: State) -> dict[str, Any]:
        return {control.name: control.values[state[control.name]] for control in self._controls}

    def vega_lite(self, state: State, width: int, height: int, margin: Mapping[str, int]) -> Spec:
        """A spec that stands on its own, with a state's data."""
        params = [{"name": name, "value": value} for name, value in self._values(state).items()]
        return self._spec | {
            **_frame(width, height, margin),
            "params": params + self._spec.get("params", []),
            "datasets": self._spec.get("datasets", {}) | self._rows(state),
        }

    def svg(self, state: State, width: int, height: int, margin: Mapping[str, int]) -> str:
        """A state drawn in a box of this size."""
        rows, values = self._rows(state), self._values(state)
        spec = self.vega | _frame(width, height, margin)
        spec["data"] = [d | {"values": rows[d["name"]]} if d["name"] in rows else d for d in spec["data"]]
        spec["signals"] = [
            signal | {"value": values[signal["name"]]} if signal["name"] in values else signal
            for signal in spec.get("signals", [])
        ]
        svg: str = self._convert("vega_to_svg", spec)
        return svg

    def scales(self) -> set[str]:
        return {scale["name"] for scale in self.vega.get("scales", [])}

    def live(self, margin: Mapping[str, int], zoom: bool) -> Spec:
        """Vega for the browser, which supplies the rows and the size."""
        spec: Spec = json.loads(json.dumps(self.vega)) | {"padding": margin}
        keyed = set()
        for data in spec["data"]:
            if data["name"] in self.tables:
                del data["values"]
            from_table = data["name"] in self.tables or data.get("source") in keyed
            if from_table and all(step["type"] in _ROW_BY_ROW for step in data.get("transform", [])):
                keyed.add(data["name"])
        rasters = any(isinstance(c, Raster) for table in self.tables.values() for c in table.columns.values())
        for mark in _marks(spec):
            if mark.get("from", {}).get("data") in keyed and mark["type"] in _ONE_ELEMENT_A_ROW:
                # Keyed marks keep their SVG elements when the rows are replaced.
                mark.setdefault("key", "$row")
            update = mark.get("encode", {}).get("update", {})
            if "tooltip" in update:
                # Worked out for the one mark under the pointer, and not for all marks at every change.
                mark["encode"]["tip"] = {"tooltip": update.pop("tooltip")}
            if rasters and mark["type"] == "image" and "signal" in update.get("url", {}):
                # Given a `url`, Vega draws nothing until it has loaded the picture, which flickers.
                picture = f"{{src: {update.pop('url')['signal']}, complete: true, width: 1, height: 1}}"
                update["image"] = {"signal": picture}
        for scale in spec.get("scales", []):
            if zoom and scale["name"] in ("x", "y"):
                scale["domainRaw"] = {"signal": f"${scale['name']}_window"}
                spec.setdefault("signals", []).append({"name": f"${scale['name']}_window", "value": None})
        return spec


def _title_text(title: str | list[str] | Spec) -> str:
    parts = [title.get("text"), title.get("subtitle")] if isinstance(title, dict) else [title]
    return ": ".join(p if isinstance(p, str) else " ".join(p) for p in parts if isinstance(p, str | list))


def _frame(width: int, height: int, margin: Mapping[str, int]) -> Spec:
    return {
        "width": width - margin.get("left", 0) - margin.get("right", 0),
        "height": height - margin.get("top", 0) - margin.get("bottom", 0),
        "padding": dict(margin),
    }


def _views(view: Spec) -> Iterator[Spec]:
    yield view
    for layer in view.get("layer", []):
        yield from _views(layer)


def _named_data(spec: Spec) -> Iterator[Spec]:
    for view in _views(spec):
        lookups = [step["from"] for step in view.get("transform", []) if "from" in step]
        yield from (user["data"] for user in [view, *lookups] if "name" in user.get("data", {}))


def _marks(group: Spec) -> Iterator[Spec]:
    for mark in group.get("marks", []):
        yield mark
        yield from _marks(mark)


def _merged(base: Spec, overrides: Spec) -> Spec:
    both = {key for key in overrides if isinstance(base.get(key), dict) and isinstance(overrides[key], dict)}
    return base | overrides | {key: _merged(base[key], overrides[key]) for key in sorted(both)}
