"""Correlated features, where the naive assumption fails."""

import altair as alt
import numpy as np

from builder import Challenge, Choice, Column, Figure, Key, Panel, Readout, Slider, Table, claim
from content._shared import charts, plane, style

from . import gaussian

TRAINING, TESTING, SPREAD = 120, 2000, 0.3

layout = Choice("layout", {"parallel": "Side by side", "crossed": "Crossed"}, label="Classes")
model = Choice("model", {"naive": "Naive", "full": "With correlation"})
correlation = Slider("correlation", np.arange(20) / 20, default=0.9)

labels = np.resize([0.0, 1.0], TRAINING + TESTING)
side = 2 * labels - 1
u, v = np.random.default_rng(0).standard_normal((2, len(labels)))
rho = correlation.array[:, None]
x1, x2 = np.broadcast_arrays(SPREAD * u, SPREAD * (rho * u + np.sqrt(1 - rho**2) * v))
X = np.array([np.stack([x1 + 0.2 * side, x2], axis=-1), np.stack([x1, x2 * side], axis=-1)])

# Axes: model, layout, correlation.
fits = [gaussian.fit(X[..., :TRAINING, :], labels[:TRAINING], naive=name == "naive") for name in model.values]
classes = gaussian.Classes(*map(np.array, zip(*fits, strict=True)))
error = 100 * np.mean((classes.score(X[..., TRAINING:, :]) > 0) != labels[TRAINING:], axis=-1)

(naive_parallel, naive_crossed), (full_parallel, full_crossed) = error
wrong = {
    f"{name}_{kind}": error[model.index(name), layout.index(kind), correlation.opening]
    for name in model.values
    for kind in layout.values
}
claim("without correlation the models agree", np.abs(error[0, :, 0] - error[1, :, 0]) < 2.5)
claim("correlation does not help the naive model", np.ptp(naive_parallel) < 5)
claim("it does help the other", wrong["full_parallel"] < wrong["naive_parallel"] / 2)
claim("on crossed classes the naive model guesses", np.abs(naive_crossed - 50) < 5)
claim("and the other does not", wrong["full_crossed"] < 20)

errors = Table(
    correlation=Column(correlation.values, "place"),
    model=Column(model.values, "kind"),
    error=Column(error.transpose(1, 0, 2), layout, "kind", "place", precision=0.1),
)
curves = errors.chart().encode(
    alt.X("correlation:Q").scale(domain=[0, 1]).axis(format="~g"),
    alt.Y("error:Q", title="test error (%)").scale(domain=[0, 60]),
)
dashes = charts.dashes("model", solid="naive", dotted="full")

tilted = Figure(
    gaussian.map_panel(
        classes,
        [model, layout, correlation],
        plane.points_table(X[..., :TRAINING, :], labels[:TRAINING], layout, correlation),
        "Two tilted clouds of points. The naive model's density rings stay upright and do not follow the "
        "tilt.",
    ),
    Panel(
        curves.mark_line(color=style.TEST).encode(dashes)
        + curves.mark_circle(color=style.TEST, size=130, opacity=1).transform_filter(
            "datum.correlation == correlation && datum.model == model"
        ),
        "As correlation rises, the naive model's test error stays level while the other model's falls.",
        title="What the assumption costs",
        key=[Key("naive", style.TEST), Key("with correlation", style.TEST, "dotted")],
        height=380,
        aspect=1.6,
        drag={correlation: "x"},
    ),
    controls=[layout, model, correlation],
    columns=[3, 4],
    readouts=[
        Readout(
            "error",
            Column(error, model, layout, correlation, precision=0.1),
            label="Test error",
            unit="%",
            color=style.TEST,
        )
    ],
    caption="Correlation is how closely $x_2$ follows $x_1$ within a class. One sample of {{ TRAINING }} "
    "training points, tested on {{ TESTING | commas }} more.",
)
untangle = Challenge(
    tilted,
    "Get the test error under 20% on classes that share one centre.",
    Column((error.round(1) < 20) & (layout.array == "crossed")[:, None], model, layout, correlation),
    answer="Choose *Crossed*, the model *with correlation*, and a high correlation. The classes differ only "
    "in their tilt, which is the one thing that the naive model cannot see.",
)
