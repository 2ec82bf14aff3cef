"""A figure's labels, which may hold `$math$`."""

from html import unescape

from markupsafe import Markup

from builder.figures.origin import Origin
from builder.math.labels import math_as_text, typeset
from builder.math.macros import MathError


def label_html(text: str, origin: Origin) -> Markup:
    try:
        return Markup(typeset(text))
    except MathError as fault:
        raise origin.error(f"In the label {text!r}: {fault}") from None


def label_text(text: str, origin: Origin) -> str:
    return unescape(math_as_text(str(label_html(text, origin)))) if "$" in text else text
