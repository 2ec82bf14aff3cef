"""A challenge needs a choice: playing from its start, or from the opening state, does not solve it."""

from importlib import import_module

import pytest

from builder import Challenge


@pytest.mark.parametrize("lesson", ["classification", "decision_tree", "random_forest", "overfitting"])
def test_play_solves_no_challenge(lesson):
    names = vars(import_module(f"content.{lesson}.figures"))
    challenges = [each for each in names.values() if isinstance(each, Challenge)]
    assert challenges
    for challenge in challenges:
        figure = challenge.figure
        for start in (figure.opening, figure.opening | challenge.start):
            for slider in (control for control in figure.controls if control.play):
                states = [start | {slider.name: position} for position in range(len(slider))]
                assert not any(challenge.solved.cells(state, {})[0] for state in states), challenge.task
