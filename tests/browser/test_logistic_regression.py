"""The logistic playground's script against scikit-learn, and the page under a reader's hands."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from content._shared import plane
from content.logistic_regression import model
from content.logistic_regression.playground import STEPS, penalty, playground, size
from tests.support.scripts import ScriptRunner

OPACITY_OF_MAP = """async chart => {
    const picture = new Image();
    picture.src = [...chart.querySelectorAll('image')].at(-1).href.baseVal;
    await picture.decode();
    const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    context.drawImage(picture, 0, 0);
    return [...context.getImageData(0, 0, picture.width, picture.height).data].filter((_, i) => i % 4 === 3);
}"""


@pytest.fixture(scope="module")
def run(browser):
    with browser.new_page() as page:
        yield ScriptRunner(page, playground)


@pytest.fixture(scope="module")
def remarks(run):
    return run.export("REMARKS")


def table(X, labels=model.LABELS):
    rows = zip(np.reshape(X, (-1, 2)).tolist(), labels, strict=True)
    return {"points": [{"x": x, "y": y, "label": int(label)} for (x, y), label in rows]}


def test_the_baked_opening_is_the_browsers(run, open_lesson):
    tables = run()["tables"]
    for name in ("boundary", "losses", "now"):
        assert tables[name] == [pytest.approx(row, abs=0.0006) for row in run.baked[name]], name
    baked, live = run.opening_readouts()
    assert baked == live

    static = open_lesson("logistic-regression").page
    static.route("**/*.js", lambda route: route.fulfill(body=""))
    static.reload()
    expect(static.locator("#playground")).to_have_attribute("data-state", "static")
    live = open_lesson("logistic-regression").figure("playground").element
    maps = [where.locator(".chart").first.evaluate(OPACITY_OF_MAP) for where in (static, live)]
    assert len(maps[0]) == run.export("PIXELS") ** 2
    assert maps[0] == maps[1]


@pytest.mark.parametrize(("features", "degree"), [("linear", 1), ("quadratic", 2)])
@pytest.mark.parametrize("preset", model.PRESETS)
def test_descent_reaches_scikit_learns_model(run, remarks, preset, features, degree):
    X, labels = model.PRESETS[preset][:75], model.LABELS[:75]
    expand = PolynomialFeatures(degree, include_bias=False).fit_transform
    oracle = LogisticRegression(C=1 / (0.03 * len(X)), tol=1e-10).fit(expand(X), labels)
    result = run(table(X, labels), features=features, penalty=0.03, size=2, step=STEPS)
    tables, readouts = result["tables"], result["readouts"]

    chances = oracle.predict_proba(expand(plane.pixels(run.export("PIXELS"))))[:, 1]
    assert np.abs(tables["map"][0]["picture"]["values"] - chances).max() < 1e-4
    loss = log_loss(labels, oracle.predict_proba(expand(X))) + 0.03 / 2 * np.sum(oracle.coef_**2)
    assert readouts["loss"] == pytest.approx(loss)
    assert readouts["accuracy"] == f"{oracle.score(expand(X), labels):.0%}"
    assert readouts["remark"] == remarks["settled"]
    ends = [[piece[f"x{end}"], piece[f"y{end}"]] for piece in tables["boundary"] for end in ("", "_end")]
    assert np.abs(logit(oracle.predict_proba(expand(ends))[:, 1])).max() < 0.005


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.tuples(st.floats(-1, 1), st.floats(-1, 1), st.booleans()), min_size=1, max_size=8),
    st.sampled_from(size.values),
    st.sampled_from(penalty.values),
)
def test_any_run_stays_finite(run, points, size, penalty):
    X, labels = np.hsplit(np.array(points), [2])
    result = run(table(X, labels[:, 0]), features="quadratic", size=size, penalty=penalty, step=STEPS)
    assert result["tables"]["losses"][0]["loss"] == pytest.approx(np.log(2))
    assert 0 <= result["readouts"]["loss"] <= 1000


@pytest.mark.parametrize(
    ("points", "state", "remark"),
    [
        (table([], []), {}, "empty"),
        (table([0.5, 0.5], [1]), {}, "alone"),
        (table(model.PRESETS["moons"], np.zeros(model.COUNT)), {}, "alone"),
        (table([0.2, 0.2, 0.2, 0.2], [0, 1]), {}, "settled"),
        (table([0, -0.5, 0, 0.5], [0, 1]), {}, "separated"),
        (table(model.PRESETS["apart"]), {"size": 50, "step": STEPS}, "separated"),
        ({}, {"step": 0}, "start"),
        ({}, {"size": 50, "step": 10}, "overshooting"),
        ({}, {"size": 10, "penalty": 0.3, "step": 8}, "diverged"),
    ],
)
def test_awkward_input_gets_a_sentence(run, remarks, points, state, remark):
    assert run(points, **state)["readouts"]["remark"] == remarks[remark]


def test_the_challenges_answers_solve_them(run):
    late = {"size": 5, "step": STEPS}
    xor = table(model.PRESETS["xor"])
    assert run(xor, data="xor", features="quadratic", **late)["flags"] == {"crossed": True, "stumped": False}
    assert not run(xor, data="xor", **late)["flags"]["crossed"]
    board = plane.pixels(6)
    stripes = table(board, np.arange(len(board)) % 2)
    assert run(stripes, features="quadratic", **late)["flags"]["stumped"]


@pytest.mark.parametrize(
    ("right", "shown", "flags"),
    [(138, "69%", ["stumped"]), (139, "70%", []), (178, "89%", []), (179, "90%", ["crossed"])],
)
def test_challenges_are_judged_on_the_accuracy_as_shown(run, right, shown, flags):
    pile = table(np.zeros((200, 2)), np.arange(200) < right)
    result = run(pile, data="xor", features="quadratic", size=5, step=STEPS)
    assert result["readouts"]["accuracy"] == shown
    assert [name for name, solved in result["flags"].items() if solved] == flags


def test_play_alone_solves_no_challenge(run):
    assert not any(any(run(step=step)["flags"].values()) for step in range(STEPS + 1))


def test_painting_two_classes_separates_them(open_lesson, remarks):
    tab = open_lesson("logistic-regression")
    figure, mouse = tab.figure("playground"), tab.page.mouse
    figure.press("Clear")
    assert figure.readout("remark") == remarks["empty"]
    for brush, y, remark in (("Dots", 0.5, "alone"), ("Triangles", -0.5, "separated")):
        figure.press(brush)
        mouse.move(*figure.point(0, -0.6, y))
        mouse.down()
        mouse.move(*figure.point(0, 0.6, y), steps=8)
        mouse.up()
        figure.settle()
        assert figure.readout("remark") == remarks[remark]
    assert figure.readout("accuracy") == "100%"
    expect(figure.element.locator("output[name=loss]")).to_have_accessible_name("Log loss + penalty")
    figure.click(1, x=100)
    assert figure.state["step"] == pytest.approx(100, abs=1)
