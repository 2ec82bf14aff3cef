"""Blocks of code, coloured by Pygments."""

from functools import cache, lru_cache
from html import escape
from itertools import groupby
from typing import TYPE_CHECKING

from builder.sources import limits

if TYPE_CHECKING:
    from pygments.lexer import Lexer
    from pygments.token import _TokenType


def code_block(code: str, language: str = "") -> str:
    """A block of code as HTML. An unknown language is shown without colours."""
    lexer = _lexer(language.lower()) if language and len(code) <= limits.HIGHLIGHTED_CHARACTERS else None
    html = _highlight(code, lexer) if lexer else escape(code, quote=False)
    attribute = f' class="language-{escape(language)}"' if language else ""
    return f'<div class="highlight"><pre tabindex="0"><code{attribute}>{html}</code></pre></div>'


@lru_cache(maxsize=100)
def _lexer(language: str) -> "Lexer | None":
    if language in ("text", "txt", "plain"):
        return None
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asking for an unknown name would search every installed package for plug-ins.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language, stripnl=False) if known else None


def _highlight(code: str, lexer: "Lexer") -> str:
    parts = []
    for name, tokens in groupby(lexer.get_tokens(code), key=lambda token: _css_class(token[0])):
        text = escape("".join([text for _, text in tokens]), quote=False)
        parts.append(f'<span class="{name}">{text}</span>' if name else text)
    return "".join(parts)


@cache
def _css_class(token: "_TokenType") -> str:
    """Pygments' short class name. Spaces, plain names and punctuation need none."""
    from pygments.token import STANDARD_TYPES

    while token not in STANDARD_TYPES and token.parent:
        token = token.parent
    return "" if STANDARD_TYPES[token] in ("w", "n", "p") else STANDARD_TYPES[token]
