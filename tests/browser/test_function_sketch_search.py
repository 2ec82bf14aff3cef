"""The sketch finder's model, run in Chromium and checked against NumPy and SciPy."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import least_squares

from benchmarks.sketches import SHAPES, sketch, sketches
from benchmarks.sketching import load_finder, missed
from content.function_sketch.families import FAMILIES, PRICE

NUMPY = {
    name: getattr(np, name)
    for name in ("sin", "tan", "cosh", "exp", "sqrt", "cbrt", "abs", "floor", "sign", "mod")
} | {"asin": np.arcsin, "atan": np.arctan, "ln": np.log, "min": np.minimum, "max": np.maximum}
VIEW = {"width": 10, "height": 10}
X = np.linspace(-4, 4, 200)
WITH_JUMPS = ("Step", "Staircase", "Sawtooth", "Square wave")


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        load_finder(page)
        yield page


def stroke(x, y):
    return [{"x": a, "y": b} for a, b in np.column_stack(np.broadcast_arrays(x, y)).tolist()]


def run(page, script, strokes, view):
    """Run a script that sees `strokes`, `view` and their `samples`."""
    setup = "const [strokes, view] = JSON.parse(json), samples = sketch.sample(strokes, view);"
    return page.evaluate(f"json => {{ {setup} return {script} }}", json.dumps([strokes, view]))


def find(page, strokes, view=VIEW, price=PRICE, count=5):
    script = f"(found => [found.remark, found.best({price}, {count})])(finder.find(catalogue, strokes, view))"
    return run(page, script, strokes, view)


def samples(page, case):
    script = "[samples.x, samples.y, samples.weight].map(column => [...column])"
    return np.array(run(page, script, case["strokes"], case["view"]))


def evaluate(text, x, **values):
    with np.errstate(all="ignore"):
        return eval(text.removeprefix("y = ").replace("^", "**"), {**NUMPY, **values, "x": x}) + 0 * x


def test_every_family_has_a_shape_to_be_tested_on():
    assert [family.name for family in FAMILIES] == list(SHAPES)
    assert len({family.formula for family in FAMILIES}) == len(SHAPES) >= 30


def test_the_true_family_is_in_the_top_three_nine_times_in_ten(page):
    assert np.mean(missed(page, sketches(seed=7, each=5))) <= 0.1


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_scipy_agrees_on_the_error_and_cannot_lower_it(page, family):
    case = sketch(family.name, np.random.default_rng(11), wobble=0.002, jitter=0.0005)
    script = f"search.search(catalogue.families, samples).find(fit => fit.family.name === '{family.name}')"
    fit = run(page, script, case["strokes"], case["view"])
    x, y, weight = samples(page, case)
    origin = fit["values"].pop("m")
    formula = re.sub(r"\bx\b(?! - [cs])", f"(x - {origin})", family.formula)

    def misses(numbers):
        return weight * (y - evaluate(formula, x, **dict(zip(fit["values"], numbers, strict=True))))

    start = np.array(list(fit["values"].values()))
    assert len(start) == fit["family"]["size"]
    assert np.sqrt(np.mean(misses(start) ** 2)) == pytest.approx(fit["error"], rel=1e-6)
    assert fit["error"] < (0.015 if family.name in WITH_JUMPS else 0.005)
    polished = least_squares(lambda numbers: np.nan_to_num(misses(numbers), nan=1), start, method="lm")
    assert np.sqrt(np.mean(polished.fun**2)) > 0.98 * fit["error"]


@pytest.mark.parametrize("name", list(SHAPES))
def test_copied_text_is_tidy_and_gives_the_curve_that_is_drawn(page, name):
    case = sketch(name, np.random.default_rng([5, *name.encode()]))
    x, y, weight = samples(page, case)
    height = case["view"]["height"]
    across, up = f"[{x.min()}, {x.max()}]", f"[{y.min() - height}, {y.max() + height}]"
    script = f"""finder.find(catalogue, strokes, view).best({PRICE}, 5).map(match => ({{...match,
        curve: finder.trace(match.tree, {across}, {up})}}))"""
    matches = run(page, script, case["strokes"], case["view"])
    assert matches
    for match in matches:
        text = match["text"]
        assert not re.search(r"[-+] -|--|(?<![\d.e-])[01]\*|[-+] 0(?![.\d])|\^1(?![.\d])|\d{12}", text)
        drawn = np.array([[point["x"], point["y"]] for point in match["curve"] if point["y"] is not None])
        copied = evaluate(text, drawn[:, 0])
        assert np.mean(np.isclose(copied, drawn[:, 1], rtol=1e-9, atol=1e-6 * height)) > 0.99, text
        misses = weight * (y - evaluate(text, x))
        # A root or logarithm that starts at the sketch's very end has no value just beyond it.
        assert np.isnan(misses).sum() <= 4
        assert np.sqrt(np.nansum(misses**2) / len(x)) <= match["error"] * (1 + 1e-6), text
        typeset = "".join(ElementTree.fromstring(f"<p>{match['math']}</p>").itertext())
        assert all(number in typeset for number in re.findall(r"\d+\.?\d*", text))


@pytest.mark.parametrize(
    "text",
    [
        "y = 3",
        "y = 0",
        "y = x",
        "y = -0.5*x + 1",
        "y = 0.4*x^2 - 3",
        "y = 2*sin(1.5*x)",
        "y = -sin(2*x + 1) + 1",
        "y = abs(x - 1) - 2",
        "y = 0.5*exp(0.5*x)",
        "y = 2*ln(x + 4.5)",
        "y = 2*ln(4.5 - x)",
        "y = 3*exp(-(x + 1)^2)",
        "y = 4/(1 + exp(-2*x))",
    ],
)
def test_a_clean_curve_gets_its_own_equation_back(page, text):
    _, matches = find(page, [stroke(X, evaluate(text, X))])
    assert matches[0]["text"] == text


def test_the_price_trades_error_for_parameters(page):
    wobbly = [stroke(X, 0.5 * X + 0.08 * np.sin(2 * X))]
    assert find(page, wobbly)[1][0]["name"] == "Line"
    assert find(page, wobbly, price=0)[1][0]["name"] == "Sine on a slope"


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1e-3, 1e3), (1, -1e6)])
def test_far_out_coordinates_keep_enough_digits(page, scale, offset):
    x, y = offset + scale * X, offset + scale * (0.15 * X**3 - 1.5 * X)
    _, [best, *_] = find(page, [stroke(x, y)], {"width": 10 * scale, "height": 10 * scale})
    assert best["name"] == "Cubic"
    assert abs(evaluate(best["text"], x) - y).max() < 0.1 * scale


def test_direction_and_speed_of_the_pen_do_not_matter(page):
    slow_then_fast = 4 - 8 * np.linspace(0, 1, 400) ** 3
    assert find(page, [stroke(slow_then_fast, 2 * np.sin(slow_then_fast))])[1][0]["text"] == "y = 2*sin(x)"


def test_a_pole_is_a_gap_in_the_curve(page):
    side = np.linspace(0.25, 4, 100)
    _, [best, *_] = find(page, [stroke(side, 1 / side), stroke(-side, -1 / side)])
    assert best["text"] == "y = 1/x"
    curve = page.evaluate("tree => finder.trace(tree, [-5, 5], [-5, 5])", best["tree"])
    gaps = [point["x"] for point in curve if point["y"] is None]
    assert gaps
    assert max(map(abs, gaps)) < 0.1


@pytest.mark.parametrize(
    ("strokes", "words"),
    [
        ([], "Draw a curve"),
        ([[]], "Draw a curve"),
        ([stroke([1], [1])], "dot"),
        ([stroke([1] * 50, 1)], "dot"),
        ([stroke(X / 100, X / 100)], "dot"),
        ([stroke([-3], [1]), stroke([3], [2])], "dot"),
        ([stroke(2, X)], "vertical"),
        ([stroke(2 + 0.05 * np.sin(9 * X), X)], "vertical"),
        ([stroke(3 * np.cos(X), 3 * np.sin(X))], "doubles back"),
        ([stroke(0.5 * np.cos(X), 0.5 * np.sin(X))], "doubles back"),
        ([stroke(X**2 / 3, X)], "doubles back"),
        ([stroke(3 * np.sin(X), 2 * np.sin(2 * X))], "doubles back"),
        ([stroke(X, 1), stroke(X, -1)], "doubles back"),
    ],
)
def test_what_is_no_function_gets_a_sentence(page, strokes, words):
    remark, matches = find(page, strokes)
    assert words in remark
    assert matches == []


def test_going_over_the_same_line_twice_is_still_a_line(page):
    there_and_back = np.r_[X, X[::-1]]
    assert find(page, [stroke(there_and_back, there_and_back)])[1][0]["text"] == "y = x"


def test_a_very_long_stroke_is_taken(page):
    x = np.linspace(-4, 4, 200_000)
    assert find(page, [stroke(x, x)])[1][0]["text"] == "y = x"


POINTS = st.fixed_dictionaries({"x": st.floats(-5, 5), "y": st.floats(-5, 5)})


@settings(max_examples=80)
@given(strokes=st.lists(st.lists(POINTS, max_size=8), max_size=3))
def test_any_scribble_gets_equations_or_a_sentence(page, strokes):
    remark, matches = find(page, strokes)
    assert remark or matches
    assert not re.search("NaN|Infinity|undefined|null", json.dumps(matches))
