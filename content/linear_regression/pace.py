"""How the step size decides whether descent crawls, arrives or diverges."""

import numpy as np

from builder import Challenge, Column, Figure, Panel, Readout, Slider, Table, claim, color, x_axis, y_axis
from content._shared import style

from . import model
from .model import CLOSE, SAMPLE, START

SHOWN, PATIENCE = 60, 1000

size = Slider("size", np.arange(2, 29) / 100, default=0.05, label="Step size")

least, limit = model.error(SAMPLE, model.best_line(SAMPLE)), model.size_limit(SAMPLE)
errors = model.error(SAMPLE, model.descend(SAMPLE, START, size.array, PATIENCE))
# Judged on three decimals, which is what the playground's readouts show.
arrived = np.rint(1000 * errors) - np.rint(1000 * least) <= 1000 * CLOSE
needed = np.where(arrived.any(axis=1), arrived.argmax(axis=1), np.nan)
quickest = size.values[np.nanargmin(needed)]
steps_needed = {value: int(n) for value, n in zip(size.values, needed, strict=True) if np.isfinite(n)}
fewest, crawl = steps_needed[quickest], steps_needed[0.02]
too_large = size.values[np.argmax(size.array > limit) + 1]
claim("descent arrives exactly when the step size is under the limit", arrived[:, -1] == (size.array < limit))
claim("over the limit the error ends higher", (errors[:, -1] > errors[:, 0]) == (size.array > limit))
claim("the quickest step size is a little under the limit", 0.75 * limit < quickest < limit)
claim("halving a small step size doubles the steps", 1.9 < steps_needed[0.02] / steps_needed[0.04] < 2.1)

run = Table(step=range(SHOWN + 1), error=Column(errors[:, : SHOWN + 1], size, "row", precision=0.001))
cost = Table(size=size.values, steps=needed, where=np.isfinite(needed))
in_words = Column([str(steps_needed.get(value, "never")) for value in size.values], size)

ticks = [0.1, 1, 10, 100, 1000]
up = y_axis("error", "error (log scale)", [0.1, 1000], scale="log", values=ticks, format="~g")
floor = Table(error=least).draw("rule", up, label="least error", color=style.MODEL, strokeDash=style.DASHED)
x, y = x_axis("size", "step size", [0, 0.29]), y_axis("steps", "steps to arrive", [0, 200])
too_far = Table(size=limit, end=0.29)

pace = Figure(
    Panel(
        floor + run.draw("line", x_axis("step"), up, y="error", label="descent", color=style.NEW_TREE),
        "The error after each step. It falls to the least error, or grows if the step size is too large.",
        title="One run",
        margin={"left": 58},
    ),
    Panel(
        too_far.draw("rect", x, x2="end", label="diverges", color=color.GREY, opacity=0.18, tooltip=None)
        + cost.draw("line", x, y, label="steps to arrive", color=color.INK)
        + Table(size=Column(size.values, size)).draw("rule", x, color=style.NEW_TREE)
        + cost.draw("circle", x, y, color=style.NEW_TREE, size=110).transform_filter("datum.size == size"),
        "The steps needed fall as the step size grows, then shoot up just before descent starts to diverge.",
        title="Every step size",
        drag={size: "x"},
    ),
    controls=[size],
    readouts=[Readout("steps", in_words, label="Steps to arrive")],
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
