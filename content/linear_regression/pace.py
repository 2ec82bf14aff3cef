"""How the step size decides whether descent crawls, arrives or diverges."""

import altair as alt
import numpy as np

from builder import Challenge, Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import style

from . import model
from .playground import least, limit, sample, start

SHOWN, PATIENCE = 60, 1000

size = Slider("size", np.arange(2, 29) / 100, default=0.05, label="Step size")

errors = model.error(sample, model.descend(sample, start, size.array, PATIENCE))
arrived = model.has_arrived(errors, least)
needed = np.where(arrived.any(axis=1), arrived.argmax(axis=1), np.nan)
quickest = size.values[np.nanargmin(needed)]
steps_needed = {value: int(n) for value, n in zip(size.values, needed, strict=True) if np.isfinite(n)}
fewest, crawl = steps_needed[quickest], steps_needed[0.02]
too_large = size.values[np.argmax(size.array > limit) + 1]
claim("descent arrives exactly when the step size is under the limit", arrived[:, -1] == (size.array < limit))
claim(
    "over the limit the error ends higher than it began",
    (errors[:, -1] > errors[:, 0]) == (size.array > limit),
)
claim("the quickest step size is a little under the limit", 0.75 * limit < quickest < limit)
claim("halving a small step size doubles the steps", 1.9 < steps_needed[0.02] / steps_needed[0.04] < 2.1)

run = Table(step=range(SHOWN + 1), error=Column(errors[:, : SHOWN + 1], size, "row", precision=0.001))
cost = Table(size=size.values, steps=needed, where=np.isfinite(needed))
edge = Table(size=limit, end=0.29)

log_error = alt.Y("error:Q", title="error").scale(type="log", domain=[0.1, 1000])
log_error = log_error.axis(values=[0.1, 1, 10, 100, 1000], format="~g", title="error (log scale)")
across = alt.X("size:Q", title="step size").scale(domain=[0, 0.29], nice=False)
steps = cost.chart().encode(across, alt.Y("steps:Q", title="steps to arrive").scale(domain=[0, 200]))

pace = Figure(
    Panel(
        Table(error=least).chart().mark_rule(color=style.MODEL, strokeDash=style.DASHED).encode(log_error)
        + run.chart().mark_line(color=style.NEW_TREE, clip=True).encode(alt.X("step:Q"), log_error),
        "The error after each step. It falls to the least error, or grows if the step size is too large.",
        title="One run",
        margin={"left": 58},
        key=[Key("descent", style.NEW_TREE), Key("least error", style.MODEL, "dashed")],
    ),
    Panel(
        alt.layer(
            edge.chart().mark_rect(color=color.GREY, opacity=0.18, tooltip=None).encode(across, x2="end:Q"),
            steps.mark_line(color=color.INK, clip=True),
            Table(size=Column(size.values, size)).chart().mark_rule(color=style.NEW_TREE).encode(across),
            steps.mark_circle(color=style.NEW_TREE, size=110, opacity=1, clip=True).transform_filter(
                "datum.size == size"
            ),
        ),
        "The steps needed fall as the step size grows, then shoot up just before descent starts to diverge.",
        title="Every step size",
        key=[Key("steps to arrive", color.INK), Key("diverges", color.GREY, "area")],
        drag={size: "x"},
    ),
    controls=[size],
    readouts=[
        Readout(
            "steps",
            Column([str(steps_needed.get(value, "never")) for value in size.values], size),
            label="Steps to arrive",
        )
    ],
    caption="Descent on the opening points, from the opening start. It has arrived once its error is within "
    "{{ CLOSE }} of the least.",
)
hurry = Challenge(
    pace,
    "Find a step size that arrives in the fewest steps.",
    Column(needed == np.nanmin(needed), size),
    answer="A step size of {{ quickest }} takes {{ fewest }} steps. Smaller ones crawl along the valley, "
    "and larger ones waste their steps crossing it.",
)
