"""Facets, repeats and concatenations. Vega lays these out, so they are fitted to a width by trial."""

from copy import deepcopy

from builder.figures.charts.views import Spec, views

_OPERATORS = {"facet", "repeat", "concat", "hconcat", "vconcat"}
_SIDE, _STEP = 240, 20


def is_compound(spec: Spec) -> bool:
    return any(
        _OPERATORS & view.spec.keys() or {"row", "column", "facet"} & view.encoding.keys()
        for view in views(spec)
    )


def resized(spec: Spec, scale: float, columns: int | None) -> Spec:
    """With each part's width scaled and, if `columns` is given, with what stood side by side wrapped."""
    spec = deepcopy(spec)
    taller = max(scale, 0.7)
    for node in (view.spec for view in views(spec)):
        if isinstance(node.get("width"), dict) and "step" in node["width"]:
            node["width"]["step"] *= scale
        for side, factor in (("width", scale), ("height", taller)):
            if isinstance(node.get(side), int | float):
                node[side] = round(node[side] * factor)
            elif node.get(side) == "container":
                del node[side]
        if columns:
            _wrap(node, columns)
    sizes = {"continuousWidth": round(_SIDE * scale), "continuousHeight": round(0.8 * _SIDE * taller)}
    spec["config"]["view"] |= sizes | {"discreteWidth": {"step": max(_STEP * scale, 3)}}
    return spec


def _wrap(node: Spec, columns: int) -> None:
    encoding = node.get("encoding", {})
    if "hconcat" in node:
        node["vconcat"] = node.pop("hconcat")
    if "column" in encoding and "row" not in encoding:
        encoding["facet"] = encoding.pop("column")
    if "facet" in encoding:
        encoding["facet"]["columns"] = columns
    if [*node.get("facet", ())] == ["column"]:
        node["facet"] = node["facet"]["column"]
    if "concat" in node or isinstance(node.get("repeat"), list) or "field" in node.get("facet", ()):
        node["columns"] = 1 if "concat" in node else columns
