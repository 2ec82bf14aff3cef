"""Two classes, each modelled as a Gaussian in the plane, and the chart layers that show them."""

from typing import NamedTuple

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats
from builder import Column, Control, Key, Panel, Table, color
from content._shared import boundary, plane


class Classes(NamedTuple):
    """`mean` is (..., class, 2) and `covariance` is (..., class, 2, 2)."""

    mean: Floats
    covariance: Floats

    def score(self, X: Floats, prior: ArrayLike = 0.5) -> Floats:
        """The log-odds of class 1 at X, which is (..., point, 2)."""
        offset = X[..., None, :, :] - self.mean[..., None, :]
        distance = np.sum(offset @ np.linalg.inv(self.covariance) * offset, axis=-1)
        density = -(distance + np.log(np.linalg.det(self.covariance))[..., None]) / 2
        odds = np.asarray(prior) / (1 - np.asarray(prior))
        return np.asarray(density[..., 1, :] - density[..., 0, :] + np.log(odds)[..., None])


def fit(X: Floats, labels: Floats, naive: ArrayLike = True) -> Classes:
    """Fit X, which is (..., point, 2). A naive fit has no covariance between the features."""
    groups = [X[..., labels == label, :] for label in (0, 1)]
    offsets = [group - group.mean(axis=-2, keepdims=True) for group in groups]
    covariance = np.stack([offset.mT @ offset / offset.shape[-2] for offset in offsets], axis=-3)
    kept = np.where(np.asarray(naive)[..., None, None, None], np.eye(2), 1)
    return Classes(np.stack([group.mean(axis=-2) for group in groups], axis=-2), covariance * kept)


def _rings(classes: Classes, *controls: Control) -> alt.Chart:
    """Contours of each class's density, one and two standard deviations out."""
    angle = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circles = np.multiply.outer([1, 2], np.column_stack([np.cos(angle), np.sin(angle)]))
    stretch = np.linalg.cholesky(classes.covariance).mT[..., None, :, :]
    places = classes.mean[..., None, None, :] + circles @ stretch
    x1, x2 = (Column(places[..., i], *controls, "label", "ring", "turn", precision=0.001) for i in (0, 1))
    table = Table(
        x1=x1,
        x2=x2,
        label=Column([0, 1], "label"),
        ring=Column([1, 2], "ring"),
        turn=Column(range(16), "turn"),
    )
    rings: alt.Chart = table.chart().mark_line(
        interpolate="cardinal-closed", strokeWidth=1.5, clip=True, tooltip=None
    )
    return rings.encode(plane.x(), plane.y(), plane.class_color(), detail="ring:N", order="turn:Q")


def map_panel(
    classes: Classes, controls: list[Control], points: Table, description: str, prior: Control | None = None
) -> Panel:
    """The probability map, densities, boundary and points. `classes` has an axis for each of `controls`."""
    axes = [prior, *controls] if prior else controls
    shares = prior.array.reshape(-1, *[1] * len(controls)) if prior else 0.5
    probability = (1 + np.tanh(classes.score(plane.pixels(), shares) / 2)) / 2
    chart = alt.layer(
        plane.map_layer(plane.raster(probability, *axes, opacity=0.3)),
        plane.points_layer(points, size=32, opacity=0.8, clip=True),
        _rings(classes, *controls),
        boundary.layer(boundary.table(classes.score(boundary.NODES, shares), *axes)),
    )
    key = [*plane.KEYS, Key("fitted density", color.GREY, "ring"), Key("boundary", color.INK)]
    return plane.panel(chart, description, key=key, title="The model’s map", height=380)
