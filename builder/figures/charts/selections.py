"""A selection in one panel that another panel uses. The browser copies it across."""

import json
import re
from collections.abc import Mapping

from builder.figures.charts.views import Spec, mark_views, views


def selections(spec: Spec) -> dict[str, list[str]]:
    """The fields of each selection that a chart makes."""
    found = {}
    for param in (
        param for view in views(spec) for param in view.spec.get("params", []) if "select" in param
    ):
        select = param["select"] if isinstance(param["select"], dict) else {}
        channels = select.get("encodings", [] if "fields" in select else ["x", "y"])
        encoded = [
            part["field"] for view in mark_views(spec) for name, part in view.channels() if name in channels
        ]
        found[param["name"]] = [*dict.fromkeys([*select.get("fields", []), *encoded])]
    return found


def borrow(spec: Spec, others: Mapping[str, list[str]]) -> None:
    """Declare each of the other panels' selections that this chart names, as one that no event sets."""
    named = set(re.findall(r'"param": "([^"]+)"', json.dumps(spec | {"datasets": None}))) if others else set()
    for name in sorted(named & others.keys() - selections(spec).keys()):
        select = {"type": "point", "fields": others[name], "on": "borrowed", "clear": False}
        mark_views(spec)[0].spec.setdefault("params", []).append({"name": name, "select": select})
