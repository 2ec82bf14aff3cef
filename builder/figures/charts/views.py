"""Walking a Vega-Lite spec, and the Vega that it compiles to."""

from collections.abc import Iterator
from typing import Any, NamedTuple

Spec = dict[str, Any]


class View(NamedTuple):
    """One node of a Vega-Lite spec, with what it inherits."""

    spec: Spec
    data: str | None
    """The name of the rows that it starts from."""
    transforms: list[Spec]
    """Every step between those rows and its marks."""
    encoding: Spec
    description: str

    @property
    def mark(self) -> Spec:
        mark = self.spec["mark"]
        return {"type": mark} if isinstance(mark, str) else dict(mark)

    @property
    def prefix(self) -> str:
        """Starts the names of the Vega marks that it compiles to."""
        return f"{self.spec['name']}_" if "name" in self.spec else ""

    @property
    def is_endless(self) -> bool:
        """Whether it is meant to run off the chart."""
        return self.is_backdrop or "endless" in self.mark.get("style", "")

    @property
    def is_backdrop(self) -> bool:
        """Whether the author marked it as scenery, which is no part of the chart's data."""
        return "backdrop" in self.mark.get("style", "")

    def channels(self) -> Iterator[tuple[str, Spec]]:
        """Each channel that encodes a field, and its definition."""
        for channel, entry in self.encoding.items():
            for definition in entry if isinstance(entry, list) else [entry]:
                for part in (definition, definition.get("condition")) if isinstance(definition, dict) else ():
                    if isinstance(part, dict) and isinstance(part.get("field"), str):
                        yield channel, part

    def made(self) -> set[str]:
        """The fields that its transforms name."""
        return {step["as"] for step in self.transforms if isinstance(step.get("as"), str)}


def views(spec: Spec, parent: View | None = None) -> Iterator[View]:
    """Every node, parents first."""
    _, data, transforms, encoding, description = parent or View({}, None, [], {}, "")
    if "data" in spec:
        data, transforms = (spec["data"] or {}).get("name"), []
    own = spec.get("encoding", {})
    yield (
        view := View(
            spec,
            data,
            [*transforms, *spec.get("transform", [])],
            encoding | own,
            spec.get("description", description),
        )
    )
    for child in children(spec):
        yield from views(child, view)


def children(spec: Spec) -> list[Spec]:
    listed = [child for key in ("layer", "concat", "hconcat", "vconcat") for child in spec.get(key, [])]
    return [spec["spec"]] if "spec" in spec else listed


def mark_views(spec: Spec) -> list[View]:
    return [view for view in views(spec) if "mark" in view.spec]


def plots(spec: Spec, parent: View | None = None) -> Iterator[list[View]]:
    """The mark views, in groups that share their axes."""
    here = list(views(spec, parent))
    if "layer" in spec or "mark" in spec:
        yield [view for view in here if "mark" in view.spec]
        return
    for child in children(spec):
        yield from plots(child, here[0])


def data_references(spec: Spec) -> Iterator[Spec]:
    """Each `data` of a view or of a lookup."""
    for view in views(spec):
        lookups = [step["from"] for step in view.spec.get("transform", []) if "from" in step]
        yield from (user["data"] for user in [view.spec, *lookups] if user.get("data"))


def vega_groups(group: Spec) -> Iterator[Spec]:
    """A Vega spec, and every mark in it."""
    yield group
    for mark in group.get("marks", []):
        yield from vega_groups(mark)
