"""The penguins and their models, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.tree import DecisionTreeRegressor

import boosting
from content.in_practice import figures, model
from tests.support.readouts import solved, written

BIRDS = model.encode(model.read_records())
SPLITS = model.deal(BIRDS, 6)


def one_split(index):
    return [model.Birds(group.X[index], group.mass[index]) for group in SPLITS]


def test_the_complete_records_are_encoded():
    assert BIRDS.X.shape == (333, 7)
    assert BIRDS.X[0].tolist() == [181, 39.1, 18.7, 1, 1, 0, 0]
    assert BIRDS.mass[0] == 3750
    assert BIRDS.X[:, model.FEATURES["Species"]].sum(axis=0).tolist() == [146, 68, 119]


def test_every_bird_is_in_exactly_one_group():
    numbered = model.deal(model.Birds(BIRDS.X, np.arange(333)), 4)
    assert (np.sort(np.concatenate([group.mass for group in numbered], axis=1)) == np.arange(333)).all()
    assert (BIRDS.X[numbered.test.mass] == numbered.test.X).all()


def test_the_linear_model_is_scikit_learns():
    expected = [LinearRegression().fit(*train).predict(test.X) for train, _, test in map(one_split, range(6))]
    np.testing.assert_allclose(model.linear_predict(SPLITS.train, SPLITS.test.X), expected)


def test_the_single_tree_scores_as_scikit_learns():
    expected = []
    for train, validation, test in map(one_split, range(6)):
        trees = [DecisionTreeRegressor(max_depth=d, random_state=0).fit(*train) for d in model.TREE_DEPTHS]
        best = max(trees, key=lambda tree: tree.score(*validation))
        expected.append(root_mean_squared_error(test.mass, best.predict(test.X)))
    # Deep in a tree, different questions often divide the few training birds alike.
    assert np.median(np.abs(model.tree_error(SPLITS) - expected)) < 1


def test_optimism_compares_the_two_choices_of_stage():
    scored, other = np.array([[5.0, 2, 3], [5, 4, 1]]), np.array([[9.0, 8, 7], [9, 8, 7]])
    assert model.optimism(scored, other).tolist() == [1, 0]


def test_shuffling_costs_what_scikit_learn_finds():
    train, _, test = one_split(0)
    ours = boosting.fit(*train, model.RATE, model.DEPTH, 40)
    oracle = GradientBoostingRegressor(max_depth=model.DEPTH, n_estimators=40, random_state=0).fit(*train)
    found = permutation_importance(
        oracle, *test, scoring="neg_root_mean_squared_error", n_repeats=30, random_state=0
    )
    costs = [model.shuffle_cost(ours, test, [column], repeats=100) for column in range(7)]
    assert costs == pytest.approx(found.importances_mean, rel=0.1, abs=5)


def test_challenges_are_judged_on_the_readouts():
    error = written(figures.stopping, "test")
    assert np.array_equal(solved(figures.haste_wins), error - error[:, :1] >= 5)
    worst = error[figures.halt.backfire - 1]
    assert figures.halt.backfire_by == worst[figures.halt.patience - 1] - worst[0]

    boosted, *rivals = (written(figures.contest, name) for name in ("boosting", "linear", "forest", "tree"))
    assert np.array_equal(solved(figures.cherry_pick), boosted < np.min(rivals, axis=0))
    assert figures.score.linear_wins == (rivals[0] < boosted).sum()

    assert solved(figures.smallest_group).argmax() == (written(figures.flattery, "optimism") < 10).argmax()
