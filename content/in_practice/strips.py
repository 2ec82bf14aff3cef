"""A chart of one number's spread over the splits, for several named things."""

from collections.abc import Sequence

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Chart, Column, Key, Slider, Table, claim, color


def keys(paint: str) -> list[Key]:
    return [Key("this split", color.INK, "diamond"), Key("other splits", paint, "dot")]


def strips(
    kind: str,
    names: Sequence[str],
    values: Floats,
    split: Slider,
    title: str,
    domain: tuple[int, int],
    paint: str,
) -> Chart:
    """A row of dots for each name, from `values` (name, split), with a diamond on the current split."""
    claim(f"every dot fits the axis of {title}", (domain[0] <= values) & (values <= domain[1]))
    label = Column(names, "row")
    cloud = Table(
        name=label,
        number=Column(split.values, "dot"),
        value=Column(values, "row", "dot", precision=0.1),
        # Steps of the golden ratio scatter the dots evenly over the row's height.
        scatter=Column(np.arange(len(split)) * 0.618 % 1 - 0.5, "dot", precision=0.01),
    )
    current = Table(
        name=label, number=Column(split.values, split), value=Column(values, "row", split, precision=0.1)
    )
    place = (
        alt.X("value:Q", title=title).scale(domain=list(domain), nice=False),
        alt.Y("name:N", title=kind)
        .scale(type="point", domain=list(names), padding=0.5)
        .axis(grid=True, title=None),
    )
    tooltip = [alt.Tooltip("number:Q", title="split"), alt.Tooltip("value:Q", title=title)]
    dots = cloud.chart().mark_circle(
        color=paint, size=28, opacity=0.5, yOffset=alt.expr("datum.scatter * 22")
    )
    diamonds = current.chart().mark_point(
        shape="diamond", filled=True, color=color.INK, stroke=color.PAPER, strokeWidth=1, size=170, opacity=1
    )
    return alt.layer(*(layer.encode(*place, tooltip=tooltip) for layer in (dots, diamonds)))
