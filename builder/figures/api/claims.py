"""Statements in the prose that the build checks against the data."""

import ast
import linecache
from contextlib import suppress
from types import FrameType

import numpy as np
from numpy.typing import ArrayLike

from builder.errors import Problem
from builder.figures.arguments import checked
from builder.figures.data.cells import as_array
from builder.figures.data.columns import Column
from builder.figures.origin import authors_frame, caller

failed: list[Problem] = []


@checked
def claim(statement: str, holds: Column | ArrayLike) -> None:
    """Fail the build, by name, unless `holds` is true. An array must be true throughout."""
    holds = holds.values if isinstance(holds, Column) else holds
    verdicts = as_array(holds.compressed() if isinstance(holds, np.ma.MaskedArray) else holds)
    if verdicts.dtype != bool or verdicts.size == 0:
        raise caller().error(
            f"The claim {statement!r} needs a condition with no gaps, such as `error < 0.2`."
        )
    if not verdicts.all():
        message = f"This claim no longer holds: {statement}. Correct the prose and the claim, or the data."
        count = f"\n    false for {(~verdicts).sum():,} of {verdicts.size:,} values" * (verdicts.size > 1)
        failed.append(Problem(message + _compared(authors_frame()) + count, *caller()))


def _compared(frame: FrameType) -> str:
    """The claim's condition, and the values of its sides. These are worked out a second time."""
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
        calls = (
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and "claim" in ast.unparse(node.func)
        )
        call = next(call for call in calls if call.lineno <= frame.f_lineno <= (call.end_lineno or 0))
        condition = [*call.args, *(keyword.value for keyword in call.keywords)][-1]
        tests = [node for node in ast.walk(condition) if isinstance(node, ast.Compare)]
        sides = [side for test in tests for side in (test.left, *test.comparators)]
    except (SyntaxError, StopIteration):
        return ""
    lines = [ast.unparse(condition)]
    for source in dict.fromkeys(ast.unparse(side) for side in sides if not isinstance(side, ast.Constant)):
        with suppress(Exception):  # A name from inside a comprehension is gone by now.
            value = eval(source, frame.f_globals | dict(frame.f_locals))
            array = np.asarray(value.values if isinstance(value, Column) else value)
            lines.append(
                f"{source} = {' '.join(np.array2string(array, precision=6, threshold=8).split())[:200]}"
            )
    return "".join(f"\n    {line}" for line in lines)
