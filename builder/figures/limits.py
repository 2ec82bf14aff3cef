"""How large a figure may be. Each limit is far above what the course uses."""

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

from builder.figures.origin import caller

if TYPE_CHECKING:
    from builder.figures.data.controls import Control

CONTROL_VALUES = 10_000
GRID_RUNS = 200_000
FIGURE_STATES = 50_000_000
COLUMN_VALUES = 250_000_000
TABLE_ROWS = 50_000
FIGURE_BYTES = 200_000_000


def check_product(controls: Sequence["Control"], limit: int, unit: str, each: int = 1) -> None:
    """Refuse controls whose combinations, of `each` units apiece, pass the limit."""
    size = prod(map(len, controls)) * each
    if size > limit:
        factors = [f"{control.name} ({len(control):,})" for control in controls]
        factors += [f"{each:,} {unit} each"] * (each > 1)
        raise caller().error(
            f"{' × '.join(factors)} makes {size:,} {unit}; the limit is {limit:,}. "
            "Give a control fewer values, or split the figure in two."
        )
