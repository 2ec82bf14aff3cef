"""What must hold for any data."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import boosting
from boosting import datasets

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@st.composite
def small_tables(draw):
    """Small integers, so that repeated values and exact ties abound."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    n, features = draw(st.integers(1, 24)), draw(st.integers(1, 3))
    X = random.integers(0, draw(st.sampled_from([2, 5, 10**6])), (n, features))
    return (
        X,
        random.integers(0, draw(st.sampled_from([2, 4, 50])), n),
        random.integers(n < 3, 4, n) + (np.arange(n) == 0),
    )


def exact_splits(X, y, w, depth, min_leaf):
    """A tree by brute force in rational arithmetic, as nested tuples."""

    def square(side):
        return Fraction(int((w * y)[side].sum()) ** 2, int(w[side].sum()))

    cuts = []
    for feature, x in enumerate(X.T):
        for threshold in (np.unique(x)[1:] + np.unique(x)[:-1]) / 2:
            left = x <= threshold
            if min_leaf <= left.sum() <= len(y) - min_leaf:
                cuts.append((-square(left) - square(~left), feature, threshold))
    if not depth or not cuts or np.ptp(y) == 0:
        return pytest.approx(np.average(y, weights=w), abs=1e-12)
    _, feature, threshold = min(cuts)
    left = X[:, feature] <= threshold
    return feature, threshold, *(exact_splits(X[s], y[s], w[s], depth - 1, min_leaf) for s in (left, ~left))


def nested(tree, index=0):
    node = tree.nodes[index]
    if node.is_leaf:
        return node.value
    return node.feature, node.threshold, nested(tree, node.left), nested(tree, node.right)


@settings(quick, max_examples=200)
@given(small_tables(), st.integers(1, 6), st.integers(1, 3), st.booleans())
def test_trees_equal_brute_force_ties_included(table, depth, min_leaf, weighted):
    X, y, w = table
    w = w if weighted else np.ones_like(w)
    tree = boosting.fit_tree(X, y, depth, min_leaf=min_leaf, sample_weight=w if weighted else None)
    assert nested(tree) == exact_splits(X[w > 0], y[w > 0], w[w > 0], depth, min_leaf)
    model = boosting.fit(X, y, 1, depth, 1, min_leaf=min_leaf, sample_weight=w if weighted else None)
    assert_allclose(model.predict(X + 0.25), tree.predict(X + 0.25), atol=1e-12)


@quick
@given(
    small_tables(),
    st.sampled_from([(1e-200, 0), (1e-9, 0), (0.1, 0.7), (1e200, 0), (1, 1e12), (0.1, 1e5)]),
    st.sampled_from(["squared", "huber", "absolute", "quantile"]),
)
def test_units_of_y_do_not_matter(table, units, loss):
    (X, y, _), (scale, offset) = table, units
    plain, moved = (boosting.fit(X, target, 0.3, 2, 6, loss) for target in (y, y * scale + offset))
    found = (moved.predict(X + 0.25) - offset) / scale
    assert_allclose(
        found, plain.predict(X + 0.25), atol=1e-9 + 4 * np.spacing(float(offset)) / scale * bool(offset)
    )


def test_a_huge_offset_costs_no_digits_of_the_error_curve():
    X, y, X_test, y_test = datasets.regression()
    y, y_test = (np.round(values * 1024) / 1024 for values in (y, y_test))
    plain = boosting.fit(X, y, 0.03, 3, 200).staged_loss(X_test, y_test)
    assert_allclose(boosting.fit(X, y + 2**40, 0.03, 3, 200).staged_loss(X_test, y_test + 2**40), plain)


def test_a_huge_outlier_does_not_hide_small_structure():
    X, y, *_ = datasets.regression()
    y[7] = 1e10
    assert_allclose(boosting.fit_tree(X, y).predict(X), y, atol=1e-6)


@quick
@given(small_tables())
def test_whole_weights_act_as_repeated_rows(table):
    X, y, w = table
    weighted = boosting.fit(X, y, 0.5, 2, 5, sample_weight=w)
    repeated = boosting.fit(X.repeat(w, axis=0), y.repeat(w), 0.5, 2, 5)
    assert_allclose(weighted.predict(X), repeated.predict(X), atol=1e-9)
    assert_allclose(
        weighted.staged_loss(X, y, w), repeated.staged_loss(X.repeat(w, axis=0), y.repeat(w)), atol=1e-9
    )


@quick
@given(small_tables(), st.sampled_from([0.1, 1.0]), st.integers(1, 7))
def test_stages_add_up_and_training_error_only_falls(table, rate, depth):
    X, y, _ = table
    model = boosting.fit(X, y, rate, depth, 8)
    F, curve = model.staged_predict(X), model.staged_loss(X, y)
    assert_allclose(np.diff(F, axis=0), rate * model.tree_outputs(X), atol=1e-12)
    assert_allclose(curve, ((F - y) ** 2).mean(axis=1), atol=1e-10)
    assert (np.diff(curve) <= 1e-12).all()
    between = np.concatenate([X[1:] + X[:-1], X - 1]) / 2  # some of them exactly on a threshold
    assert_array_equal(model.tree_outputs(between), [model.tree(i).predict(between) for i in range(8)])
    assert_array_equal([model.predict(X, stage) for stage in range(9)], F)


@quick
@given(small_tables())
def test_the_order_of_rows_does_not_matter(table):
    X, y, _ = table
    forward, backward = boosting.fit(X, y, 0.5, 3, 5), boosting.fit(X[::-1], y[::-1], 0.5, 3, 5)
    assert_allclose(forward.predict(X + 0.25), backward.predict(X + 0.25), atol=1e-10)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("features", [1, 3])
@pytest.mark.parametrize("loss", boosting.LOSSES)
def test_a_run_is_the_same_bit_for_bit_in_any_batch(loss, features, weighted, monkeypatch):
    monkeypatch.setattr(boosting.batches, "CHUNK", 100)
    random = np.random.default_rng(0)
    X = random.random((12, 37, features))
    X[::3] = X[::3].round(1)
    y = random.normal(size=(12, 37)) * 10.0 ** random.integers(-9, 9, (12, 1))
    y = (y > 0) * 1.0 if loss in ("log", "softmax", "poisson") else y
    rate, share, seed = random.uniform(0.1, 1, 12), np.resize([1, 0.5, 1, 0.8], 12), np.arange(12) // 2
    w = random.random((12, 37)) * (random.random((12, 37)) > 0.02) if weighted else [None] * 12

    def results(i):
        weight = w[i] if weighted else None
        model = boosting.fit(
            X[i], y[i], rate[i], 5, 10, loss, sample_weight=weight, subsample=share[i], seed=seed[i]
        )
        return model.staged_predict(X[0]), model.staged_loss(X[1], y[i]), model.feature_importance()

    together = results(slice(None))
    for i in range(12):
        for batched, alone in zip(together, results(i), strict=True):
            assert_array_equal(batched[i], alone)


def test_batch_axes_broadcast_and_index():
    data = datasets.regression("sine", [[0.1], [0.4]], [0, 1, 2])
    model = boosting.fit(data.X, data.y, np.array([0.1, 0.5, 0.7, 1])[:, None, None], stages=5)
    alone = boosting.fit(data.X[1, 0], data.y[1, 0], 0.7, stages=5)
    assert model.shape == (4, 2, 3)
    assert_array_equal(model.predict(data.X_test)[2, 1, 0], alone.predict(data.X_test[1, 0]))
    assert_array_equal(model[2, :, 0].predict(data.X[0, 0])[1], alone.predict(data.X[0, 0]))
    assert_array_equal(alone.predict(data.X)[0, 2], alone.predict(data.X[0, 2]))
    assert str(model[2, 1, 0].tree(4)) == str(alone.tree(4))


@pytest.mark.parametrize("loss", ["absolute", "quantile"])
def test_rounding_does_not_decide_the_sign_of_a_fitted_rows_residual(loss):
    X, y, *_ = datasets.regression(seed=np.arange(20))
    plain, moved = (boosting.fit(X, target, 1, 2, 20, loss).predict(X) for target in (y, 0.3 * y + 7))
    assert_allclose((moved - 7) / 0.3, plain, atol=1e-9)


@quick
@given(small_tables(), st.integers(1, 3))
def test_forest_trees_separate_all_rows_that_differ(table, k):
    X, y, _ = table
    forest = boosting.fit_forest(X, y, 4, features_per_split=min(k, X.shape[1]))
    same = (X[:, None] == X).all(axis=2)
    for drawn, said in zip(forest.bootstrap, forest.tree_outputs(X), strict=True):
        seen = drawn > 0
        assert_allclose(said[seen], same[seen] @ (drawn * y) / (same[seen] @ drawn), atol=1e-12)


@quick
@given(small_tables(), st.sampled_from(list(boosting.LOSSES)), st.floats(0.01, 0.99), st.integers(1, 5))
def test_subsampled_trees_respect_their_limits(table, loss, share, min_leaf):
    X, y, w = table
    assume(loss != "softmax" or np.ptp(y % 2))
    model = boosting.fit(X, y % 2, 0.5, 3, 4, loss, sample_weight=w, subsample=share, min_leaf=min_leaf)
    assert np.isfinite(model.staged_loss(X, y % 2)).all()
    for root, *others in (model.tree(i).nodes for i in range(4)):
        assert root.count == max(1, int(share * np.count_nonzero(w)))
        assert all(node.count >= min_leaf and node.depth <= 3 for node in others)
