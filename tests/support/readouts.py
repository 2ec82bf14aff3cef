"""What a lesson's figures show in every state, without a browser."""

import numpy as np
from numpy.typing import NDArray

from builder import Challenge, Column, Figure


def written(figure: Figure, readout: str) -> NDArray[np.float64]:
    """The number that a readout shows, over the axes of its column."""
    [column] = (each.value for each in figure.readouts if each.name == readout)
    cells, where = np.unique(column.values, return_inverse=True)
    return np.array([float(column.text(cell)) for cell in cells])[where]


def solved(challenge: Challenge) -> NDArray[np.generic]:
    """Whether a challenge is solved, over the axes of its column."""
    assert isinstance(challenge.solved, Column)
    return np.asarray(challenge.solved.values)


def solved_by_playing(challenge: Challenge) -> bool:
    """Whether moving only the stage solves it, from its start or from the opening state."""
    opening = challenge.figure.opening
    assert isinstance(challenge.solved, Column)
    stages = {"stage": challenge.solved.sizes["stage"]}
    starts = (
        {name: at for name, at in (opening | start).items() if name != "stage"}
        for start in ({}, challenge.start)
    )
    return any(any(challenge.solved.cells(state, stages)) for state in starts)
