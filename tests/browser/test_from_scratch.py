"""The lesson that writes a booster, by what it shows and by the code that a reader copies from it."""

import subprocess
import sys

PAGE = "from-scratch"


def python(code, folder):
    """What the code prints, run away from this project."""
    command = [sys.executable, "-I", "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_sweep_moves_one_residual_at_a_time(open_lesson):
    figure = open_lesson(PAGE).figure("split-sweep")
    assert figure.readout("left-sum") == "-9"
    figure.set(left=4)
    assert (figure.readout("left-sum"), figure.readout("right-sum")) == ("-17", "17")
    assert figure.readout("gain") == "17²/4 + 17²/4 = 144.5"


def test_a_call_marks_the_rows_that_it_was_given(open_lesson):
    figure = open_lesson(PAGE).figure("recursion")
    figure.set(call=7)
    [points] = (rows for rows in figure.rows(0).values() if "inside" in rows[0])
    assert [point["residual"] for point in points if point["inside"]] == [9, 8]


def test_the_whole_program_prints_the_readouts(open_lesson, tmp_path):
    figure = open_lesson(PAGE).figure("own-booster")
    figure.set(rate=0.3, depth=2, stage=37)
    figure.element.get_by_text("The whole program").click()
    lines = python(figure.element.locator("pre").inner_text(), tmp_path).splitlines()
    assert [line.split()[-1] for line in lines] == [figure.readout("train"), figure.readout("test")]
