"""Short texts with math in them, such as titles and labels: typeset, or as text that keeps the meaning."""

import re
import unicodedata
from html import escape, unescape

from builder.math.macros import Macros

_INSIDE = r"(?:\\(?:text[a-z]{0,2}|[mh]box)\{[^{}]*+\}|[^$\\`]++|\\.)++"
# A price is not math: no space just inside the dollars, and no amount just outside them, unless what is
# inside is plainly LaTeX, as in `3$\times$` and `$ \alpha $`.
DOLLARS = (
    rf"\$(?:\${_INSIDE}\$\$|`[^`$]++`\$"
    rf"|(?=\\[a-zA-Z]|\^){_INSIDE}(?<!\s)\$"
    rf"|(?<!\d\$)(?!\s){_INSIDE}(?<!\s)\$(?!\d|\{{\{{)"
    r"|(?<!\d\$)(?<!\d \$)(?![\d{])(?=[^$`]{0,300}?(?:\\[a-zA-Z]|\^|\b[a-zA-Z]_[\w{]))"
    rf"{_INSIDE}\$(?!\d|\{{\{{))"
)
_RAISED = dict(zip("0123456789+−=()niT⊤′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀ′*", strict=True))  # noqa: RUF001
_LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ACCENTS = {"¯": "\u0304", "‾": "\u0304", "\u0332": "\u0304", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303"}  # noqa: RUF001


def typeset(text: str, macros: Macros | None = None) -> str:
    """Plain text as HTML, with whatever stands between dollars as math."""
    parts = re.split(f"({DOLLARS})", text) if "$" in text else [text]
    parts[::2] = map(escape, parts[::2])
    if len(parts) > 1:
        from builder.math.mathml import mathml

        parts[1::2] = [mathml((macros or Macros()).expand(math.strip("$`")), False) for math in parts[1::2]]
    return "".join(parts)


def math_as_text(html: str) -> str:
    """HTML with each formula written as text, such as 1/(n−1) or x²."""
    return re.sub(r"(?s)<math\b.*?</math>", lambda math: escape(_formula_text(math[0])), html)


def _formula_text(mathml: str) -> str:
    opened: list[tuple[str, list[str]]] = [("", [])]
    for closing, tag, text in re.findall(r"<(/?)([^<>]*)>|([^<]+)", mathml):
        if text:
            opened[-1][1].append(unescape(text))
        elif not closing and not tag.endswith("/"):
            opened.append((tag, []))
        elif closing and len(opened) > 1:
            text = _text(*opened.pop())
            opened[-1][1].append(text)
    return "".join(opened[0][1])


def _text(tag: str, parts: list[str]) -> str:
    match (name := tag.partition(" ")[0]), parts:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_script(degree, _RAISED, '')}√{_grouped(base)}"
        case "mover", [base, mark] if "accent" in tag and len(mark) == 1:
            return _grouped(base) + _ACCENTS.get(mark, mark)
        case (("msup" | "mover"), [base, above]):
            return base + _script(above, _RAISED, "^")
        case (("msub" | "munder"), [base, below]):
            return base + _script(below, _LOWERED, "_")
        case (("msubsup" | "munderover"), [base, below, above]):
            return base + _script(below, _LOWERED, "_") + _script(above, _RAISED, "^")
    text = "".join(parts).replace("\u2061", " ").replace("\ufe00", "")
    return " " if name == "mspace" else f" {text} " if name == "mo" and text in [*"=<>≤≥≈"] else text


def _grouped(text: str) -> str:
    return text if all(c.isalnum() or c == "." or unicodedata.combining(c) for c in text) else f"({text})"


def _script(text: str, small: dict[str, str], sign: str) -> str:
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return sign + (text if len(text) == 1 else f"({text})")
