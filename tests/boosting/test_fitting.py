"""Boosting against scikit-learn and against arithmetic done on paper."""

import inspect
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import boosting
from boosting import datasets

SKLEARN_LOSS = {
    "squared": "squared_error",
    "absolute": "absolute_error",
    "huber": "huber",
    "quantile": "quantile",
}


def friedman(n, seed=0):
    X, y = make_friedman1(n, 6, noise=1, random_state=seed)
    return X.astype(np.float32), y


def staged(oracle, X):
    return np.array(list(oracle.staged_predict(X)))


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (1e-12, 0), (3e40, 0), (1, 1000.1), (7, 2.0**24), (-1, 5)]
)
def test_the_hand_example_with_its_tie_in_any_units(scale, offset):
    x = np.arange(6)[:, None] / 5
    y = np.round(np.sin(2 * np.pi * x[:, 0]), 3) * scale + offset
    model = boosting.fit(x, y, learning_rate=0.5, depth=1, stages=4)
    trees = [model.tree(i) for i in range(4)]
    assert_allclose([tree.nodes[0].threshold for tree in trees], [0.5, 0.5, 0.1, 0.5])
    assert_allclose(
        [[leaf.value / scale for leaf in tree.leaves()] for tree in trees],
        [[0.513, -0.513], [0.2565, -0.2565], [-0.38475, 0.07695], [0.166725, -0.166725]],
        atol=1e-8,
    )
    mse = model.staged_loss(x, y) / scale**2
    assert_allclose(mse, [0.416715, 0.219338, 0.169994, 0.147789, 0.126941], atol=5e-7)


@pytest.mark.parametrize("depth", [1, 2, 3, 8])
@pytest.mark.parametrize("name", datasets.CURVES)
def test_both_curves_of_the_explorer_equal_scikit_learns(name, depth):
    rates, noises = np.array([0.3, 1.0, 0.03]), np.array([0.0, 0.0, 0.5])
    data = datasets.regression(name, noises, [0, 1, 2])
    model = boosting.fit(data.X, data.y, rates, depth, 200)
    for i, rate in enumerate(rates):
        oracle = GradientBoostingRegressor(
            learning_rate=rate, max_depth=depth, n_estimators=200, random_state=0
        )
        oracle.fit(data.X[i], data.y[i])
        for X, y in (data[:2], data[2:]):
            expected = staged(oracle, X[i])
            assert_allclose(model.staged_predict(X)[i, 1:], expected, atol=1e-6)
            assert_allclose(model.staged_loss(X, y)[i, 1:], ((expected - y[i]) ** 2).mean(axis=1), atol=1e-7)


@pytest.mark.parametrize("loss", ["squared", "huber"])
@pytest.mark.parametrize("weighted", [False, True])
def test_diabetes(loss, weighted):
    X, y = load_diabetes(return_X_y=True)
    X = X.astype(np.float32)
    weight = np.random.default_rng(0).uniform(0.2, 3, len(y)) if weighted else None
    min_leaf = 5 if loss == "huber" else 1  # single rows with clipped gradients would tie
    model = boosting.fit(X, y, 0.1, 3, 60, loss, sample_weight=weight, min_leaf=min_leaf)
    oracle = GradientBoostingRegressor(
        loss=SKLEARN_LOSS[loss], n_estimators=60, min_samples_leaf=min_leaf, random_state=0
    ).fit(X, y, weight)
    assert_allclose(model.staged_predict(X)[1:], staged(oracle, X), atol=1e-6)


@pytest.mark.parametrize("loss", SKLEARN_LOSS)
@pytest.mark.parametrize("weighted", [False, True])
def test_every_regression_loss_on_new_data(loss, weighted):
    X, y, X_test, _ = datasets.regression("sine", 0.3, 3, n=300)
    weight = np.random.default_rng(1).uniform(0.2, 3, len(y)) if weighted else None
    stages = 30 if weighted else 8  # two-valued gradients soon tie unless weights tell the rows apart
    model = boosting.fit(X, y, 0.2, 1, stages, loss, sample_weight=weight)
    oracle = GradientBoostingRegressor(
        loss=SKLEARN_LOSS[loss], learning_rate=0.2, max_depth=1, n_estimators=stages, random_state=0
    ).fit(X, y, weight)
    assert_allclose(model.start, oracle.init_.constant_.item())
    assert_allclose(model.staged_predict(X_test)[1:], staged(oracle, X_test), atol=1e-9)


@pytest.mark.parametrize("weighted", [False, True])
def test_log_loss(weighted):
    X, y = friedman(500)
    X_test, y_test = friedman(200, seed=1)
    weight = np.random.default_rng(2).uniform(0.2, 3, len(y)) if weighted else None
    model = boosting.fit(X, y > 13, 0.2, 2, 30, "log", min_leaf=20, sample_weight=weight)
    oracle = GradientBoostingClassifier(
        learning_rate=0.2, max_depth=2, n_estimators=30, min_samples_leaf=20, random_state=0
    ).fit(X, y > 13, weight)
    p = np.array(list(oracle.staged_predict_proba(X_test)))[..., 1]
    assert_allclose(model.predict(X_test), oracle.decision_function(X_test), atol=1e-9)
    assert_allclose(model.staged_probability(X_test)[1:], p, atol=1e-9)
    assert_allclose(model.probability(X_test, 7), p[6], atol=1e-9)
    expected = -np.log(np.where(y_test > 13, p, 1 - p)).mean(axis=1)
    assert_allclose(model.staged_loss(X_test, y_test > 13)[1:], expected)


@pytest.mark.parametrize("depth", [2, 4, 5, 9])
def test_min_leaf_importance_and_partial_dependence(depth):
    X, y = friedman(900)
    X_test, _ = friedman(5000, seed=1)
    model = boosting.fit(X, y, 0.1, depth, 12, min_leaf=15)
    oracle = GradientBoostingRegressor(max_depth=depth, n_estimators=12, min_samples_leaf=15, random_state=0)
    oracle.fit(X, y)
    assert_allclose(model.predict(X_test), oracle.predict(X_test))
    assert_allclose(model.tree_outputs(X_test), [tree.predict(X_test) for tree in oracle.estimators_[:, 0]])
    assert_allclose(model.feature_importance(), oracle.feature_importances_, atol=1e-9)
    expected = [oracle.predict(np.where(np.arange(6) == 3, value, X)).mean() for value in (0.25, 0.75)]
    assert_allclose(model.partial_dependence(X, 3, [0.25, 0.75]), expected)


def test_subsampling_scores_like_scikit_learns():
    X, y = friedman(150)
    X_test, y_test = friedman(500, seed=1)
    model = boosting.fit(X, y, 0.3, 2, 25, subsample=0.3, seed=np.arange(200))
    ours = model.staged_loss(X_test, y_test)[:, -1]
    oracles = (
        GradientBoostingRegressor(
            learning_rate=0.3, max_depth=2, n_estimators=25, subsample=0.3, random_state=seed
        )
        for seed in range(40)
    )
    theirs = [np.mean((oracle.fit(X, y).predict(X_test) - y_test) ** 2) for oracle in oracles]
    assert abs(ours.mean() - np.mean(theirs)) < 3 * ours.std() / np.sqrt(40)
    assert 0.6 < ours.std() / np.std(theirs) < 1.6
    assert model[0].tree(3).nodes[0].count == 45


def test_rows_left_out_of_a_stage_still_move():
    X, y = friedman(60)
    seen = []

    class Watched(boosting.Squared):
        def leaf_values(self, y, F, leaves):
            seen.append(F[0].copy())
            return leaves.mean(y - F)

    model = boosting.fit(X, y, 1, 5, 4, Watched(), subsample=0.6)
    assert_allclose(np.diff(seen, axis=0), model.tree_outputs(X)[:3], atol=1e-12)


@pytest.mark.parametrize("loss", boosting.LOSSES)
@pytest.mark.parametrize("features", [1, 2])
def test_early_stopping_keeps_the_best_stage_of_each_run(loss, features):
    data = datasets.classification("moons", 0.25, np.arange(4), n=80, n_test=90)
    data = data._replace(X=data.X[..., :features], X_test=data.X_test[..., :features])
    full = boosting.fit(data.X, data.y, 0.4, 2, 60, loss)
    stopped = boosting.fit(data.X, data.y, 0.4, 2, 60, loss, validation=data[2:], patience=4)
    for i, curve in enumerate(full.staged_loss(data.X_test, data.y_test)):
        best = 0
        for stage, value in enumerate(curve):
            best = stage if value < curve[best] else best
            if stage - best == 4:
                break
        assert stopped.stages_kept[i] == best
        expected = full[i].staged_predict(data.X[i])[np.minimum(np.arange(61), best)]
        assert_array_equal(stopped.staged_predict(data.X)[i], expected)
        assert_array_equal(stopped.feature_importance()[i], full[i].feature_importance(best))


def test_early_stop_on_a_known_curve():
    stop = boosting.early_stop([5, 4, 4, 4.5, 3, 3.5, 3.2], [1, 2, 3])
    assert [list(part) for part in stop] == [[1, 1, 4], [2, 3, 6], [True, True, False]]


def test_the_stage_loop_is_short_enough_to_print():
    lines = inspect.getsource(boosting.boost).splitlines()
    assert len(lines) <= 18
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("depth", [1, 3, 5, 9])
@pytest.mark.parametrize("rows", [1, 13, 700, 5001])
def test_each_row_of_a_batch_gets_the_leaf_that_a_plain_walk_finds(rows, depth):
    generator = np.random.default_rng(rows + depth)
    X = generator.integers(0, 12, (3, 150, 2)).astype(float)  # so that trees share questions
    model = boosting.fit(X, generator.normal(size=(3, 150)), 0.5, depth, stages=20)
    new = generator.integers(-2, 26, (3, rows, 2)) / 2  # some lie on a threshold
    assert_array_equal(model.predict(new), model.staged_predict(new)[:, -1])
    assert_array_equal(model.predict(new)[0], model[0].predict(new[0]))
    said = model.tree_outputs(new)
    for run, stage in product(range(3), (0, 7, 19)):
        for leaf in model[run].tree(stage).leaves():
            inside = ((new[run] > leaf.lower) & (new[run] <= leaf.upper)).all(axis=1)
            assert (said[run, stage, inside] == leaf.value).all()
