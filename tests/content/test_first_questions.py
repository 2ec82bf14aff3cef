"""The questions of the first four lessons, against answers worked out on paper."""

from importlib import import_module

import pytest


@pytest.mark.parametrize(
    ("lesson", "name", "answer"),
    [
        ("gradient_boosting", "second_stage", 0.2565 + 0.2565 / 2),
        ("gradient_boosting", "far_out", (-0.513 - 0.2565 + 0.07695 - 0.166725) / 2),
        ("losses", "leaf_step", 1),
        ("losses", "bakery", 0.75),
        ("classification", "leaf_value", 2.2 / 0.64),
        ("classification", "fourth_corner", 4),
        ("in_practice", "kept_stage", 3),
        ("in_practice", "to_report", 325),
    ],
)
def test_the_answer(lesson, name, answer):
    assert getattr(import_module(f"content.{lesson}.questions"), name).answer == pytest.approx(answer)
