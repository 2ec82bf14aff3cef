"""The random forest lesson's numbers, against scikit-learn and plain counting."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from content.random_forest import bootstrap, model, samples


def test_errors_are_scikit_learns_on_average():
    # One forest's test error varies by about a point with its draws, so compare means over ten forests.
    errors = []
    for X, y, X_test, y_test in zip(*model.sample, strict=True):
        for count in model.features.values:
            theirs = RandomForestClassifier(
                model.TREES, max_features=count, oob_score=True, random_state=0
            ).fit(X, y)
            errors.append([1 - theirs.score(X_test, y_test), 1 - theirs.oob_score_])
    ours = [
        error.at(depth="full", trees=model.TREES).values.mean()
        for error in (model.test_error, model.oob_error)
    ]
    assert ours == pytest.approx(100 * np.mean(errors, axis=0), abs=1)


def test_a_trees_boxes_tile_the_square_and_hold_its_votes():
    forest = model.grow(model.draw("moons"), "full", 1)
    X = model.sample.X_test[model.data.opening]
    for tree, votes in enumerate(model.votes(forest, X), start=1):
        boxes = np.column_stack([*bootstrap.leaves("moons", "full", tree).values()])
        inside = ((boxes[:, None, :2] < X) & (boxes[:, None, 2:4] >= X)).all(axis=-1)
        assert (inside.sum(axis=0) == 1).all()
        assert (boxes[inside.argmax(axis=0), 4] == votes).all()


def test_disagreement_is_the_mean_over_pairs_of_trees():
    ballots = np.random.default_rng(0).random((7, 30)) < 0.4
    assert samples.disagreement(ballots) == pytest.approx(
        np.mean([a != b for a, b in combinations(ballots, 2)])
    )
