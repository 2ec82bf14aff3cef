"""Where a score crosses zero on the square, as short straight pieces. boundary.js is its live twin."""

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Column, Control, Table, color

from . import plane

CELLS = 32
_TICKS = np.linspace(-1, 1, CELLS + 1)
NODES = np.stack(np.meshgrid(_TICKS, _TICKS), axis=-1).reshape(-1, 2)
"""Where to evaluate a score."""
_FIRST_CORNERS = np.arange(len(NODES)).reshape(CELLS + 1, -1)[:-1, :-1].reshape(-1, 1)
_CORNERS = _FIRST_CORNERS + np.array([0, 1, CELLS + 2, CELLS + 1])


def pieces(score: Floats) -> Floats:
    """Marching squares: rows of x, y, x_end, y_end for a score given at NODES."""
    following = np.roll(_CORNERS, -1, axis=1)
    crossed = (score[_CORNERS] > 0) != (score[following] > 0)
    a, b = _CORNERS[crossed], following[crossed]
    share = score[a] / (score[a] - score[b])
    return np.reshape(NODES[a] + share[:, None] * (NODES[b] - NODES[a]), (-1, 4))


def table(scores: Floats, *controls: Control) -> Table:
    """The boundary in each state, for scores of shape (*controls, NODES)."""
    states = scores.shape[:-1]
    found = {state: pieces(scores[state]) for state in np.ndindex(states)}
    padded = np.full((*states, max(map(len, found.values())), 4), np.nan)
    for state, rows in found.items():
        padded[state][: len(rows)] = rows
    x, y, x_end, y_end = (Column(padded[..., i], *controls, "piece", precision=0.001) for i in range(4))
    present = Column(np.isfinite(padded[..., 0]), *controls, "piece")
    return Table(x=x, y=y, x_end=x_end, y_end=y_end, where=present)


def layer(boundary: Table) -> alt.Chart:
    """The pieces, which join into one line."""
    rules: alt.Chart = boundary.chart().mark_rule(color=color.INK, strokeWidth=2, strokeCap="round")
    return rules.encode(plane.x("x"), plane.y("y"), x2="x_end:Q", y2="y_end:Q")
