"""How the credit for warmth is divided when a second column says the same."""

from types import SimpleNamespace

import altair as alt
import numpy as np

from builder import Challenge, Choice, Column, Figure, Panel, Readout, Slider, Table, claim, color, x_axis
from content._shared import bikes, style

from . import model
from .model import HUMIDITY, MONTH, TEMPERATURE, X, sample

twin = Choice(
    "twin", {"none": "None", "copy": "A copy", "feels": "“Feels like”"}, default="feels", label="Extra column"
)
share = Slider("share", {1.0: "all", 0.75: "three quarters", 0.5: "half"}, label="Columns for each tree")
# A constant column is never split on, and keeps the draws of columns alike in all three.
extras = [np.zeros(len(X)), X[:, TEMPERATURE], bikes.column["atemp"]]

values = np.empty((len(twin), len(share), len(sample), X.shape[1] + 1))
for i, j in np.ndindex(values.shape[:2]):
    table = np.c_[X, extras[i]]
    fitted = model.fit(table, features_per_tree=float(share.values[j]))
    values[i, j] = fitted.contributions(table[sample])[:, :-1]

size = Column(
    abs(values[..., [TEMPERATURE, -1, MONTH, HUMIDITY]]).mean(axis=2), twin, share, "row", precision=0.1
)
together = abs(values[..., TEMPERATURE] + values[..., -1]).mean(axis=2)
bars = Table(
    feature=["Temperature", "Extra column", "Month", "Humidity"], size=size, pair=[True, True, False, False]
)
x = x_axis("size", "mean size of the SHAP value", [0, 45])
y = alt.Y("feature:N", sort=None).axis(title=None, ticks=False)
paint = alt.condition("datum.pair", alt.value(style.NEW_TREE), alt.value(color.GREY))
twins = Figure(
    Panel(
        bars.draw("bar", x, y, color=paint, size=22)
        + bars.draw(
            "text",
            x,
            y,
            text=alt.Text("size:Q", format=".1f"),
            align="left",
            dx=5,
            color=color.INK,
            tooltip=None,
        ),
        "The importance of four features. An extra column that repeats the temperature takes part "
        "of its credit.",
        title="Credit for warmth, beside two other features",
        height=210,
        margin={"left": 92},
    ),
    controls=[twin, share],
    readouts=[
        Readout(
            "together",
            Column(together, twin, share),
            precision=0.1,
            label="The two as one feature",
            color=style.NEW_TREE,
        )
    ],
    caption="Nine models of the same rides. The readout adds the two columns’ SHAP values in each row before "
    "taking the mean size.",
)

own, other = size.at(row=0), size.at(row=1)
pair = SimpleNamespace(
    correlation=np.corrcoef(extras[1], extras[2])[0, 1],
    alone=own.opening(twin="none"),
    own=own.opening(),
    other=other.opening(),
    together=together[2, 0],
    copy_own=own.opening(twin="copy", share=0.5),
    copy_other=other.opening(twin="copy", share=0.5),
)
claim("feeling takes about a quarter of the thermometer's credit", 0.7 < pair.own / pair.alone < 0.8)
claim("together they have about what it had alone", abs(together[2] / together[0] - 1) < 0.2)
claim("a copy that always loses the tie gets nothing", other.opening(twin="copy") == 0)
claim("with half the columns the copy gets about half", 0.8 < pair.copy_other / pair.copy_own < 1.25)

for_nothing = Challenge(
    twins,
    "**Credit for nothing.** In {{ twins }}, give an exact copy of the temperature a mean size above 5.",
    Column(twin.array == "copy", twin) & (other > 5),
    answer="Let each tree see [only some columns]({{ twins.at(twin='copy', share=0.5) }}). A tree "
    "that is denied the "
    "original uses the copy. The copy’s importance came from a setting, and says nothing new about bikes.",
)
