import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from scipy.special import expit, huber
from sklearn.metrics import mean_absolute_error, mean_pinball_loss

import boosting
from boosting import Absolute, Huber, Log, Quantile, Squared, datasets

random = np.random.default_rng(0)
Y, F, W = random.normal(size=31), random.normal(size=31), random.uniform(0.1, 2, 31)


def targets(loss):
    return (Y > 0) * 1.0 if loss == Log() else Y


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Huber(0.7), Quantile(0.2), Log()], ids=repr)
def test_the_negative_gradient_is_the_slope_downhill(loss):
    y = targets(loss)
    slope = (loss.value(y, F + 1e-6) - loss.value(y, F - 1e-6)) / 2e-6
    assert_allclose(loss.negative_gradient(y, F), -slope, atol=1e-8)


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Quantile(0.2), Log()], ids=repr)
def test_the_start_is_the_best_constant(loss):
    y = targets(loss)
    best = minimize_scalar(lambda c: W @ loss.value(y, c), tol=1e-12).x
    assert_allclose(loss.start(y, W), [best], atol=1e-6)


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Quantile(0.2), Huber(100)], ids=repr)
def test_the_leaf_value_is_the_best_step(loss):
    best = minimize_scalar(lambda step: W @ loss.value(Y, F + step), tol=1e-12).x
    assert_allclose(loss.leaf_value(Y, F, W), best, atol=1e-6)


def test_the_log_leaf_value_is_a_newton_step():
    y, p = targets(Log()), expit(F)
    assert_allclose(Log().leaf_value(y, F, W), W @ (y - p) / (W @ (p * (1 - p))))


@pytest.mark.parametrize("rows", [40, 1200])
def test_curves_report_the_usual_metrics(rows):
    X, y, X_test, y_test = datasets.regression(n=rows, n_test=5000)
    delta = np.quantile(np.abs(y - np.median(y)), 0.9, method="inverted_cdf")
    for loss, metric in [
        ("squared", lambda y, F: np.mean((y - F) ** 2)),
        ("absolute", mean_absolute_error),
        (Quantile(0.3), lambda y, F: mean_pinball_loss(y, F, alpha=0.3)),
        (Huber(0.2), lambda y, F: huber(0.2, y - F).mean()),
        ("huber", lambda y, F: huber(delta, y - F).mean()),
    ]:
        model = boosting.fit(X, y, 0.3, 2, 5, loss)
        assert_allclose(
            model.staged_loss(X_test, y_test), [metric(y_test, F) for F in model.staged_predict(X_test)]
        )


@pytest.mark.parametrize("q", [0.1, 0.5, 0.9])
def test_quantile_fits_cover_their_share(q):
    X, y, X_test, y_test = datasets.regression(n=2000, n_test=4000)
    assert abs(np.mean(y_test <= boosting.fit(X, y, loss=Quantile(q)).predict(X_test)) - q) < 0.03
