"""Patterns that several steps share. Each is possessive, so a failed match costs one pass."""

import re

from builder.math.labels import DOLLARS

ESCAPE = r"\\[!-/:-@\[-`{-~]"
CODE = r"(?P<ticks>`{1,16}+)(?!`)(?P<code_text>(?:[^`]++|(?!(?P=ticks)(?!`))`++)++)(?P=ticks)"
EXPRESSION = r"""\{\{(?:[^{}"']++|"[^"\n]*+"|'[^'\n]*+'|\{(?:[^{}]++|\{[^{}]*+\})*+\}|["'])*+\}\}"""
ENVIRONMENT = r"\\begin\{(?P<environment>(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|aligned|split|array|cases|[pbvBV]?matrix)\*?)\}"  # noqa: E501
_UNTIL = r"(?:[^\\`]++|\\(?![()\[\]]|\\[)\]])(?:\\\[|.))*+"
# Escaped brackets around plain words, as in `\[sic\]`, are text.
_MATHEMATICAL = r"(?=[^\\\n]{0,300}?(?:[\^=<>+_]|\\[a-zA-Z{])|\s*\n)"
MATH = (
    rf"{DOLLARS}|\\\\\({_UNTIL}\\\\\)|\\\\\[{_MATHEMATICAL}{_UNTIL}\\\\\]"
    rf"|\\\((?:{_MATHEMATICAL}|(?![^\\]{{0,300}}?[^\W\d]{{3}})){_UNTIL}\\\)|\\\[{_MATHEMATICAL}{_UNTIL}\\\]"
)
ATTRIBUTES = r"""\{:? *+(?:(?:[#.][^\s{}]++|[\w-]++=(?:"[^"]*+"|'[^']*+'|[^\s{}]++)|download|-) *+)++\}"""

_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>`]++)"""
_ATTRIBUTE = rf"""(?:\s++|(?<=["']))[a-zA-Z_:][\w.:-]*+(?:\s*+=\s*+{_VALUE})?+"""
TAG = rf"</?[a-zA-Z][a-zA-Z0-9-]*+(?:{_ATTRIBUTE})*+\s*+/?>"

_BRACKETED = r"\((?:[^\s()]++|\((?:[^\s()]++|\([^\s()]*+\))*+\))*+\)"
ADDRESS = rf"<[^<>\n]*+>|(?:[^\s()\\{{]++|\\.|{EXPRESSION}|\{{(?!\{{)|{_BRACKETED})++"
# GitHub gives up on `(my file.png)`; what ends like a file name or a folder is taken as one.
SPACED_ADDRESS = r"""[^\s()<>"\[\]][^\n()<>"\[\]]{0,250}?(?:\.[a-zA-Z]\w{1,4}|\w/)(?:\#[^\s()]*+)?"""
TITLE = r"""(?:\s++(?P<title>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|\([^()]*+\)))?"""


def attributes(text: str) -> dict[str, str]:
    """What `{#id .class key=value}` says."""
    found: dict[str, str] = {}
    for sign, key, *value in re.findall(
        r"""([#.]?)([^\s{}=]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s{}]+)))?""", text.lstrip("{:")
    ):
        if sign == ".":
            found["class"] = f"{found.get('class', '')} {key}".strip()
        else:
            found |= {"id": key} if sign else {key: "".join(value)}
    return found


def trailing_attributes(text: str) -> tuple[str, dict[str, str]]:
    """Text without the attributes that end it, and those."""
    start = text.rfind("{") if text.rstrip().endswith("}") else -1
    if start < 0 or not re.fullmatch(ATTRIBUTES, text[start:].rstrip()) or text[start - 1 : start] == "]":
        return text, {}
    return text[:start].rstrip(), attributes(text[start:])


def as_typed_for_markdown(latex: str) -> str:
    r"""Whoever doubles the backslash of `\\(` has escaped Markdown's other characters too."""
    return re.sub(r"\\([_*]|\\(?=[{}|,;!])|\\\\(?:\\)?)", lambda m: m[1][:2], latex)
