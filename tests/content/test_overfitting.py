from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from boosting import datasets
from content.overfitting import model, playing, resampling

LINE = np.linspace(0, 1, 41)


def sample(seed, n):
    data = datasets.regression("sine", 0.3, seed, n=n)
    return data.X[:, 0], data.y, data.X_test[:, 0], data.y_test


def exact_fit(x, y, terms):
    """The normal equations, solved in fractions."""
    powers = np.array([[Fraction(2 * value - 1) ** k for k in range(terms)] for value in x])
    system = powers.T @ np.column_stack([powers, [Fraction(value) for value in y]])
    for pivot in range(terms):
        row = system[pivot] / system[pivot, pivot]
        system -= np.outer(system[:, pivot], row)
        system[pivot] = row
    return system[:, -1].astype(float)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 99), st.sampled_from([40, 160]), st.integers(0, 15))
def test_fits_and_errors_match_numpy(seed, n, degree):
    x, y, x_test, y_test = sample(seed, n)
    oracle = np.polynomial.Legendre.fit(x, y, degree)
    fits = model.fit(x, y)
    assert model.predict(fits, LINE)[degree] == pytest.approx(oracle(LINE), rel=1e-6, abs=1e-6)
    error = model.mean_squared_error(fits, x_test, y_test)[degree]
    assert error == pytest.approx(np.mean((oracle(x_test) - y_test) ** 2), rel=1e-6)


@pytest.mark.parametrize("seed", [3, 4])
def test_degree_15_on_20_points_matches_exact_arithmetic(seed):
    x, y, _, _ = sample(seed, 20)
    assert model.fit(x, y)[15] == pytest.approx(exact_fit(x, y, 16), rel=1e-6)


@pytest.mark.parametrize("degree", [1, 6, 15])
def test_a_batch_of_penalties_matches_scikit_learn(degree):
    x, y, _, _ = sample(2, 20)
    penalties = [0.001, 0.1, 1]
    for penalty, fits in zip(penalties, model.fit(x, y, penalties), strict=True):
        oracle = Ridge(penalty, solver="svd").fit((2 * x[:, None] - 1) ** np.arange(1, degree + 1), y)
        assert fits[degree] == pytest.approx([oracle.intercept_, *oracle.coef_, *[0] * (15 - degree)])


@pytest.mark.parametrize("degree", [0, 3, 12])
def test_error_parts_match_a_simulation(degree):
    draw, x, noise, count = np.random.default_rng(0), np.linspace(0, 1, 20), 0.3, 20_000
    y = datasets.sine(x)[:, None] + noise * draw.standard_normal((len(x), count))
    fitted = np.polynomial.polynomial.polyval(LINE, np.polynomial.polynomial.polyfit(x, y, degree))
    truth = datasets.sine(LINE)
    y_test = truth + noise * draw.standard_normal(fitted.shape)

    parts = model.error_parts(x, datasets.sine(x), LINE, truth, np.array([noise]), penalty=0)
    bias_squared, variance, floor = (part[0, degree] for part in parts)
    assert bias_squared == pytest.approx(np.mean((fitted.mean(axis=0) - truth) ** 2), abs=1e-4)
    assert variance == pytest.approx(fitted.var(axis=0).mean(), rel=0.03)
    assert bias_squared + variance + floor == pytest.approx(np.mean((fitted - y_test) ** 2), rel=0.01)


def test_the_sandbox_holds_a_wild_fit_as_it_is():
    x, y, _, _ = sample(playing.seed.default, 20)
    held = playing.curves.cells(playing.sandbox.opening | {"degree": 15}, {"row": len(playing.places)})
    assert min(held) < -400
    assert held == pytest.approx(np.polynomial.Legendre.fit(x, y, 15)(playing.places), abs=0.003)


def test_no_degree_has_a_lower_test_error_than_the_best():
    test, best = playing.test.values, playing.best.values
    assert (np.take_along_axis(test, best[..., None], axis=-1) <= test).all()


def test_the_parts_add_up_as_shown_in_every_state():
    shown = {readout.name: readout.value.codes.astype(int) for readout in resampling.resamples.readouts}
    assert np.array_equal(shown["bias"] + shown["variance"] + shown["floor"], shown["expected"])
