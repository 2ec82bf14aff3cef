import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare
from sklearn.datasets import make_friedman1
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

import boosting
from boosting import datasets

X, Y, X_TEST, Y_TEST = datasets.classification("circles", 0.2, n=120, n_test=300)


def test_each_tree_is_scikit_learns_tree_on_its_bootstrap_sample():
    X, y, X_test, _ = datasets.regression(n=120)
    forest = boosting.fit_forest(X, y, 10, min_leaf=2)
    assert_array_equal(forest.bootstrap.sum(axis=1), 120)
    for i, (weight, said) in enumerate(zip(forest.bootstrap, forest.tree_outputs(X_test), strict=True)):
        oracle = DecisionTreeRegressor(min_samples_leaf=2).fit(X, y, weight)
        assert_allclose(said, oracle.predict(X_test))
        assert_array_equal(said, forest.tree(i).predict(X_test))


@pytest.mark.parametrize("features", [1, 3, 6])
def test_errors_and_importance_match_scikit_learn_in_distribution(features):
    X, y = make_friedman1(1200, 6, noise=1, random_state=0)
    X, y, X_test, y_test = X[:200].round(2), y[:200], X[200:], y[200:]
    forest = boosting.fit_forest(X, y, 300, features_per_split=features, seed=range(4))
    oracle = RandomForestRegressor(300, max_features=features, oob_score=True, random_state=0).fit(X, y)
    assert_allclose(
        forest.staged_error(X_test, y_test)[:, -1].mean(),
        np.mean((oracle.predict(X_test) - y_test) ** 2),
        rtol=0.06,
    )
    assert_allclose(forest.oob_error()[:, -1].mean(), np.mean((oracle.oob_prediction_ - y) ** 2), rtol=0.06)
    assert_allclose(forest.feature_importance().mean(axis=0), oracle.feature_importances_, atol=0.02)


@pytest.mark.parametrize("vote", [False, True])
def test_curves_follow_from_the_trees(vote):
    forest = boosting.fit_forest(X, Y, 12, 3, features_per_split=1)

    def error(y, outputs):
        return (y != (np.mean(outputs > 0.5, axis=0) > 0.5)) if vote else (y - outputs.mean(axis=0)) ** 2

    test, train, unseen = forest.tree_outputs(X_TEST), forest.tree_outputs(X), forest.bootstrap == 0
    for k in range(1, 13):
        mean = (test[:k] > 0.5 if vote else test[:k]).mean(axis=0)
        assert_allclose(forest.predict(X_TEST, k, vote=vote), mean)
        assert_allclose(forest.staged_predict(X_TEST, vote=vote)[k - 1], mean)
        assert_allclose(forest.staged_error(X_TEST, Y_TEST, vote=vote)[k - 1], error(Y_TEST, test[:k]).mean())
        judged = [error(Y[i], train[:k, i][unseen[:k, i]]) for i in range(120) if unseen[:k, i].any()]
        assert_allclose(forest.oob_error(vote=vote)[k - 1], np.mean(judged))


def test_features_are_drawn_for_each_split_and_constant_ones_are_passed_over():
    forest = boosting.fit_forest(np.column_stack([np.ones(120), X]), Y, 200, features_per_split=1)
    assert 0.4 < np.mean([forest.tree(i).nodes[0].feature == 1 for i in range(200)]) < 0.6
    assert {node.feature for node in forest.tree(0).splits} == {1, 2}
    assert {leaf.value for i in range(20) for leaf in forest.tree(i).leaves()} == {0, 1}


@pytest.mark.parametrize("seed", range(12))
def test_every_split_is_the_best_that_its_sample_offers(seed):
    generator = np.random.default_rng(seed)
    k, min_leaf, depth = 1 + seed % 3, 1 + seed // 6 * 2, [None, 4][seed % 2]
    X, y = generator.normal(size=(60, 3)).round(seed % 4 * 3), generator.normal(size=60).round(seed % 5)
    forest = boosting.fit_forest(X, y, 4, depth, features_per_split=k, min_leaf=min_leaf, seed=seed)

    def oracle_gain(inside, weight, columns):
        stump = DecisionTreeRegressor(max_depth=1, min_samples_leaf=min_leaf)
        tree = stump.fit(X[inside][:, columns], y[inside], weight[inside]).tree_
        error = tree.impurity * tree.weighted_n_node_samples
        return error[0] - error[1:].sum() if tree.node_count > 1 else None

    for i, weight in enumerate(forest.bootstrap):
        for node in forest.tree(i).nodes:
            inside = (weight > 0) & ((node.lower < X) & (node.upper >= X)).all(axis=1)
            assert (node.count, node.weight) == (inside.sum(), weight[inside].sum())
            assert_allclose(node.value, np.average(y[inside], weights=weight[inside]), atol=1e-12)
            if not node.is_leaf:
                columns = [0, 1, 2] if k == 3 else [node.feature]
                assert_allclose(node.gain, oracle_gain(inside, weight, columns), atol=1e-9)
            elif node.depth != depth and (k == 3 or min_leaf == 1) and np.ptp(y[inside]):
                assert oracle_gain(inside, weight, [0, 1, 2]) is None


@pytest.mark.parametrize("features", [1, 2, 4])
def test_equal_columns_share_the_importance(features):
    forest = boosting.fit_forest(X[:, [0, 0, 0, 0]], X[:, 1], 400, features_per_split=features)
    assert_allclose(forest.feature_importance(), 0.25, atol=0.015)


def mix(key):
    z = (key + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_features_are_drawn_by_the_documented_rule():
    assert mix(0) == 0xE220A8397B1DCDAF  # SplitMix64's published first output
    X, y = make_friedman1(60, 7, random_state=0)
    forest = boosting.fit_forest(X, y, 5, features_per_split=3, seed=9)
    for number, weight in enumerate(forest.bootstrap):
        tree, keys = forest.tree(number), {0: mix(mix(9) + number)}
        for node in tree.splits:
            key, order = keys[node.index], list(range(7))
            keys |= {node.left: mix(key + 1), node.right: mix(key + 2)}
            for i in range(3):
                j = i + mix(key + 3 + i) % (7 - i)
                order[i], order[j] = order[j], order[i]
            inside = ((node.lower < X) & (node.upper >= X)).all(axis=1)
            found = boosting.split_gains(X[inside][:, order[:3]], y[inside], sample_weight=weight[inside])
            assert node.feature == order[np.argmax([gains.gain.max().round(9) for gains in found])]


def test_every_feature_is_as_likely_to_be_drawn():
    X, y = make_friedman1(30, 5, random_state=0)
    forest = boosting.fit_forest(X, y, 2000, 1, features_per_split=1)
    assert chisquare(np.bincount([forest.tree(i).nodes[0].feature for i in range(2000)])).pvalue > 0.01


@pytest.mark.parametrize("n", [65_535, 120_000])
def test_large_samples_do_not_overflow(n):
    generator = np.random.default_rng(n)
    X = generator.permuted(np.arange(n, dtype=float)[:, None].repeat(2, axis=1), axis=0)
    y = (X[:, 0] > n / 2) + X[:, 1] / n + generator.normal(size=n)
    forest = boosting.fit_forest(X, y, 1, 2)
    oracle = DecisionTreeRegressor(max_depth=2).fit(X, y, forest.bootstrap[0])
    assert_allclose(forest.predict(X), oracle.predict(X))


def test_a_forest_depends_on_its_own_seed_alone():
    batch = boosting.fit_forest(X, [Y, 1 - Y], 8, features_per_split=1, seed=[[3], [4]])
    alone = boosting.fit_forest(X, 1 - Y, 8, features_per_split=1, seed=3)
    assert_array_equal(batch.tree_outputs(X_TEST)[0, 1], alone.tree_outputs(X_TEST))
    assert_array_equal(alone.bootstrap, boosting.fit_forest(X, Y, 8, 2, seed=3).bootstrap)
    assert (batch.bootstrap[0] != batch.bootstrap[1]).any()


def test_rows_are_drawn_by_weight():
    drawn = boosting.fit_forest(X, Y, 200, 1, sample_weight=np.resize([0, 1, 3], 120)).bootstrap
    assert_allclose(drawn.reshape(-1, 3).mean(axis=0), [0, 0.75, 2.25], rtol=0.05)


def test_one_row_is_never_out_of_bag():
    forest = boosting.fit_forest([[1.0]], [2.0], 3)
    assert_array_equal(forest.predict([[5.0]]), [2])
    assert np.isnan(forest.oob_error()).all()
