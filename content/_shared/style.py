"""What each colour means, on every page. In prose, `[words]{.blue}` and `\\blue{F}` match."""

from typing import Any

from builder import color

MODEL = color.BLUE
"""The fitted model as a whole: the ensemble, the line, the polynomial."""
NEW_TREE = color.ORANGE
"""The part being added or looked at: the next tree, the next split, the next step."""
TRUTH = color.GREY
"""The curve that made the data. Always dashed."""
TRAIN = color.GREEN
"""Training points, their residuals, and training error."""
TEST = color.PURPLE
VALIDATION = color.GOLD
"""Data that chooses a setting, out-of-bag rows included."""
CLASSES = (color.CYAN, color.RED)
"""Class 0, drawn as dots, and class 1, drawn as triangles."""

DASHED = [5, 4]
TRUTH_LINE: dict[str, Any] = {"color": TRUTH, "strokeDash": DASHED, "strokeWidth": 1.5}
