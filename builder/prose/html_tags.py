"""Telling raw HTML from text that only looks like it."""

import re
from html import unescape
from html.entities import html5

from builder.prose.syntax import TAG

_VERBATIM_TAGS = {"pre", "script", "style", "textarea"}
_BLOCK_TAGS = re.compile(
    "address|article|aside|blockquote|body|caption|center|col|colgroup|dd|details|dialog|div|dl|dt|fieldset"
    "|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|nav|ol"
    "|optgroup|option|p|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
_VOID_TAGS = {"area", "br", "embed", "img", "input", "source", "track", "wbr"}
# One of these in a sentence would swallow what follows it. GitHub shows them as text too.
_SWALLOWING_TAGS = re.compile("iframe|noembed|noframes|plaintext|script|style|textarea|title|xmp")
_NAME = r"([a-z][a-z0-9-]*+)"


def html_end(text: str, interrupting: bool) -> str | None:
    """If the line opens an HTML block, the text that ends it; "" stands for a blank line."""
    if text.startswith("<!--"):
        return "-->"
    if not (match := re.match(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[ >]|/>|$|(?=-))", text)):
        return None
    name = match[2].lower()
    if name in _VERBATIM_TAGS and not match[1]:
        return f"</{name}>"
    if _BLOCK_TAGS.fullmatch(name) or (not interrupting and re.fullmatch(TAG, text.rstrip(" "))):
        return ""
    return None


def paired_tags(text: str) -> set[str]:
    """The elements that the text both opens and closes."""
    text = text.lower()
    return set(re.findall(f"<{_NAME}", text)).intersection(re.findall(f"</{_NAME}", text))


def is_markup(tag: str, paired: set[str]) -> bool:
    """Whether a tag in a sentence is meant as HTML, unlike the one in `List<T>`."""
    name = re.findall(_NAME, tag.lower())[0]
    whole = name in paired or name in _VOID_TAGS or tag.endswith("/>")
    return not _SWALLOWING_TAGS.fullmatch(name) and (whole or _BLOCK_TAGS.fullmatch(name) is not None)


def character(entity: str) -> str:
    """What an entity such as `&copy;` stands for; an unknown one stands for itself."""
    return unescape(entity) if entity.startswith("&#") else html5.get(entity[1:], entity)
