"""The classification lesson's numbers, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.metrics import log_loss

import boosting
from content._shared import plane
from content.classification import model, odds, relatives, terms


@pytest.mark.parametrize("name", ["moons", "circles", "spiral"])
def test_stumps_match_scikit_learn(name):
    data = model.draw(name)
    ours = model.one_run(name, 1)
    theirs = GradientBoostingClassifier(
        learning_rate=0.3, max_depth=1, n_estimators=20, min_samples_leaf=model.MIN_LEAF, random_state=0
    ).fit(data.X, data.y)
    probability = theirs.predict_proba(data.X_test)[:, 1]
    assert ours.probability(data.X_test, 20) == pytest.approx(probability)
    state = {"data": name, "depth": 1, "rate": 0.3, "subsample": 1, "stage": 20}
    assert model.test_loss.opening(**state) == pytest.approx(log_loss(data.y_test, probability))
    accuracy = model.accuracy.opening(**state)
    assert accuracy == pytest.approx(100 * theirs.score(data.X_test, data.y_test))


def test_the_hand_example_matches_scikit_learn():
    X = odds.x[:, None]
    theirs = GradientBoostingClassifier(learning_rate=odds.RATE, max_depth=1, n_estimators=len(odds.stage))
    theirs.fit(X, odds.y)
    assert odds.F[1:] == pytest.approx(np.squeeze(list(theirs.staged_decision_function(X))))
    assert odds.step == pytest.approx(
        np.array([tree.tree_.value[1:, 0, 0] for (tree,) in theirs.estimators_])
    )


def test_the_penalty_is_scikit_learns_l2_regularization():
    # Two values of x leave one possible split, so only the leaf values can differ.
    X, y = np.repeat([[0.0], [1.0]], 5, axis=0), np.array([0.0, 0, 0, 0, 1, 1, 1, 1, 1, 0])
    ours = boosting.fit(X, y, 1, 1, 3, relatives.Damped(1))
    theirs = HistGradientBoostingClassifier(
        learning_rate=1, max_iter=3, min_samples_leaf=1, l2_regularization=1
    )
    assert ours.predict(X) == pytest.approx(theirs.fit(X, y).decision_function(X), abs=1e-6)


def test_newtons_step_goes_to_the_bottom_of_the_touching_parabola():
    def loss(F):
        return log_loss(relatives.labels, np.full(4, expit(F)), normalize=False)

    for F, after in zip(relatives.score.values, relatives.after.at(penalty=0).values, strict=True):
        low, middle, high = loss(F - 1e-3), loss(F), loss(F + 1e-3)
        slope, curvature = (high - low) / 2e-3, (high - 2 * middle + low) / 1e-6
        assert after == pytest.approx(F - slope / curvature, abs=1e-4)
    assert relatives.leaf.best == pytest.approx(minimize_scalar(loss, bounds=(-5, 5)).x, abs=1e-4)


def test_adaboosts_weights_are_the_pulls_of_the_exponential_loss():
    data = model.draw("moons")
    ada = AdaBoostClassifier(n_estimators=8, random_state=0).fit(data.X, data.y)
    margin = np.zeros(len(data.y))
    for stump, vote, error in zip(
        ada.estimators_, ada.estimator_weights_, ada.estimator_errors_, strict=True
    ):
        wrong = stump.predict(data.X) != data.y
        assert np.average(wrong, weights=relatives.adaboost_pull(margin)) == pytest.approx(error)
        margin += np.where(wrong, -vote, vote)


def test_the_log_pull_is_the_residual_over_that_of_a_point_on_the_boundary():
    assert relatives.log == pytest.approx((1 - expit(relatives.margin.array)) / 0.5)


@pytest.mark.parametrize(("name", "depth", "stage"), [("circles", 2, 1), ("xor", 1, 7), ("spiral", 4, 15)])
def test_a_trees_rectangles_hold_what_it_adds(name, depth, stage):
    data = model.draw(name)
    state = {"data": terms.data.index(name), "depth": terms.depth.index(depth), "stage": stage}
    left, bottom, right, top, value = np.array([[*box.values()] for box in terms.tree_leaves.rows(state)]).T
    assert (right - left) @ (top - bottom) == pytest.approx(4)
    centres = np.column_stack([left + right, bottom + top]) / 2
    run = boosting.fit(data.X, data.y, terms.sum_rate, depth, stage, "log", min_leaf=model.MIN_LEAF)
    before, after = run.staged_predict(centres)[-2:]
    assert value == pytest.approx((after - before) / terms.sum_rate, abs=plane.PRECISION / 2)
