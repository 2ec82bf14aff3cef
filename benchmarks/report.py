"""One measurement, and the Markdown table that lists them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Row(NamedTuple):
    """A cost, such as seconds or bytes: less is better."""

    what: str
    value: float
    unit: str
    peer: str | None = None
    peer_value: float | None = None
    """The peer's cost for the same job in the same run, in the same unit."""
    goal_ratio: float | None = None
    """The least that the peer's cost divided by ours should be."""
    goal_limit: float | None = None
    """The most that our cost should be."""


def table(rows: Iterable[Row]) -> Iterator[str]:
    """The lines of a Markdown table, each as soon as its row is measured."""
    yield "| Measured | Stagewise | Peer | Ratio | Goal | Met |"
    yield "|---|--:|---|--:|---|---|"
    for row in rows:
        peer = ratio = ""
        goals: dict[str, bool] = {}
        if row.peer_value is not None:
            times = row.peer_value / row.value
            peer = f"{row.peer}: {_number(row.peer_value)} {row.unit}"
            ratio = f"{_number(times)}×"
            if row.goal_ratio is not None:
                goals[f"≥ {row.goal_ratio:g}×"] = times >= row.goal_ratio
        if row.goal_limit is not None:
            goals[f"≤ {_number(row.goal_limit)} {row.unit}"] = row.value <= row.goal_limit
        met = ("yes" if all(goals.values()) else "**no**") if goals else ""
        cells = [row.what, f"{_number(row.value)} {row.unit}", peer, ratio, ", ".join(goals), met]
        yield f"| {' | '.join(cells)} |"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
