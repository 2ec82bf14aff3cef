"""The theme's colours. Each is a CSS variable, so charts, prose and formulas follow the dark theme."""

import re

# Name: (light, dark).
PALETTE = {
    "blue": ("#1462c4", "#6cb0ff"),
    "orange": ("#b94e00", "#ffa04d"),
    "green": ("#0a7a60", "#45cfa8"),
    "purple": ("#9b36a8", "#e29bf0"),
    "gold": ("#876a00", "#e6cc55"),
    "red": ("#c42b40", "#ff8490"),
    "cyan": ("#00758f", "#4fd0ea"),
    "grey": ("#636a75", "#a0a8b5"),
    "ink": ("#1c2027", "#e7e9ee"),
    "rule": ("#dedcd5", "#343a45"),
    "wash": ("#f4f2ec", "#1d2129"),
    "paper": ("#fdfcf9", "#14171d"),
}

TEXT_COLORS = [name for name in PALETTE if name not in ("rule", "wash", "paper")]
"""Those that are legible on the paper."""

BLUE = "var(--blue)"
ORANGE = "var(--orange)"
GREEN = "var(--green)"
PURPLE = "var(--purple)"
GOLD = "var(--gold)"
RED = "var(--red)"
CYAN = "var(--cyan)"
GREY = "var(--grey)"
INK = "var(--ink)"
RULE = "var(--rule)"
WASH = "var(--wash)"
PAPER = "var(--paper)"

_VARIABLE = re.compile(rf"var\(--({'|'.join(PALETTE)})\)")


def in_light_theme(text: str) -> str:
    """Replace colour variables by their light values, for use away from the site's style sheet."""
    return _VARIABLE.sub(lambda match: PALETTE[match[1]][0], text)
