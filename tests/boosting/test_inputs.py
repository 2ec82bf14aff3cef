"""Degenerate data gets right answers; bad arguments get named."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import boosting
from boosting import datasets

X, y = np.arange(8.0).reshape(4, 2), np.array([0.0, 1, 1, 0])


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", "quantile"])
@pytest.mark.parametrize("rows", [1, 2, 7])
@pytest.mark.parametrize("features", [1, 2])
def test_constant_y(loss, rows, features):
    X = np.arange(rows * features).reshape(rows, features)
    model = boosting.fit(X, np.full(rows, 0.1), loss=loss, stages=3)
    assert_array_equal(model.staged_predict(X + 9), 0.1)
    assert_array_equal(model.staged_loss(X, np.full(rows, 0.1)), 0)
    assert_array_equal(model.feature_importance(), 0)
    assert len(model.tree(0).nodes) == 1


def test_equal_x_cannot_be_separated():
    assert_allclose(boosting.fit(np.ones((4, 2)), y, 1).predict(X), 0.5)
    assert_allclose(boosting.fit([[0], [0], [1], [1]], [1, 3, 5, 9], 1, 8, 1).predict([[0], [1]]), [2, 7])


@pytest.mark.parametrize(
    "x", [[1.0, np.nextafter(1, 2)], [np.nextafter(1, 0), 1.0], [1e308, 1.7e308], [0, 5e-324]]
)
def test_any_two_floats_can_be_separated(x):
    X = np.array(x)[:, None]
    assert_array_equal(boosting.fit(X, [0, 1], 1, 1, 1).predict(X), [0, 1])
    assert_array_equal(boosting.fit_tree(X, [0, 1]).predict(X), [0, 1])


def test_exact_xor_is_learnt_although_no_first_split_gains():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert_array_equal(boosting.fit(corners, y, 1, 2, 1).predict(corners), y)


@pytest.mark.parametrize("labels", [[0, 0, 0, 0], [1, 1, 1, 1], [0, 1, 1, 0]])
def test_log_loss_stays_finite_when_the_model_is_sure(labels):
    model = boosting.fit(X, labels, 1, 2, 800, "log")
    assert_allclose(model.probability(X), labels, atol=1e-12)
    assert np.isfinite(model.staged_loss(X, 1 - np.array(labels))).all()


@pytest.mark.parametrize("features", [1, 2])
def test_no_stages(features):
    model = boosting.fit(X[:, :features], y, stages=0)
    assert_array_equal(model.staged_predict(X[:, :features]), [[0.5] * 4])
    assert_array_equal(model.staged_loss(X[:, :features], y), [0.25])
    assert model.tree_outputs(X[:, :features]).shape == (0, 4)
    assert_array_equal(model.feature_importance(), 0)


@pytest.mark.parametrize("loss", boosting.LOSSES)
@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_scale_of_weights_does_not_matter(loss, scale):
    X, y, *_ = datasets.classification(n=50)
    w = np.random.default_rng(0).random(50)
    plain, scaled = (boosting.fit(X, y, 0.3, 2, 5, loss, sample_weight=each) for each in (w, w * scale))
    assert_allclose(scaled.predict(X), plain.predict(X), atol=1e-9)


def test_a_row_of_no_weight_is_ignored_however_wild():
    X, y, *_ = datasets.regression()
    wild = boosting.fit(X, np.append(y[:-1], 1e30), sample_weight=np.arange(40) < 39)
    assert_allclose(wild.predict(X), boosting.fit(X[:-1], y[:-1]).predict(X), atol=1e-12)


def test_arguments_are_neither_changed_nor_kept():
    mine = X.copy(), y.copy()
    model, forest = boosting.fit(*mine), boosting.fit_forest(*mine)
    model.partial_dependence(mine[0], 0, [1.0])
    assert_array_equal(mine[0], X)
    before = model.predict(X), forest.oob_error()
    mine[0][:], mine[1][:] = 0, 0
    assert_array_equal(model.predict(X), before[0])
    assert_array_equal(forest.oob_error(), before[1])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("X", bad) for bad in (X + np.inf, y, X[:0], X[:, :0], [[1, 2], [3]], [["a"]] * 4, X * 1j)],
        *[
            ("y", bad)
            for bad in (y * np.nan, y * 1e308, y[:3], y[:, None], 1.0, None, np.ma.masked_equal(y, 1))
        ],
        *[("learning_rate", bad) for bad in (0, -0.1, 1.01, np.nan, [0.1, 2], [], "fast")],
        *[("depth", bad) for bad in (0, -1, 1.5, [1, 2])],
        *[("sample_weight", bad) for bad in (y - 1, y * 0, y[:2], y * np.nan)],
        ("stages", -1),
        ("loss", "mse"),
        ("min_leaf", 0),
        ("subsample", 0),
        ("seed", -1),
        ("seed", 0.5),
        ("patience", 3),
        ("validation", (X, y)),
    ],
)
def test_fit_names_a_bad_argument(name, value):
    with pytest.raises(ValueError, match=rf"\b{name}\b"):
        boosting.fit(**{"X": X, "y": y, name: value})


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("^learning_rate does not match", lambda: boosting.fit([X, X], y, [0.1, 0.2, 0.3])),
        ("^y does not match", lambda: boosting.fit([X, X], [y, y, y])),
        ("^y must hold only 0 and 1", lambda: boosting.fit(X, y - 1, loss="log")),
        ("^validation X has 1 features", lambda: boosting.fit(X, y, validation=(X[:, :1], y), patience=1)),
        ("^X has 1 features", lambda: boosting.fit(X, y).predict(X[:, :1])),
        ("^X contains infinity", lambda: boosting.fit(X, y).predict(X + np.inf)),
        ("^X does not match", lambda: boosting.fit([X, X], y).predict([X, X, X])),
        ("^stage must be an integer from 0 to 100", lambda: boosting.fit(X, y).predict(X, 101)),
        ("^y has shape", lambda: boosting.fit(X, y).staged_loss(X, y[:2])),
        ('loss="log"', lambda: boosting.fit(X, y).probability(X)),
        ("choose a run", lambda: boosting.fit(X, y, [0.1, 0.2]).tree(0)),
        ("^index", lambda: boosting.fit(X, y).tree(100)),
        ("^X must be one data set", lambda: boosting.fit_tree([X, X], y)),
        ("^features_per_split", lambda: boosting.fit_forest(X, y, features_per_split=3)),
        ("^y must hold only 0 and 1", lambda: boosting.fit_forest(X, y + 1).oob_error(vote=True)),
        ("^q", lambda: boosting.Quantile(1)),
        ("^delta", lambda: boosting.Huber(0)),
        ("^name must be one of 'sine'", lambda: datasets.regression("cosine")),
        ("^noise", lambda: datasets.classification(noise=-1)),
    ],
)
def test_other_mistakes_are_explained(message, call):
    with pytest.raises(ValueError, match=message):
        call()
