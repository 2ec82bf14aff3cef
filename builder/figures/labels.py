r"""A figure's labels, which may hold `$math$`. As in prose, `\$` is always a dollar sign."""

import re
from html import escape, unescape

from markupsafe import Markup

from builder.figures.origin import Origin
from builder.math.labels import DOLLARS, math_as_text, typeset
from builder.math.macros import MathError


def label_html(text: str, origin: Origin) -> Markup:
    try:
        parts = re.split(rf"(\\\$|{DOLLARS})", text)
        parts[::2] = map(escape, parts[::2])
        parts[1::2] = ["$" if part == r"\$" else typeset(part) for part in parts[1::2]]
        return Markup("".join(parts))
    except MathError as fault:
        raise origin.error(f"In the label {text!r}: {fault}") from None


def label_text(text: str, origin: Origin) -> str:
    return unescape(math_as_text(str(label_html(text, origin)))) if "$" in text else text
