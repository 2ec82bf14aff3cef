"""The linear playground's script against SciPy and scikit-learn, and the page under a reader's hands."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression

from content.linear_regression import model
from content.linear_regression.pace import steps_needed
from content.linear_regression.playground import playground
from tests.support.scripts import ScriptRunner

places = st.tuples(st.integers(-200, 400), st.integers(-200, 600))
clouds = st.lists(places, min_size=1, max_size=12).map(lambda cloud: np.array(cloud) / 100)


@pytest.fixture(scope="module")
def run(browser):
    with browser.new_page() as page:
        yield ScriptRunner(page, playground)


@pytest.fixture(scope="module")
def remarks(run):
    return run.export("REMARKS")


def table(points):
    return {"points": [{"x": x, "y": y} for x, y in np.reshape(points, (-1, 2)).tolist()]}


def fields(rows, *names):
    return np.array([[row[name] for name in names] for row in rows])


def drawn_points(figure):
    return fields(
        next(rows for rows in figure.rows(0).values() if len(rows) > 2 and "fitted" not in rows[0]), "x", "y"
    )


def test_the_baked_opening_is_the_browsers(run):
    for name, rows in run()["tables"].items():
        assert rows == [pytest.approx(row, abs=0.001) for row in run.baked[name]], name
    baked, live = run.opening_readouts()
    assert baked == live


@settings(derandomize=True, deadline=None, max_examples=40)
@given(clouds, st.sampled_from([0.01, 0.1, 0.25, 0.5]))
def test_any_points_give_the_oracles_line_surface_and_path(run, remarks, points, size):
    result = run(table(points), size=size, step=60, slope=1.5, intercept=-2)
    tables, readouts = result["tables"], result["readouts"]
    x, y = points.T
    oracle = LinearRegression().fit(x[:, None] - x[0], y)
    best = [oracle.coef_[0], oracle.intercept_ - oracle.coef_[0] * x[0]]
    assert fields(tables["bottom"], "slope", "intercept")[0] == pytest.approx(best, abs=1e-8)
    assert fields(tables["residuals"], "fitted")[:, 0] == pytest.approx(np.polyval(best, x), abs=1e-8)
    assert readouts["r2"] == (
        pytest.approx(oracle.score(x[:, None] - x[0], y), abs=1e-8) if np.ptp(y) else None
    )
    assert readouts["limit"] == np.floor(np.round(1000 * model.size_limit(points), 6)) / 1000
    assert (remarks["diverging"] in readouts["remark"]) == (size > readouts["limit"])

    path = fields(tables["path"], "slope", "intercept")
    assert path == pytest.approx(model.descend(points, [1.5, -2], size, len(path) - 1), abs=1e-8)
    assert fields(tables["path"], "error")[:, 0] == pytest.approx(
        model.error(points, path), rel=1e-12, abs=1e-8
    )
    excess = model.error(points, fields(tables["contours"], "slope", "intercept")) - readouts["least"]
    assert excess == pytest.approx(fields(tables["contours"], "radius")[:, 0] ** 2)
    for name, line in (("best_line", best), ("current_line", path[-1])):
        ends = fields(tables[name], "x", "y")
        assert ends[:, 1] == pytest.approx(np.polyval(line, ends[:, 0]), abs=1e-6)


@pytest.mark.parametrize(
    ("points", "state", "remark"),
    [
        ([], {}, "empty"),
        ([[1, 2]], {}, "single"),
        ([[0.1, 0], [0.1, 2], [0.1, 5]], {}, "stacked"),
        ([[0.1, 2], [0.1, 2]], {}, "stacked"),
        ([[1, -2], [1.001, 6]], {}, "outside"),
        ([[-2, 0], [2, 1]], {"size": 0.25}, "bouncing"),
        (model.PRESETS["rising"], {"step": 60}, "arrived"),
        (model.PRESETS["rising"], {"size": 0.5, "step": 60}, "diverging"),
    ],
)
def test_awkward_input_gets_a_sentence(run, remarks, points, state, remark):
    assert run(table(points), **state)["readouts"]["remark"] == remarks[remark]


def test_a_stack_that_diverges_gets_both_sentences(run, remarks):
    remark = run(table([[4, 0], [4, 1]]), step=60)["readouts"]["remark"]
    assert remark == f"{remarks['stacked']} {remarks['diverging']}"


def test_the_challenges_answers_solve_them_and_no_preset_does(run):
    lowered = np.vstack([model.PRESETS["lever"][:-1], [3.5, 0]])
    assert run(table(lowered), data="lever")["flags"]["tipped"]
    centred = np.column_stack([np.linspace(-1, 1, 5), [0, 2, 1, 3, 2]])
    assert run(table(centred), size=0.45, step=60)["flags"]["tamed"]
    for name, points in model.PRESETS.items():
        assert not any(run(table(points), data=name, size=0.45, step=60)["flags"].values())


@pytest.mark.parametrize(("fall", "shown", "solved"), [(0.004, "0.00", False), (0.006, "−0.01", True)])
def test_downhill_is_judged_on_the_slope_as_shown(run, fall, shown, solved):
    result = run(table([[0, 1], [1, 1 - fall]]), data="lever")
    assert result["readouts"]["line"].startswith(f"ŷ = {shown}")
    assert result["flags"]["tipped"] == solved


@pytest.mark.parametrize("size", [0.07, 0.15, 0.21, 0.23])
def test_play_arrives_by_the_readouts_when_the_pace_figure_says_and_solves_nothing(run, remarks, size):
    for step in range(61):
        result = run(size=size, step=step)
        readouts = result["readouts"]
        excess = Decimal(f"{readouts['error']:.3f}") - Decimal(f"{readouts['least']:.3f}")
        arrived = readouts["remark"] == remarks["arrived"]
        assert arrived == (excess <= Decimal("0.01")) == (step >= steps_needed[size])
        assert not any(result["flags"].values())


def test_a_diverging_run_keeps_its_real_errors(open_lesson):
    figure = open_lesson("linear-regression").figure("pace")
    figure.set(size=0.28)
    points = model.PRESETS["rising"]
    errors = fields(max(figure.rows(0).values(), key=len), "error")[:, 0]
    assert errors == pytest.approx(
        model.error(points, model.descend(points, [-2.5, 3.8], 0.28, 60)), rel=1e-4
    )
    assert errors[-1] > 1e12


def test_the_line_follows_the_mouse_and_the_start_can_be_dragged(open_lesson):
    tab = open_lesson("linear-regression")
    figure, mouse = tab.figure("playground"), tab.page.mouse
    mouse.move(*figure.point(0, *model.PRESETS["rising"][0].tolist()))
    mouse.down()
    mouse.move(*figure.point(0, -1, 5), steps=3)
    mouse.up()
    figure.click(0, 3, 0)
    points = drawn_points(figure)
    assert points[[0, -1]] == pytest.approx(np.array([[-1, 5], [3, 0]]), abs=0.05)
    assert figure.readout("r2") == f"{linregress(*points.T).rvalue ** 2:.3f}"

    figure.click(1, 2, -2)
    assert (figure.state["slope"], figure.state["intercept"]) == (2, -2)
    figure.set(size=0.5, step=60)
    assert figure.readout("error") == "over a million"


def test_pressing_the_chosen_preset_brings_it_back(open_lesson):
    figure = open_lesson("linear-regression").figure("playground")
    preset = drawn_points(figure).tolist()
    chosen = figure.element.locator("input[name=data]:checked").element_handle()
    figure.click(0, 3, 0)
    edited = drawn_points(figure).tolist()
    chosen.click()
    figure.settle()
    assert drawn_points(figure).tolist() == preset != edited
    figure.element.locator(".toast [data-undo]").click()
    figure.settle()
    assert drawn_points(figure).tolist() == edited


def test_touch_and_keyboard_place_points(open_lesson, remarks):
    tab = open_lesson("linear-regression", width=390, has_touch=True)
    figure = tab.figure("playground")
    figure.press("Clear")
    assert figure.readout("remark") == remarks["empty"]
    tab.page.touchscreen.tap(*figure.point(0, 1, 4))
    expect(figure.element.locator("output[name=remark]")).to_have_text(remarks["single"])
    figure.press("Clear")
    chart = figure.element.locator(".chart").first
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):
        chart.press(key)
    expect(figure.element.locator("output[name=remark]")).to_have_text(remarks["stacked"])
