"""Questions for the reader."""

import numpy as np

from builder import Question

_P, _CORNER, _RIGHT, _ABOVE = 0.2, -1, 2, 1
_r, _curvature = np.array([1, 1, 1, 0]) - _P, 4 * _P * (1 - _P)

leaf_value = Question(
    f"A leaf holds three triangles and a dot, all with $p = {_P}$. What is its value, to two decimals?",
    _r.sum() / _curvature,
    tolerance=0.01,
    wrong={_r.mean(): "That is the mean residual, a gap in probability.", _r.sum(): "Now divide that sum."},
    why=f"The residuals add up to {_r.sum():g}, and the four values of $p(1-p)$ to {_curvature:g}.",
)
fourth_corner = Question(
    f"A sum of stumps scores ${_CORNER}$ at the bottom left of the map, ${_RIGHT}$ at the bottom right and "
    f"${_ABOVE}$ at the top left. What must it score at the top right?",
    _RIGHT + _ABOVE - _CORNER,
    wrong={_CORNER: "XOR would need that. But how much does going up add on the left?"},
    why=f"Going up adds {_ABOVE - _CORNER} on the left, so it adds the same on the right.",
)
