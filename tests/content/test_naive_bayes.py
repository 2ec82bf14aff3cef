import re

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from boosting import datasets
from content._shared import boundary
from content.naive_bayes import model


def test_the_messages_are_varied_and_hold_no_address_or_phone_number():
    present = model.BAGS > 0
    shared = present * 1.0 @ present.T
    sizes = np.diag(shared)
    likeness = shared / (sizes[:, None] + sizes - shared)
    assert len(model.MESSAGES) >= 300
    assert np.triu(likeness, 1).max() < 0.5
    assert not [text for text in model.MESSAGES if re.search(r"@|://|[a-z]\.[a-z]|\d[\d -]{6}", text)]


@pytest.mark.parametrize("smoothing", [0.001, 1, 100])
def test_held_out_scores_match_refitting_without_the_message(smoothing):
    scores = model.held_out_scores(smoothing)
    for out in range(0, len(scores), 23):
        rest = np.delete(model.BAGS, out, axis=0)
        known = rest.any(axis=0)
        oracle = MultinomialNB(alpha=smoothing, fit_prior=False).fit(
            rest[:, known], np.delete(model.IS_SPAM, out)
        )
        expected = np.diff(oracle.predict_joint_log_proba(model.BAGS[None, out, known])).item()
        assert scores[out] == pytest.approx(expected)


def test_the_naive_model_matches_scikit_learn_and_the_full_one_scipy():
    data = datasets.classification(["moons", "xor"], n=60, n_test=20)
    naive = model.fit(data.X, data.y[0]).score(data.X_test, prior=0.2)
    full = model.fit(data.X, data.y[0], naive=False).score(data.X_test)
    for i, (X, y, X_test, _) in enumerate(zip(*data, strict=True)):
        oracle = GaussianNB(priors=[0.8, 0.2], var_smoothing=0).fit(X, y)
        assert naive[i] == pytest.approx(np.diff(oracle.predict_joint_log_proba(X_test))[:, 0])
        zero, one = (
            multivariate_normal(g.mean(axis=0), np.cov(g.T, bias=True)) for g in (X[y == 0], X[y == 1])
        )
        assert full[i] == pytest.approx(one.logpdf(X_test) - zero.logpdf(X_test))


def test_boundary_pieces_trace_a_circle():
    pieces = boundary.pieces(np.sum(boundary.NODES**2, axis=1) - 0.7**2)
    assert np.hypot(*pieces.reshape(-1, 2).T) == pytest.approx(0.7, abs=0.002)
    assert np.hypot(*(pieces[:, :2] - pieces[:, 2:]).T).sum() == pytest.approx(2 * np.pi * 0.7, rel=0.005)
    assert len(boundary.pieces(np.zeros(len(boundary.NODES)))) == 0
