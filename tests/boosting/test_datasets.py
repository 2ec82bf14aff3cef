import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import boosting
from boosting import datasets

EVERY = [(datasets.regression, name) for name in datasets.CURVES]
EVERY += [(datasets.classification, name) for name in datasets.PATTERNS]


@pytest.mark.parametrize(("make", "name"), EVERY)
@pytest.mark.parametrize("noise", [0, 0.3, 5])
def test_float32_changes_nothing_and_no_test_point_is_on_a_threshold(make, name, noise):
    X, _, X_test, _ = make(name, noise, seed=2)
    new = np.concatenate([X_test, datasets.square_grid(48)[:, : X.shape[1]]])
    for x, x_new in zip(X.T, new.T, strict=True):
        thresholds = (x[:, None] + x) / 2
        for values in (x, x_new, thresholds):
            assert_array_equal(values.astype(np.float32), values)
            assert np.abs(values).max() <= 1
        assert not np.isin(x_new, thresholds).any()


@pytest.mark.parametrize("name", datasets.CURVES)
def test_noise_only_scales_the_same_draws(name):
    data = datasets.regression(name, [0, 0.1, 0.5], seed=4)
    for X, y in (data[:2], data[2:]):
        assert_array_equal(X[0], X[2])
        assert_array_equal(y[0], datasets.CURVES[name](X[0, :, 0]))
        assert_allclose(y[2] - y[0], 5 * (y[1] - y[0]), atol=1e-12)
    assert np.std(data.y_test[2] - data.y_test[0]) == pytest.approx(0.5, rel=0.1)


def test_names_noise_and_seeds_broadcast():
    data = datasets.regression(np.array(["sine", "kink"])[:, None, None], [[0.1], [0.2], [0.3]], range(4))
    for batched, alone in zip(data, datasets.regression("kink", 0.2, 3), strict=True):
        assert batched.shape == (2, 3, 4, *alone.shape)
        assert_array_equal(batched[1, 1, 3], alone)
    assert (data.X[0, 0, 0] != data.X[0, 0, 1]).all()


@pytest.mark.parametrize("name", datasets.PATTERNS)
def test_patterns_are_balanced_and_learnable(name):
    X, y, X_test, y_test = datasets.classification(name, 0, n=600)
    assert y.mean() == y_test.mean() == 0.5
    assert boosting.fit_forest(X, y, 20).staged_error(X_test, y_test, vote=True)[-1] < 0.05


def test_the_grid_runs_along_the_first_coordinate():
    assert_allclose(datasets.square_grid(2), [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]], atol=1e-6)
