"""Where a score crosses zero on the square, as short straight pieces. boundary.js finds a reader's own."""

from typing import Any

import altair as alt
import numpy as np

from boosting.arrays import Floats
from builder import Control, Table, color, sweep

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

    def rows(**state: Any) -> dict[str, Floats]:
        found = pieces(scores[*(control.index(state[control.name]) for control in controls)])
        return dict(zip(("x", "y", "x_end", "y_end"), found.T, strict=True))

    return sweep(rows, *controls, precision=0.001)


def layer(boundary: Table) -> alt.Chart:
    """The pieces, which join into one line."""
    look: dict[str, Any] = {"color": color.INK, "strokeWidth": 2, "strokeCap": "round"}
    return boundary.draw("rule", plane.x("x"), plane.y("y"), x2="x_end", y2="y_end", label="boundary", **look)
