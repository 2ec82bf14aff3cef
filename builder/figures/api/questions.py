"""A question for the reader, with a reason for each wrong answer."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

from builder.figures.arguments import checked
from builder.figures.origin import caller


class Question:
    """With text for an `answer` it is multiple choice; with a number, the reader types one.

    `wrong` maps each other choice, or each likely slip, to its reason. All text is Markdown.
    """

    @checked
    def __init__(
        self,
        task: str,
        answer: str | float,
        *,
        why: str,
        wrong: Mapping[Any, str] | None = None,
        tolerance: float = 0.0,
    ) -> None:
        self.task, self.answer, self.why, self.wrong = task, answer, why, dict(wrong or {})
        if isinstance(answer, str):
            if not self.wrong or answer in self.wrong or not all(isinstance(c, str) for c in self.wrong):
                raise caller().error(
                    'Give the other choices, as in `wrong={"A choice": "Why it is wrong."}`.'
                )
            return
        if any(isinstance(slip, str) for slip in self.wrong) or not all(map(isfinite, (answer, *self.wrong))):
            raise caller().error(
                "A numeric question's answer, and the keys of `wrong`, must be finite numbers."
            )
        self.tolerance = abs(tolerance)
        if any(abs(slip - answer) <= self.tolerance for slip in self.wrong):
            raise caller().error("A wrong answer lies within `tolerance` of the right one. Change either.")
