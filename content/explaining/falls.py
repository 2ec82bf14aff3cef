"""A waterfall: bars that each start where the one above ended."""

import altair as alt

from builder import Chart, Table, color, x_axis
from content._shared import style


def signed(value: float) -> str:
    return f"{round(value):+d}".replace("-", "−") if round(value) else "0"


def steps(labels: list[str], base: float, pushes: list[float], last: str) -> dict[str, list[object]]:
    """The rows of a waterfall: the base value, each push, and their total."""
    ends = [base]
    for push in pushes:
        ends.append(ends[-1] + push)
    return {
        "feature": ["Average hour", *labels, last],
        "start": [0, *ends[:-1], 0],
        "rides": [*ends, ends[-1]],
        "amount": [f"{base:.0f}", *map(signed, pushes), f"{ends[-1]:.0f}".replace("-", "−")],
        "kind": ["total", *("adds" if push >= 0 else "takes away" for push in pushes), "total"],
    }


def chart(rows: Table, domain: list[int]) -> Chart:
    x = x_axis("rides", "rides an hour", domain, tickCount=4)
    y = alt.Y("feature:N", sort=None, title="feature").axis(title=None, ticks=False, domain=False)
    tips = ["feature:N", "amount:N"]

    def bars(kind: str, paint: str, opacity: float) -> Chart:
        layer = rows.draw(
            "bar", x, y, x2="start", label=kind, color=paint, opacity=opacity, size=16, tooltip=tips
        )
        return layer.transform_filter(alt.datum.kind == kind)

    past_the_bar = alt.expr("5 + scale('x', max(datum.start, datum.rides)) - scale('x', datum.rides)")
    return alt.layer(
        # The first layer sets the order of the rows, so it must have them all.
        rows.draw("tick", x, y, color=color.INK, thickness=1.5, size=22, tooltip=None),
        bars("adds", style.NEW_TREE, 1),
        bars("takes away", color.GREY, 0.7),
        bars("total", style.MODEL, 1),
        rows.draw("text", x, y, text="amount", align="left", dx=past_the_bar, color=color.INK, tooltip=None),
    )
