"""Gaussian naive Bayes: a bell curve for each feature and class, and the map that they make."""

import altair as alt
import numpy as np

from boosting import datasets
from builder import Column, Figure, Key, Panel, Readout, Slider, Table, claim, color
from content._shared import charts, plane, style

from . import gaussian

data = plane.data_choice(["blobs", "moons", "circles", "xor"], default="circles")
prior = Slider("prior", np.arange(1, 10) / 10, default=0.5, label="Prior for triangles")

sample = datasets.classification(data.array, noise=0.1, n=120)
classes = gaussian.fit(sample.X, sample.y[0])
correct = (classes.score(sample.X_test, prior.array[:, None]) > 0) == sample.y_test
accuracy = dict(zip(data.values, correct[prior.opening].mean(axis=-1), strict=True))
claim("blobs and circles are easy", min(accuracy["blobs"], accuracy["circles"]) > 0.9)
claim("XOR is a coin toss", abs(accuracy["xor"] - 0.5) < 0.1)

along = np.linspace(-1, 1, 26)
deviation = np.sqrt(np.diagonal(classes.covariance, axis1=-2, axis2=-1))[..., None]
density = np.exp(-(((along - classes.mean[..., None]) / deviation) ** 2) / 2) / (
    deviation * np.sqrt(2 * np.pi)
)
ring, disc = deviation[data.index("circles")]
claim("the disc's bells are much narrower than the ring's", disc < 0.6 * ring)


# Both features share one chart, x₁ on a floor above x₂.
STOREY = 2.6
claim("the bells fit under their labels", density < STOREY - 0.3)
floors = {"floor": Column([STOREY, 0], "feature"), "name": Column(["along x₁", "along x₂"], "feature")}
heights = Table(
    value=Column(along, "place", precision=0.01),
    label=Column([0, 1], "label"),
    density=Column(density, data, "label", "feature", "place", precision=0.002),
    **floors,
)


def _up(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q").stack(None).scale(domain=[0, 2 * STOREY], nice=False).axis(None)


curves = heights.chart().transform_calculate(top="datum.floor + datum.density")
curves = curves.encode(
    plane.x("value").title("feature’s value"),
    _up("top"),
    plane.class_color(),
    detail=alt.Detail("name:N", title="feature"),
)
dashes = charts.dashes("label", solid=0, dotted=1)
storeys = Table(where=None, **floors).chart().encode(_up("floor"))
profiles = alt.layer(
    storeys.mark_rule(color=color.RULE),
    storeys.mark_text(align="left", dy=-140, fontSize=13).encode(x=alt.value(0), text="name:N"),
    curves.mark_area(opacity=0.12, interpolate="natural", tooltip=None).encode(y2="floor:Q"),
    curves.mark_line(interpolate="natural").encode(
        dashes, tooltip=[alt.Tooltip("value:Q", title="feature’s value"), "density:Q"]
    ),
)

bells = Figure(
    gaussian.map_panel(
        classes,
        [data],
        plane.points_table(sample.X, sample.y, data),
        "Two classes of points, with rings for each class's fitted density and the boundary between them.",
        prior,
    ),
    Panel(
        profiles,
        "A bell curve for each class, fitted to the first feature alone and to the second alone.",
        title="Each feature’s density",
        key=[Key("dots", style.CLASSES[0]), Key("triangles", style.CLASSES[1], "dotted")],
        height=380,
    ),
    controls=[data, prior],
    columns=[3, 4],
    thumbnails=plane.thumbnails(data),
    readouts=[
        Readout(
            "accuracy",
            Column(100 * correct.mean(axis=-1), prior, data, precision=0.1),
            label="Test accuracy",
            unit="%",
            color=style.TEST,
        )
    ],
    caption="Multiplying a class’s two bells gives its density on the map, drawn as rings one and two "
    "standard deviations from its centre. Half of the test points are of each class.",
)
