import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import boosting
from boosting import datasets

X, LABELS, X_TEST, _ = datasets.classification("moons", 0.25, 1, n=300)
Y = LABELS + np.random.default_rng(0).normal(size=300)


@pytest.mark.parametrize("splits", [1, 2, 5, 12, 20, 500])
def test_best_first_order_equals_max_leaf_nodes(splits):
    tree = boosting.fit_tree(X, Y, min_leaf=8)
    oracle = DecisionTreeRegressor(max_leaf_nodes=splits + 1, min_samples_leaf=8, random_state=0).fit(X, Y)
    assert_allclose(tree.predict(X_TEST, splits), oracle.predict(X_TEST))
    assert len(tree.leaves(splits)) == oracle.get_n_leaves()


def test_on_labels_it_is_the_gini_tree():
    tree = boosting.fit_tree(X, LABELS, min_leaf=5)
    oracle = DecisionTreeClassifier(max_leaf_nodes=7, min_samples_leaf=5, random_state=0).fit(X, LABELS)
    assert_allclose(tree.predict(X_TEST, 6), oracle.predict_proba(X_TEST)[:, 1])
    impurity = oracle.tree_.impurity * oracle.tree_.n_node_samples
    assert_allclose(tree.splits[0].gain, (impurity[0] - impurity[1] - impurity[2]) / 2)


def test_nodes_describe_the_rows_in_their_regions():
    w = np.linspace(1, 2, 300)
    tree = boosting.fit_tree(X, Y, 5, sample_weight=w)
    for node in tree.nodes:
        inside = (np.greater(X, node.lower) & np.less_equal(X, node.upper)).all(axis=1)
        assert node.count == inside.sum()
        assert_allclose(
            [node.weight, node.value], [w[inside].sum(), np.average(Y[inside], weights=w[inside])]
        )
        assert_array_equal(tree.apply(X, (node.index + 1) // 2) == node.index, inside)
    for k, node in enumerate(tree.splits):
        assert (node.left, node.right) == (2 * k + 1, 2 * k + 2)
        assert (tree.nodes[node.right].parent, tree.nodes[node.right].depth) == (node.index, node.depth + 1)


@pytest.mark.parametrize("min_leaf", [1, 40, 151])
def test_split_gains_equal_the_fall_in_squared_error(min_leaf):
    rounded, w = X.round(1), np.linspace(1, 2, 300)

    def mean(side):
        return np.average(Y[side], weights=w[side])

    def error(side):
        return w[side] @ (Y[side] - mean(side)) ** 2

    found = boosting.split_gains(rounded, Y, min_leaf=min_leaf, sample_weight=w)
    for x, gains in zip(rounded.T, found, strict=True):
        sides = [(t, x <= t) for t in (np.unique(x)[1:] + np.unique(x)[:-1]) / 2]
        expected = [
            (t, error(w > 0) - error(left) - error(~left), left.sum(), mean(left), mean(~left))
            for t, left in sides
            if min_leaf <= left.sum() <= 300 - min_leaf
        ]
        assert_allclose(np.transpose(gains), np.reshape(expected, (-1, 5)), atol=1e-9)


def test_a_tree_prints_as_an_outline():
    tree = boosting.fit_tree([[1], [2], [4]], [0, 0, 3])
    assert tree.describe(["age"]).splitlines() == [
        "all: 3 rows, gain 6",
        "  age <= 3: 2 rows, value 0",
        "  age > 3: 1 row, value 3",
    ]
