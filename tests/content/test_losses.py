"""The experiments of the chapter on losses, against scikit-learn and closed forms."""

import numpy as np
import pytest
from scipy.special import huber
from sklearn.ensemble import GradientBoostingRegressor

from content.losses import band, descent, figures, model, outlier
from tests.support.readouts import solved, solved_by_playing, written

ABSOLUTE, HUBER = model.loss.index("absolute"), model.loss.index("huber")
TARGETS = np.array([1.9, 0.8])


def test_only_one_point_moves():
    data = model.spoiled_sine([[0.0], [3.0]], np.arange(5))
    moved = data.y[0] != data.y[1]
    assert (moved.sum(axis=-1) == 1).all()
    assert (data.y[1][moved] == 3).all()
    assert (data.X[moved, 0] == data.outlier_x).all()


def test_the_pull_of_squared_loss_is_scikit_learns():
    data = model.spoiled_sine([-0.5, 3.0], seed=0)
    pull = outlier.pull_of(model.fit_each_loss(data.X, data.y, 30), data)
    oracle = GradientBoostingRegressor(learning_rate=model.RATE, max_depth=model.DEPTH, n_estimators=30)
    clean, spoiled = (oracle.fit(data.X, y).predict([[data.outlier_x]])[0] for y in data.y)
    assert pull[0, 1, -1] == pytest.approx(spoiled - clean)


def test_squared_descent_closes_a_fixed_share_of_the_gap():
    rate = np.array([0.1, 0.5, 1.0])
    path = descent.descend(model.LOSSES["squared"], TARGETS, rate, 6)
    left = (1 - rate[:, None]) ** np.arange(7)
    np.testing.assert_allclose(path, (1 - left[..., None]) * TARGETS)


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("squared", lambda r: r**2 / 2),
        ("absolute", np.abs),
        ("huber", lambda r: huber(model.DELTA, r)),
        ("quantile", lambda r: r * (model.Q - (r < 0))),
    ],
)
def test_a_contour_keeps_its_level(name, price):
    through = np.array([[0.0, 0.0], [1.5, 0.7]])
    curves = descent.contours(model.LOSSES[name], TARGETS, through)
    ratio = price(TARGETS - curves).sum(axis=-1) / price(TARGETS - through).sum(axis=-1, keepdims=True)
    np.testing.assert_allclose(ratio, 1, atol=1e-3)


def test_the_band_covers_what_scikit_learns_does():
    (X, y), (X_test, y_test) = band.widening_sine(1, 150), band.widening_sine(0, 1000)
    ours = band.inside(band.fit_band(X, y, 0.8, 60, min_leaf=10), X_test, y_test)[-1]
    settings = {"n_estimators": 60, "max_depth": model.DEPTH, "min_samples_leaf": 10, "random_state": 0}
    low, high = (
        GradientBoostingRegressor(loss="quantile", alpha=q, **settings).fit(X, y).predict(X_test)
        for q in (0.1, 0.9)
    )
    # Tied splits are common under this loss, and the libraries break ties differently.
    assert ours.mean() == pytest.approx(np.mean((low <= y_test) & (y_test <= high)), abs=0.02)


def test_challenges_are_judged_on_the_readouts():
    residual, gradient = (written(figures.slope, name) for name in ("residual", "gradient"))
    assert np.array_equal(solved(figures.weakest), (abs(residual) >= 1) & (abs(gradient) <= 0.2))

    lift, pull = written(figures.outlier, "lift")[:, None], written(figures.outlier, "pull")[HUBER]
    high = lift >= figures.chase.height - model.HOME[1]
    assert np.array_equal(solved(figures.fool_huber)[HUBER], high & (pull > lift / 2))

    near = written(figures.descent, "distance")[ABSOLUTE] <= figures.walk.close
    assert np.array_equal(solved(figures.calm_absolute)[ABSOLUTE, :, :-1], near[:, :-1] & near[:, 1:])

    coverage, width = (written(figures.band, name) for name in ("test", "width"))
    aim = np.array([50, 80, 90])[:, None, None]
    assert np.array_equal(solved(figures.keep_promise), (coverage >= aim) & (2 * width < width[..., :1]))


def test_play_alone_solves_only_the_challenge_about_running_too_long():
    assert solved_by_playing(figures.fool_huber)
    assert not solved_by_playing(figures.calm_absolute)
    assert not solved_by_playing(figures.keep_promise)


def test_the_step_taken_is_the_rate_times_the_best_step_as_written():
    best, taken = (written(figures.leaf, name) for name in ("best", "taken"))
    assert taken == pytest.approx(np.outer(best, np.arange(1, 11) / 10), abs=0.005)
