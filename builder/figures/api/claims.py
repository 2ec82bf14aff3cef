"""Statements in the prose that the build checks against the data."""

import numpy as np
from numpy.typing import ArrayLike

from builder.errors import Problem
from builder.figures.arguments import checked
from builder.figures.data.cells import as_array
from builder.figures.data.columns import Column
from builder.figures.origin import caller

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
        failed.append(Problem(message, *caller()))
