"""Any object as Jupyter would show it: through its display protocol, or as a matplotlib figure."""

import io
import re
import sys
from base64 import b64encode
from typing import Any, NamedTuple

from builder import color
from builder.cache.digests import digest

_METHODS = {
    "_repr_html_": "text/html", "_repr_svg_": "image/svg+xml", "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg", "_repr_latex_": "text/latex", "_repr_markdown_": "text/markdown",
}  # fmt: skip
# matplotlib's own colours, and the theme's that replace them.
_THEMED = {
    "#000000": color.INK, "#262626": color.INK, "#ffffff": color.PAPER, "#b0b0b0": color.RULE,
    "#cccccc": color.RULE, "#1f77b4": color.BLUE, "#ff7f0e": color.ORANGE, "#2ca02c": color.GREEN,
    "#d62728": color.RED, "#9467bd": color.PURPLE, "#7f7f7f": color.GREY, "#bcbd22": color.GOLD,
    "#17becf": color.CYAN,
}  # fmt: skip
_PHONE_INCHES, _MOST_SVG = 4.2, 400_000


class Bundle(NamedTuple):
    """An object's forms, by MIME type."""

    forms: dict[str, str]


def is_displayable(value: object) -> bool:
    has_form = any(hasattr(type(value), method) for method in (*_METHODS, "_repr_mimebundle_"))
    return isinstance(value, Bundle) or has_form or plot_of(value) is not None


def plot_of(value: Any) -> Any:
    """The matplotlib figure that this is or is drawn on."""
    module = sys.modules.get("matplotlib.figure")
    if module and type(value).__module__.startswith(("matplotlib", "seaborn", "sklearn")):
        plot = getattr(value, "figure", None) or getattr(value, "figure_", None)
        return plot if isinstance(plot, module.Figure) else None
    return None


def bundle(value: Any) -> Bundle:
    if isinstance(value, Bundle):
        return value
    if plot := plot_of(value):
        return Bundle(_plot(plot))
    forms = (
        value._repr_mimebundle_(include=None, exclude=None)
        if hasattr(type(value), "_repr_mimebundle_")
        else {}
    )
    forms = dict((forms[0] if isinstance(forms, tuple) else forms) or {})
    for method, kind in _METHODS.items():
        if kind not in forms and hasattr(type(value), method):
            forms[kind] = form[0] if isinstance(form := getattr(value, method)(), tuple) else form
    texts = {
        kind: b64encode(form).decode() if isinstance(form, bytes) else form for kind, form in forms.items()
    }
    return Bundle(
        {"text/plain": repr(value)} | {k: text for k, text in texts.items() if isinstance(text, str)}
    )


def _plot(plot: Any) -> dict[str, str]:
    """Drawn twice, so that its text stays legible on a phone. A very detailed one becomes a picture."""
    width, height = plot.get_size_inches()
    full = _saved(plot, "svg").decode()
    if len(full) > _MOST_SVG:
        return {"image/png": b64encode(_saved(plot, "png")).decode()}
    if width <= _PHONE_INCHES or len(plot.axes) > 4:
        return {"text/html": _inline(full, "plotted")}
    engine = plot.get_layout_engine()
    plot.set_size_inches(_PHONE_INCHES, max(height * _PHONE_INCHES / width, min(height, 2.4)))
    plot.set_layout_engine(engine or "tight")
    narrow = _saved(plot, "svg").decode()
    plot.set_size_inches(width, height)
    return {"text/html": _inline(full, "plotted full small") + _inline(narrow, "plotted narrow small")}


def _saved(plot: Any, kind: str) -> bytes:
    file, undated = io.BytesIO(), {"Date": None} if kind == "svg" else {}
    with sys.modules["matplotlib"].rc_context({"svg.hashsalt": "stagewise"}):
        plot.savefig(file, format=kind, dpi=160, bbox_inches="tight", metadata=undated)
    return file.getvalue()


def _inline(svg: str, classes: str) -> str:
    """Several plots share a page, so each takes its ids from its own contents, and has no style sheet."""
    svg = re.sub(r"(?s)<!--.*?-->|<(metadata|style)\b.*?</\1>|\n *(?=<)", "", svg[svg.index("<svg") :])
    svg = re.sub(r'( id="|href="#|url\(#)', rf"\1plot.{digest(svg.encode())[:8]}.", svg)
    svg = re.sub(r"(?<=: )#[0-9a-f]{6}\b", lambda found: _THEMED.get(found[0], found[0]), svg)
    return svg.replace("<svg ", f'<svg class="{classes}" ', 1)
