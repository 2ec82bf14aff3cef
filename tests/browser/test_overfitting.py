import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Ridge

from boosting import datasets


def test_the_sandbox_shows_the_fit_and_its_errors(open_lesson):
    sandbox = open_lesson("overfitting").figure("sandbox")
    sandbox.set(size=40, noise=0.2, seed=1, degree=9)
    X, y, X_test, y_test = datasets.regression("sine", 0.2, 1, n=40)
    fits = [np.polynomial.Legendre.fit(X[:, 0], y, degree) for degree in range(16)]
    test = [np.mean((fit(X_test[:, 0]) - y_test) ** 2) for fit in fits]
    assert sandbox.readout("test-mse") == f"{test[9]:.3f}"
    assert sandbox.readout("train-mse") == f"{np.mean((fits[9](X[:, 0]) - y) ** 2):.3f}"
    curve = max(sandbox.rows(0).values(), key=len)
    assert [row["y"] for row in curve] == pytest.approx([fits[9](row["x"]) for row in curve], abs=0.003)

    sandbox.press("Jump to best degree")
    assert sandbox.state["degree"] == np.argmin(test)

    sandbox.click(1, x=15)
    sandbox.set(ridge=0.1)
    powers, test_powers = ((2 * x - 1) ** np.arange(1, 16) for x in (X, X_test))
    penalised = Ridge(0.1).fit(powers, y).predict(test_powers)
    assert sandbox.readout("test-mse") == f"{np.mean((penalised - y_test) ** 2):.3f}"


def test_the_parts_add_up_to_the_test_error(open_lesson):
    resamples = open_lesson("overfitting").figure("resamples")
    for degree in (1, 5, 12, 15):
        resamples.set(degree=degree)
        bias, variance, floor, expected, measured = (
            float(resamples.readout(name)) for name in ("bias", "variance", "floor", "expected", "measured")
        )
        assert floor == 0.09
        assert bias + variance + floor == pytest.approx(expected)
        assert measured == pytest.approx(expected, rel=0.05)
        assert (bias > variance) == (degree == 1)


def test_boosting_is_scored_on_the_same_points(open_lesson):
    versus = open_lesson("overfitting", "versus.target=step&versus.stage=8&versus.degree=5").figure("versus")
    X, y, X_test, y_test = datasets.regression("step", 0.3, versus.state["seed"])
    boosted = GradientBoostingRegressor(n_estimators=8, learning_rate=0.3, max_depth=2, random_state=0)
    predictions = {
        "boosting-mse": boosted.fit(X, y).predict(X_test),
        "polynomial-mse": np.polynomial.Legendre.fit(X[:, 0], y, 5)(X_test[:, 0]),
    }
    for name, predicted in predictions.items():
        assert versus.readout(name) == f"{np.mean((predicted - y_test) ** 2):.3f}"


def test_errors_below_the_log_axis_are_cut_off_at_its_edge(open_lesson):
    sandbox = open_lesson("overfitting", "sandbox.noise=0").figure("sandbox")
    marks = sandbox.element.locator(".chart").nth(1).locator("svg:visible :is(.mark-line, .mark-symbol)")
    assert marks.evaluate_all("groups => groups.map(group => !!group.closest('[clip-path]'))") == [True] * 4
