"""Bakes the parts of a figure: for each, what the template shows and what the runtime needs."""

from bisect import bisect
from typing import Any, NamedTuple

from builder.color import in_light_theme
from builder.figures.api.figure import Figure
from builder.figures.api.panels import Key, Panel, Sheet
from builder.figures.charts import fitting, svg
from builder.figures.charts.compiled import CompiledChart
from builder.figures.charts.exports import exported_series, standalone
from builder.figures.charts.live import live_spec
from builder.figures.data.columns import State
from builder.figures.data.controls import Control, Slider, spell
from builder.figures.data.tables import Table
from builder.figures.data.values import to_json
from builder.figures.labels import label_html, label_text

Part = dict[str, Any]

# These mirror styles/figure.css, so that a static chart is drawn at the size it is shown.
_TEXT_WIDTH, _WIDE_WIDTH, _GAP, _PHONE_WIDTH = 680, 1120, 24, 340
_THUMBNAIL = 64


def panel_widths(figure: Figure) -> list[int]:
    """Each panel's width on a wide screen."""
    count = len(figure.columns)
    free = (_WIDE_WIDTH if figure.wide else _TEXT_WIDTH) - _GAP * (count - 1)
    widths, column = [], 0
    for panel in figure.panels:
        column = 0 if column + panel.span > count else column
        share = sum(figure.columns[column : column + panel.span]) / sum(figure.columns)
        widths.append(round(free * share) + _GAP * (panel.span - 1))
        column += panel.span
    return widths


class Drawn(NamedTuple):
    """A chart laid out for a panel."""

    full: str
    narrow: str | None
    width: int
    height: int
    margin: dict[str, int]
    legend: list[Key]
    specs: Part


def _draw_compound(panel: Panel, chart: CompiledChart, state: State, width: int) -> Drawn:
    if panel.drag or panel.pick or panel.editor or panel.zoom:
        raise panel.origin.error(
            "`drag`, `pick`, `editor` and `zoom` need a single chart, not several in one."
        )
    (full, drawing), (narrow, small) = (
        chart.fitted(state, room, wrap=room < 400) for room in (width, _PHONE_WIDTH - 12)
    )
    margin = dict.fromkeys(("left", "right", "top", "bottom"), 4)
    specs = {
        "spec": live_spec(full, margin, False),
        "narrow": live_spec(narrow, margin, False),
        "width": svg.size(drawing)[0],
    }
    return Drawn(drawing, small, width, 0, margin, [], specs)


def _draw_single(panel: Panel, chart: CompiledChart, state: State, width: int) -> Drawn:
    legend = fitting.legend_as_key(chart, state)
    if not panel.zoom:
        chart.note_marks_that_leave()
    margin = chart.margin(panel.margin)

    def size(available: int) -> tuple[int, int]:
        if panel.aspect is None:
            return available, panel.phone_height if available == _PHONE_WIDTH else panel.height
        fitted = min(available, round(panel.height * panel.aspect))
        return fitted, round(fitted / panel.aspect)

    full = size(width)
    drawing = chart.svg(state, *full, margin)
    others = [chart.svg(other, *full, margin) for other in fitting.extreme_states(chart, state)]
    needed = fitting.left_margin([drawing, *others])
    if needed > max(margin["left"], 18) and "left" not in panel.margin:
        margin["left"] = needed
        drawing = chart.svg(state, *full, margin)
    has_narrow = full[0] > _PHONE_WIDTH + 20 or panel.phone_height != panel.height
    narrow = chart.svg(state, *size(_PHONE_WIDTH), margin) if has_narrow else drawing
    if slanted := fitting.slant_labels(chart, narrow, margin):
        margin = chart.margin(margin | slanted | panel.margin)
        drawing, narrow = (chart.svg(state, *box, margin) for box in (full, size(_PHONE_WIDTH)))
    if full[1] <= margin["top"] + margin["bottom"]:
        raise panel.origin.error(f"The axes leave no room in {full[1]} pixels. Give the Panel more `height`.")
    specs = {"spec": live_spec(chart, margin, panel.zoom)}
    return Drawn(drawing, narrow if has_narrow else None, *full, margin, legend, specs)


def bake_panel(
    panel: Panel, chart: CompiledChart, state: State, width: int, prefix: str
) -> tuple[Part, Part]:
    key, title = [*chart.key, *panel.key], panel.title or chart.title
    drawn = (_draw_compound if chart.is_compound else _draw_single)(panel, chart, state, width)
    pointed = {*panel.drag.values(), *(("x", "y") if panel.editor or panel.zoom else ())}
    for scale in sorted(pointed - chart.scales()):
        raise panel.origin.error(f"The pointer needs one {scale!r} scale here. Share it between the layers.")
    drawings = [svg.inline(drawn.full, prefix, sized=chart.is_compound)]
    if drawn.narrow:
        # Shrunk to a phone, the full-size drawing would be illegible.
        switch = ("phone", "small", "medium", "large")[bisect((_PHONE_WIDTH + 21, 560, 800), drawn.width)]
        drawings = [
            svg.inline(drawn.full, prefix, f"full {switch}", sized=chart.is_compound),
            svg.inline(drawn.narrow, f"{prefix}-narrow", f"narrow {switch}", sized=chart.is_compound),
        ]
    editor = panel.editor
    shown = {
        "kind": "chart",
        "title": label_html(title, panel.origin),
        "compound": chart.is_compound,
        "inputs": sum("bind" in signal for signal in chart.vega.get("signals", [])),
        "selects": bool(chart.selections),
        "description": panel.description,
        "key": [
            entry._asdict() | {"label": label_html(entry.label, panel.origin)}
            for entry in [*key, *drawn.legend]
        ],
        "span": panel.span,
        "height": panel.height,
        "phone_height": panel.phone_height,
        "aspect": panel.aspect,
        "pointer": "edit"
        if editor or panel.zoom
        else "".join(sorted(pointed)) or ("pick" if panel.pick else ""),
        "editor": editor and {"mode": editor.mode, "brushes": list(editor.brushes.values())},
        "zoom": panel.zoom,
        "svg": "".join(drawings),
        "vega_lite": in_light_theme(
            to_json(
                standalone(
                    chart.vega_lite(state, drawn.width, drawn.height, drawn.margin),
                    label_text(title, panel.origin),
                    key,
                )
            )
        ),
    }
    live = {
        "kind": "chart",
        **drawn.specs,
        "selections": list(chart.selections),
        "tables": list(chart.tables),
        "drag": {control.name: scale for control, scale in panel.drag.items()},
        "zoom": panel.zoom,
        "series": [] if chart.is_compound else exported_series(chart, key),
    }
    return shown | {"drawing": drawn.full, "margin": drawn.margin}, live


def bake_sheet(sheet: Sheet, state: State, prefix: str, markdown: dict[str, str]) -> tuple[Part, Part]:
    """The headings are added to `markdown`, to be rendered with the prose."""
    markdown |= {f"{prefix}-{field}": heading for field, heading in sheet.headings.items()}
    columns = [
        {
            "field": field,
            "heading": f"{prefix}-{field}",
            "numeric": sheet.table[field].labels is None,
            "color": sheet.colors.get(field),
            "markup": field in sheet.markup,
        }
        for field in sheet.headings
    ]
    rows = [
        {
            "cells": [_cell(sheet.table, field, row[field]) for field in sheet.headings],
            "current": bool(sheet.highlight and row[sheet.highlight]),
        }
        for row in sheet.table.rows(state)
    ]
    live = {"kind": "sheet", "columns": columns, "highlight": sheet.highlight, "copy": sheet.copy}
    return live | {
        "title": label_html(sheet.title, sheet.origin),
        "span": sheet.span,
        "rows": rows,
        "pick": bool(sheet.pick),
    }, live


def _cell(table: Table, field: str, value: Any) -> str:
    text = table[field].text(value)
    return text if isinstance(value, str) else text.replace("-", "−")


def bake_control(control: Control, figure: Figure, prefix: str) -> tuple[Part, Part]:
    step = control.step if isinstance(control, Slider) else None
    live = {
        "name": control.name,
        "values": control.values,
        "spelled": control.spelled,
        "labels": [label_text(label, figure.origin) for label in control.labels],
        "opening": control.opening,
        "slider": isinstance(control, Slider),
        "taper": [round(control.along(at), 4) for at in range(len(control))]
        if isinstance(control, Slider) and control.taper
        else None,
    }
    stops = control.spelled if step else [str(position) for position in range(len(control))]
    shown: Part = {
        "name": control.name,
        "label": label_html(control.label, figure.origin),
        "slider": live["slider"],
        "play": control.play,
        "text": label_text(control.labels[control.opening], figure.origin),
    }
    if isinstance(control, Slider):
        shown |= {
            "range": {
                "min": stops[0],
                "max": stops[-1],
                "step": spell(step or 1),
                "value": stops[control.opening],
            },
            "along": round(control.along(control.opening), 4),
            "longest": max(map(len, control.labels)),
        }
    else:
        pictures = _thumbnails(control, figure, prefix)
        shown["options"] = [
            {
                "value": value,
                "label": label_html(label, figure.origin),
                "checked": position == control.opening,
                "picture": picture,
            }
            for position, (value, label, picture) in enumerate(
                zip(control.spelled, control.labels, pictures, strict=True)
            )
        ]
    return shown, live


def _thumbnails(control: Control, figure: Figure, prefix: str) -> list[str]:
    if control not in figure.thumbnails:
        return [""] * len(control)
    chart = CompiledChart(figure.thumbnails[control], figure.controls, {}, figure.origin)
    states = [figure.opening | {control.name: position} for position in range(len(control))]
    return [
        svg.thumbnail(chart.svg(state, _THUMBNAIL, _THUMBNAIL, {}), f"{prefix}.{control.name}-{position}")
        for position, state in enumerate(states)
    ]
