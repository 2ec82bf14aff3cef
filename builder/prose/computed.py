"""Expressions and formulas as HTML."""

import re
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from builder.figures.baked import Baked
from builder.prose.formulas import Formulas
from builder.prose.ledger import Ledger
from builder.prose.memo import Memo
from builder.prose.placing import Placed, Placing

if TYPE_CHECKING:
    from builder.prose.expressions import Expressions

_NUMBER = r"-?\d[\d,]*+(?:\.\d+)?(?:e-?\d+)?%?"
_NUMBERS = re.compile(rf"{_NUMBER}(?:,? {_NUMBER})*+")


class Computed:
    """Fills in what one page computes. A result is always text, never Markdown, HTML or LaTeX."""

    def __init__(self, baked: Baked | None, placing: Placing, ledger: Ledger, memo: Memo) -> None:
        self.memo = memo
        self.placing = placing
        self._baked = baked
        self._ledger = ledger
        self._formulas = Formulas(self.text, set(baked.values if baked else ()))

    @cached_property
    def _expressions(self) -> "Expressions":
        from builder.prose.expressions import Expressions

        return Expressions(self._baked, self.placing.blocks)

    def _value(self, source: str) -> str | Placed:
        # A result depends on the order of the figures, through their numbers.
        order = tuple(placed.name for placed in self.placing.order)
        return self.memo.recall((order, source), lambda: self._expressions.value(source))

    def text(self, source: str) -> str:
        """An expression's result."""
        value = self._value(source)
        return f"Figure {value.number}" if isinstance(value, Placed) else value

    def html(self, source: str, line: int) -> str:
        """An expression's result in a sentence, where a figure becomes a link to it."""
        value = self._value(source)
        if isinstance(value, Placed):
            mark = self._ledger.mark(f"#{value.id}", line, "link")
            return f'<a class="figure-link" href="{mark}">Figure {value.number}</a>'
        return escape(value.replace("-", "−") if _NUMBERS.fullmatch(value) else value)

    def inline_math(self, source: str) -> str:
        """A formula within a paragraph, given with its dollars."""
        if source.startswith("$$"):
            return self.display_math(source[2:-2], "span")
        return self._formulas.mathml(source[1:-1].strip("`"), display=False)

    def display_math(self, latex: str, tag: str = "div") -> str:
        """A formula on its own line. It may scroll, so the keyboard must be able to reach it."""
        mathml = self._formulas.mathml(latex, display=True)
        self._ledger.note_ids(mathml)
        return f'<{tag} class="formula" tabindex="0">{mathml}</{tag}>'
