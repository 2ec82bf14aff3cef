"""The NumPy behind the two regression pages' fixed pictures and quoted numbers."""

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from content.linear_regression import model as linear
from content.logistic_regression import model as logistic


@pytest.mark.parametrize("preset", linear.PRESETS)
def test_descent_finds_scipys_line_only_under_the_limit(preset):
    points = linear.PRESETS[preset]
    oracle = linregress(*points.T)
    assert linear.best_line(points) == pytest.approx([oracle.slope, oracle.intercept])
    assert linear.r_squared(points) == pytest.approx(oracle.rvalue**2)
    under, over = linear.descend(points, [0, 0], linear.size_limit(points) * np.array([0.99, 1.01]), 1000)[
        :, -1
    ]
    assert under == pytest.approx([oracle.slope, oracle.intercept], abs=1e-6)
    assert linear.error(points, over) > 1e6


def test_descent_finds_scikit_learns_weights():
    X = logistic.PRESETS["overlap"]
    oracle = LogisticRegression(C=np.inf, tol=1e-10).fit(X, logistic.LABELS)
    weights, scores = (steps[-1] for steps in logistic.descend("overlap", "linear", 5, 2000))
    assert weights == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], abs=1e-4)
    loss = log_loss(logistic.LABELS, oracle.predict_proba(X))
    assert logistic.log_loss(scores, logistic.LABELS) == pytest.approx(loss)
    assert logistic.accuracy(scores) == oracle.score(X, logistic.LABELS)
