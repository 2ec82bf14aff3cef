"""Gaussian naive Bayes: the bell curves that make its map, and the correlation that it misses."""

import altair as alt
import numpy as np

from boosting import datasets
from builder import Challenge, Column, Control, Figure, Key, Panel, Readout, Table, claim, color, y_axis
from content._shared import boundary, charts, plane, style

from .model import Classes, correlation, fit, layout, model, share

LABEL = Column([0, 1], "label")


def _rings(classes: Classes, *controls: Control) -> alt.Chart:
    """Contours of each class's density, one and two standard deviations out."""
    angle = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circles = np.multiply.outer([1, 2], np.column_stack([np.cos(angle), np.sin(angle)]))
    stretch = np.linalg.cholesky(classes.covariance).mT[..., None, :, :]
    places = classes.mean[..., None, None, :] + circles @ stretch
    place = Column(places, *controls, "label", "ring", "turn", "axis", precision=0.001)
    ring, turn = Column([1, 2], "ring"), Column(range(16), "turn")
    table = Table(x1=place.at(axis=0), x2=place.at(axis=1), label=LABEL, ring=ring, turn=turn)
    rings = table.draw("line", interpolate="cardinal-closed", strokeWidth=1.5, style="backdrop", tooltip=None)
    return rings.encode(plane.x(), plane.y(), plane.class_color(), detail="ring:N", order="turn:Q")


def _map_panel(
    classes: Classes, controls: list[Control], points: Table, description: str, prior: Control | None = None
) -> Panel:
    """The probability map, densities, boundary and points. `classes` has an axis for each of `controls`."""
    axes = [prior, *controls] if prior else controls
    shares = prior.array.reshape(-1, *[1] * len(controls)) if prior else 0.5
    probability = (1 + np.tanh(classes.score(plane.pixels(), shares) / 2)) / 2
    chart = alt.layer(
        plane.map_layer(plane.raster(probability, *axes, opacity=0.3)),
        plane.points_layer(points, size=32, opacity=0.8),
        _rings(classes, *controls),
        boundary.layer(boundary.table(classes.score(boundary.NODES, shares), *axes)),
    )
    key = [*plane.KEYS, Key("fitted density", color.GREY, "ring")]
    return plane.panel(chart, description, key=key, title="The model’s map", height=380)


data = plane.data_choice(["blobs", "moons", "circles", "xor"], default="circles")

sample = datasets.classification(data.array, noise=0.1, n=120)
classes = fit(sample.X, sample.y[0])
correct = (classes.score(sample.X_test, share.array[:, None]) > 0) == sample.y_test
accuracy = dict(zip(data.values, correct[share.opening].mean(axis=-1), strict=True))
claim("blobs and circles are easy", min(accuracy["blobs"], accuracy["circles"]) > 0.9)
claim("XOR is a coin toss", abs(accuracy["xor"] - 0.5) < 0.1)

along = np.linspace(-1, 1, 26)
deviation = np.sqrt(np.diagonal(classes.covariance, axis1=-2, axis2=-1))[..., None]
distance = (along - classes.mean[..., None]) / deviation
density = np.exp(-(distance**2) / 2) / (deviation * np.sqrt(2 * np.pi))
ring, disc = deviation[data.index("circles")]
claim("the disc's bells are much narrower than the ring's", disc < 0.6 * ring)

# Both features share one chart, x₁ on a floor above x₂.
STOREY = 2.6
claim("the bells fit under their labels", density < STOREY - 0.3)
floors = {"floor": Column([STOREY, 0], "feature"), "name": Column(["along x₁", "along x₂"], "feature")}
heights = Table(
    value=Column(along, "place", precision=0.01),
    density=Column(density, data, "label", "feature", "place", precision=0.002),
    label=LABEL,
    **floors,
)
up, top = (y_axis(field, None, [0, 2 * STOREY]).stack(None) for field in ("floor", "top"))
value = plane.x("value").title("feature’s value")
curves = heights.chart().transform_calculate(top="datum.floor + datum.density")
curves = curves.encode(value, top, plane.class_color(), alt.Detail("name:N", title="feature"))
dashes = charts.dashes("label", solid=0, dotted=1)
storeys = Table(where=None, **floors)
tips = [alt.Tooltip("value:Q", title="feature’s value"), alt.Tooltip("density:Q")]
profiles = alt.layer(
    storeys.draw("rule", up, color=color.RULE),
    storeys.draw("text", up, x=alt.value(0), text="name", align="left", dy=-140, fontSize=13),
    curves.mark_area(opacity=0.12, interpolate="natural", tooltip=None).encode(y2="floor:Q"),
    curves.mark_line(interpolate="natural").encode(dashes, tooltip=tips),
)
percent = Column(100 * correct.mean(axis=-1), share, data, precision=0.1)

bells = Figure(
    _map_panel(
        classes,
        [data],
        plane.points_table(sample.X, sample.y, data),
        "Two classes of points, with rings for each class's fitted density and the boundary between them.",
        share,
    ),
    Panel(
        profiles,
        "A bell curve for each class, fitted to the first feature alone and to the second alone.",
        title="Each feature’s density",
        key=[Key("dots", style.CLASSES[0]), Key("triangles", style.CLASSES[1], "dotted")],
        height=380,
    ),
    controls=[data, share],
    columns=[3, 4],
    thumbnails=plane.thumbnails(data),
    readouts=[Readout("accuracy", percent, label="Test accuracy", unit="%", color=style.TEST)],
    caption="Multiplying a class’s two bells gives its density on the map, drawn as rings one and two "
    "standard deviations from its centre. Half of the test points are of each class.",
)

TRAINING, TESTING, SPREAD = 120, 2000, 0.3

labels = np.resize([0.0, 1.0], TRAINING + TESTING)
side = 2 * labels - 1
u, v = np.random.default_rng(0).standard_normal((2, len(labels)))
rho = correlation.array[:, None]
x1, x2 = np.broadcast_arrays(SPREAD * u, SPREAD * (rho * u + np.sqrt(1 - rho**2) * v))
X = np.array([np.stack([x1 + 0.2 * side, x2], axis=-1), np.stack([x1, x2 * side], axis=-1)])

# Axes: model, layout, correlation.
fits = [fit(X[..., :TRAINING, :], labels[:TRAINING], naive=name == "naive") for name in model.values]
classes = Classes(*map(np.array, zip(*fits, strict=True)))
mistaken = (classes.score(X[..., TRAINING:, :]) > 0) != labels[TRAINING:]
error = Column(100 * mistaken.mean(axis=-1), model, layout, correlation)

naive, full = error.at(model="naive"), error.at(model="full")
wrong = {f"{m}_{kind}": error.opening(model=m, layout=kind) for m in model.values for kind in layout.values}
claim("without correlation the models agree", abs(naive - full).at(correlation=0) < 2.5)
claim("correlation does not help the naive model", np.ptp(naive.at(layout="parallel").values) < 5)
claim("it does help the other", wrong["full_parallel"] < wrong["naive_parallel"] / 2)
claim("on crossed classes the naive model guesses", abs(naive.at(layout="crossed") - 50) < 5)
claim("and the other does not", wrong["full_crossed"] < 20)

shown = error.rounded(0.1)
errors = Table(
    correlation=Column(correlation.values, "place"),
    model=Column(model.values, "kind"),
    error=shown.rename(model="kind", correlation="place"),
)
across = alt.X("correlation:Q").scale(domain=[0, 1]).axis(format="~g")
axes = across, y_axis("error", "test error (%)", [0, 60])
now = errors.draw("circle", *axes, color=style.TEST, size=130)

tilted = Figure(
    _map_panel(
        classes,
        [model, layout, correlation],
        plane.points_table(X[..., :TRAINING, :], labels[:TRAINING], layout, correlation),
        "Two tilted clouds of points. The naive model's density rings stay upright and do not follow the "
        "tilt.",
    ),
    Panel(
        errors.draw("line", *axes, charts.dashes("model", solid="naive", dotted="full"), color=style.TEST)
        + now.transform_filter("datum.correlation == correlation && datum.model == model"),
        "As correlation rises, the naive model's test error stays level while the other model's falls.",
        title="What the assumption costs",
        key=[Key("naive", style.TEST), Key("with correlation", style.TEST, "dotted")],
        height=380,
        aspect=1.6,
        drag={correlation: "x"},
    ),
    controls=[layout, model, correlation],
    columns=[3, 4],
    readouts=[Readout("error", shown, label="Test error", unit="%", color=style.TEST)],
    caption="Correlation is how closely $x_2$ follows $x_1$ within a class. One sample of {{ TRAINING }} "
    "training points, tested on {{ TESTING | commas }} more.",
)
untangle = Challenge(
    tilted,
    "Get the test error under 20% on classes that share one centre.",
    (shown < 20) & Column(layout.array == "crossed", layout),
    answer="Choose *Crossed*, the model *with correlation*, and a high correlation. The classes differ only "
    "in their tilt, which is the one thing that the naive model cannot see.",
)
