"""What Jupyter calls a MIME bundle, as part of a page. Notebooks save these, and objects give them."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from builder.sources import limits


class Output(NamedTuple):
    html: str = ""
    markdown: str = ""
    """In place of HTML: one formula or paragraph."""


def shown(bundle: Mapping[str, str]) -> Output:
    """The richest form that a page can show. Pictures are in base 64, but for SVG."""
    kinds = (
        "text/html",
        "image/svg+xml",
        "image/png",
        "image/jpeg",
        "image/gif",
        "text/latex",
        "text/markdown",
    )
    kind = next((kind for kind in kinds if kind in bundle), "text/plain")
    data = bundle.get(kind, "")
    if kind == "text/plain":
        return Output(f'<pre class="output printed" tabindex="0">{escape(_printed(data), quote=False)}</pre>')
    if len(data) > limits.OUTPUT_CHARACTERS:
        limit = f"{limits.OUTPUT_CHARACTERS:,} characters"
        raise ValueError(f"it is over the limit of {limit}. Show fewer rows, or a smaller picture.")
    if kind == "text/html":
        scrolls = " table-scroll" if "<table" in data else ""
        return Output(f'<div class="output{scrolls}"{" tabindex=0" if scrolls else ""}>{_tidy(data)}</div>')
    if kind.startswith("image/"):
        data = b64encode(data.encode()).decode() if "svg" in kind else "".join(data.split())
        words = escape(_printed(bundle.get("text/plain", "")).strip("<>")[:200])
        return Output(
            f'<div class="output"><img src="data:{kind};base64,{escape(data)}" alt="{words}"></div>'
        )
    is_bare = kind == "text/latex" and re.fullmatch(r"(?s)\s*\$+[^$]+\$+\s*", data)
    return Output(markdown=f"$${data.strip().strip('$')}$$" if is_bare else data)


def _printed(text: str) -> str:
    """Without terminal codes, memory addresses, or the middle of too much."""
    text = re.sub(r"\x1b\[[0-9;]*[a-zA-Z]| at 0x[0-9a-fA-F]+(?=[>;,])", "", text).replace("\r\n", "\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n"))
    half = limits.PRINTED_CHARACTERS // 2
    return f"{text[:half]}\n[… {len(text) - 2 * half:,} …]\n{text[-half:]}" if len(text) > 2 * half else text


def _tidy(html: str) -> str:
    """Without a data frame's own look, and without what would differ from build to build."""
    html = re.sub(r'(?s)<style[^<>]*>\s*\.dataframe[^<]*</style>| border="1"', "", html)
    html = re.sub(
        r"<th>\s*(?:Date|Time):\s*</th>\s*<td>[^<]*</td>", "<td></td><td></td>", html
    )  # statsmodels
    html = re.sub(r"<th>\s*</th>", "<td></td>", html)
    steady = re.sub(r"\bT_[0-9a-f]{5}", "T_", html)  # pandas' styled tables
    if steady == html:
        return html
    from zlib import crc32

    return re.sub(r"\bT_[0-9a-f]{5}", f"T_{crc32(steady.encode()):x}", html)
