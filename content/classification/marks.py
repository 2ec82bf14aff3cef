"""Marks that several figures of this lesson draw."""

import altair as alt
import numpy as np

from boosting import datasets
from boosting.arrays import Floats
from builder import Column, Control
from content._shared import plane


def sized_points(sample: datasets.Data, data: Control, residual: Floats, *axes: Control) -> alt.Chart:
    """The training points, whose areas grow with the residual's size. `residual` is (*axes, point)."""
    miss = Column(np.abs(residual), *axes, "point", precision=0.02)
    size = alt.Size("miss:Q", title="size of y − p").scale(domain=[0, 1], range=[20, 180]).legend(None)
    return plane.points_layer(plane.points_table(sample.X, sample.y, data, miss=miss)).encode(size=size)
