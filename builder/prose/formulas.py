"""A page's formulas: its macros, computed values, equation numbers and references to those."""

import re
from collections.abc import Callable
from functools import cached_property
from html import escape, unescape
from urllib.parse import unquote

from builder.errors import error
from builder.math.macros import Macros, MathError
from builder.prose.ledger import Ledger, ProseError
from builder.prose.shared import Shared
from builder.sources import limits

_COMMAND = r"\\val\s*\{((?:[^{}]++|\{[^{}]*+\})*+)\}|\\.|(?<=\d)%|%[^\n]*+"
_NUMBER = r"(-?[0-9]+(?:\.[0-9]+)?)(?:e(-?[0-9]+))?(%?)"
_TEXT = "\ue000"
REFERENCE = r"\\(eq)?ref\s*\{([^{}]++)\}"


class Formulas:
    """Converts the formulas of one page, in order, so that equation numbers run on."""

    def __init__(
        self, evaluate: Callable[[str], str], names: set[str], ledger: Ledger, shared: Shared
    ) -> None:
        self._evaluate = evaluate
        self._names = names
        self._ledger = ledger
        self._shared = shared

    @cached_property
    def macros(self) -> Macros:
        from builder.math.mathml import converter

        converter().reset_global_state()
        macros = Macros()
        text, file, line = self._shared.macros
        try:
            for definition in re.split(
                r"\n(?=\s*\\(?:\w*command|def|Declare))", re.sub(r"(?<!\\)%.*", "", text)
            ):
                if rest := macros.expand(definition).strip("$ \n"):
                    raise MathError(f"`{rest[:40]}` is not a definition. Use `\\newcommand`.")
        except MathError as fault:
            raise error(f"In `macros`: {fault}", file, line) from None
        return macros

    def mathml(self, source: str, display: bool, line: int) -> str:
        """One `<math>` element; nothing for a formula that only defines commands."""
        from builder.math.mathml import mathml

        self._check(source)
        texts: list[str] = []

        def aside(html: str) -> str:
            """This goes round the converter, so it is never read as LaTeX."""
            texts.append(html)
            return rf"\text{{{_TEXT}{len(texts) - 1}{_TEXT}}}"

        latex = source
        if "\\val" in latex or "%" in latex:
            latex = re.sub(_COMMAND, lambda match: self._expand(match, aside), latex, flags=re.S)
        try:
            latex = self.macros.expand(latex)
            latex = re.sub(REFERENCE, lambda m: aside(self._ledger.reference(m[2], line, bool(m[1]))), latex)
            html = mathml(latex, display, self.macros.known) if latex.strip() else ""
        except MathError as fault:
            raise ProseError(str(fault), min(fault.lines_down, source.rstrip().count("\n"))) from None
        for label, number in re.findall(r' id="([^"]+)"><mtext>\((.*?)\)</mtext>', html):
            self._ledger.numbers[self._ledger.claim_id(unquote(unescape(label)), line)] = unescape(number)
        return re.sub(f"{_TEXT}([0-9]+){_TEXT}", lambda match: texts[int(match[1])], html) if texts else html

    def _check(self, source: str) -> None:
        if len(source) > limits.FORMULA_CHARACTERS:
            limit = f"{limits.FORMULA_CHARACTERS:,} characters"
            raise ProseError(f"This formula is over the limit of {limit}. Split it up.")
        for match in re.finditer(r"\{\{ ++(\w++)[^{}]*+(?<= )\}\}", source) if "{{ " in source else ():
            if match[1] in self._names:
                message = (
                    f"In math, braces only group. Write `\\val{{{match[0][2:-2].strip()}}}` for the value."
                )
                raise ProseError(message, source.count("\n", 0, match.start()))

    def _expand(self, match: re.Match[str], aside: Callable[[str], str]) -> str:
        if match[0][0] == "%":  # `50%` is no comment.
            return "\\%" if match.string[: match.start()][-1:].isdigit() else ""
        if match[1] is None:
            return match[0]
        try:
            text = self._evaluate(match[1])
        except ProseError as fault:
            raise ProseError(str(fault), match.string.count("\n", 0, match.start())) from None
        if number := re.fullmatch(_NUMBER, text):
            power = rf"\times 10^{{{number[2]}}}" if number[2] else ""
            latex = number[1] + power + number[3].replace("%", "\\%")
        else:
            latex = aside(escape(text))
        return f"{{{latex}}}" + "\n" * match[0].count("\n")
