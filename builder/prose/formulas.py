"""LaTeX to MathML, with computed values and the theme's colours."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from math_core import LatexError, LatexToMathML

from builder.color import TEXT_COLORS
from builder.prose.ledger import ProseError
from builder.sources import limits

# math-core takes only literal colours, so each name gets a code that is swapped for its class afterwards.
_CODES = {name: f"0A0B{index:02X}" for index, name in enumerate(TEXT_COLORS)}
_COMMAND = r"\\val\s*\{((?:[^{}]++|\{[^{}]*+\})*+)\}|\\.|(?<=\d)%"
_NUMBER = r"(-?[0-9]+(?:\.[0-9]+)?)(?:e(-?[0-9]+))?(%?)"
_DEFINITION = re.compile(r"\\(?:(?:renew|new|provide)command|[egx]?def|let)(?![a-zA-Z])")
_TEXT = "\ue000"


@cache
def _converter() -> LatexToMathML:
    macros = {name: rf"{{\color[HTML]{{{code}}}#1}}" for name, code in _CODES.items()}
    return LatexToMathML(macros=macros, fancy_error=False, allow_unreliable_rendering=True)


class Formulas:
    """Converts the formulas of one page, in order, so that equation numbers run on."""

    def __init__(self, evaluate: Callable[[str], str], names: set[str]) -> None:
        self._evaluate = evaluate
        self._names = names
        _converter().reset_global_state()

    def mathml(self, source: str, display: bool) -> str:
        """One `<math>` element."""
        self._check(source)
        texts: list[str] = []
        latex = source
        latex = latex.replace("\xa0", " ")  # Pasted in, it would be set as a variable.
        if "\\val" in latex or "%" in latex:
            latex = re.sub(_COMMAND, lambda match: self._expand(match, texts), latex, flags=re.S)
        if display and "\\\\" in latex and "\\begin" not in latex and "\\substack" not in latex:
            # On its own, math-core drops a line break outside an environment.
            rows = "aligned" if "&" in latex else "gathered"
            latex = f"\\begin{{{rows}}}{latex}\n\\end{{{rows}}}"
        try:
            html = _converter().convert_with_global_state(latex, displaystyle=display)
        except LatexError as fault:
            offset, _, reason = str(fault).partition(": ")
            message = f"This formula has an error: {reason} Correct it, or write `\\$` for a dollar sign."
            raise ProseError(
                message, min(latex.count("\n", 0, int(offset)), source.rstrip().count("\n"))
            ) from None
        if "(??)</a>" in html:
            raise ProseError("This `\\eqref` has no `\\label` before it. Label an earlier equation.")
        # Chromium draws an unclassed `\overline` through its letters; the style sheet draws this one.
        html = html.replace('<mo stretchy="true">\u0332', '<mo stretchy="true" class="bar">\u0332')
        if "color:#0A0B" in html:
            for name, code in _CODES.items():
                html = html.replace(f'style="color:#{code};"', f'class="{name}"')
                html = html.replace(f"color:#{code};", f"color:var(--{name});")
        return re.sub(f"{_TEXT}([0-9]+){_TEXT}", lambda match: texts[int(match[1])], html) if texts else html

    def _check(self, source: str) -> None:
        if len(source) > limits.FORMULA_CHARACTERS:
            limit = f"{limits.FORMULA_CHARACTERS:,} characters"
            raise ProseError(f"This formula is over the limit of {limit}. Split it up.")
        # A definition would end with its formula, and a few nested ones can fill the memory.
        if match := _DEFINITION.search(source):
            raise ProseError(f"A formula cannot define commands with `{match[0]}`. Write them out in full.")
        for match in re.finditer(r"\{\{ ++(\w++)[^{}]*+(?<= )\}\}", source) if "{{ " in source else ():
            if match[1] in self._names:
                message = (
                    f"In math, braces only group. Write `\\val{{{match[0][2:-2].strip()}}}` for the value."
                )
                raise ProseError(message, source.count("\n", 0, match.start()))

    def _expand(self, match: re.Match[str], texts: list[str]) -> str:
        if match[1] is None:
            return "\\%" if match[0] == "%" else match[0]  # `50%` is no comment.
        try:
            text = self._evaluate(match[1])
        except ProseError as fault:
            raise ProseError(str(fault), match.string.count("\n", 0, match.start())) from None
        if number := re.fullmatch(_NUMBER, text):
            power = rf"\times 10^{{{number[2]}}}" if number[2] else ""
            latex = number[1] + power + number[3].replace("%", "\\%")
        else:
            # Computed text goes round the converter, so it is never read as LaTeX.
            latex = rf"\text{{{_TEXT}{len(texts)}{_TEXT}}}"
            texts.append(escape(text))
        return f"{{{latex}}}" + "\n" * match[0].count("\n")
