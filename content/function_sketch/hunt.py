"""One family's search: the best sine wave at each frequency."""

import numpy as np

from builder import Column, Figure, Panel, Readout, Slider, Table, claim, x_axis, y_axis
from content._shared import style

from .finder import along, ink, line
from .model import X, shaky

frequency = Slider("frequency", np.arange(4, 121) / 20, default=2.65, label="Frequency k")
wave = shaky(2.2 * np.sin(2 * X + 1) + 0.5, seed=6)
angles = np.outer(frequency.array, X)
parts = np.stack([np.sin(angles), np.cos(angles), np.ones_like(angles)], axis=-1)
waves = np.matvec(parts, np.linalg.pinv(parts) @ wave)
misses = np.sqrt(np.mean((waves - wave) ** 2, axis=-1))
valleys = 1 + np.flatnonzero((misses[1:-1] < misses[:-2]) & (misses[1:-1] < misses[2:]))
best_frequency = frequency.values[misses.argmin()]
stuck = valleys[np.abs(frequency.array[valleys] - frequency.default).argmin()]
stuck_frequency, stuck_miss, best_miss = frequency.values[stuck], misses[stuck], misses.min()
claim("the plateau has several dips", len(valleys) >= 4)
claim("only the deepest valley fits", np.sort(misses[valleys])[1] > 10 * best_miss)
claim("the way downhill ends in a dip", np.diff(misses[frequency.index(frequency.default) : stuck + 1]) < 0)
claim("that dip lies to the right", best_frequency < frequency.default < stuck_frequency)

landscape = Table(k=frequency.values, miss=misses).rounded(miss=0.001)
axes = x_axis("k", "frequency k", [0, 6]), y_axis("miss", "miss", [0, 1.8])
now = landscape.draw("circle", *axes, label="this frequency", size=110, color=style.NEW_TREE)

hunt = Figure(
    Panel(
        ink(Table(x=along, y=wave).rounded(0.01))
        + line(Table(x=along, y=Column(waves, frequency, "row", precision=0.01))),
        "A sketched wave and its best sine wave, which is nearly flat unless the frequency is right.",
        title="The best wave at this frequency",
        height=230,
    ),
    Panel(
        landscape.draw("line", *axes, color=style.TRAIN) + now.transform_filter("datum.k == frequency"),
        "The miss at each frequency: a rippled plateau with one deep, narrow valley.",
        title="Its miss, at every frequency",
        height=230,
        drag={frequency: "x"},
    ),
    controls=[frequency],
    readouts=[Readout("miss", Column(misses, frequency, precision=0.01), color=style.TRAIN)],
    caption="Choose $k$, and least squares supplies the other three numbers. "
    "Here the miss is in units of $y$.",
)
