"""A compiled chart, adapted to redraw quickly in the browser."""

import json
from collections.abc import Mapping

from builder.figures.charts.compiled import CompiledChart
from builder.figures.charts.views import Spec, vega_groups
from builder.figures.data.raster import Raster

_ROW_BY_ROW = {"formula", "filter"}
_ONE_ELEMENT_A_ROW = {"symbol", "rect", "rule", "text", "image"}


def live_spec(chart: CompiledChart, margin: Mapping[str, int], zoom: bool) -> Spec:
    """Vega for the browser, which supplies the rows and the size."""
    spec: Spec = json.loads(json.dumps(chart.vega)) | {"padding": margin}
    keyed = set()
    for data in spec["data"]:
        if data["name"] in chart.tables:
            data.pop("values", None)
        from_table = data["name"] in chart.tables or data.get("source") in keyed
        if from_table and all(step["type"] in _ROW_BY_ROW for step in data.get("transform", [])):
            keyed.add(data["name"])
    rasters = any(isinstance(c, Raster) for table in chart.tables.values() for c in table.columns.values())
    for mark in list(vega_groups(spec))[1:]:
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
