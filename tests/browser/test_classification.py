"""The classification lesson, by the values that it shows."""

import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss

from content.classification import model


def test_the_explorer_shows_scikit_learns_numbers(open_lesson):
    figure = open_lesson("classification").figure("explorer")
    figure.set(data="circles", depth=1, rate=0.5, stage=20)
    data = model.draw("circles")
    oracle = GradientBoostingClassifier(
        learning_rate=0.5, max_depth=1, n_estimators=20, min_samples_leaf=model.MIN_LEAF, random_state=0
    ).fit(data.X, data.y)
    loss = log_loss(data.y_test, oracle.predict_proba(data.X_test))
    assert float(figure.readout("test-loss")) == pytest.approx(loss, abs=0.0006)
    assert float(figure.readout("accuracy")) == pytest.approx(100 * oracle.score(data.X_test, data.y_test))
    points = next(rows for rows in figure.rows(0).values() if "miss" in rows[0])
    misses = abs(data.y - oracle.predict_proba(data.X)[:, 1])
    assert [point["miss"] for point in points] == pytest.approx(misses, abs=0.011)


def test_clicking_a_tree_stops_the_sum_there(open_lesson):
    figure = open_lesson("classification").figure("tree-sum")
    total = figure.rows(2)
    figure.click(0, x=2.5, y=2.6)
    assert figure.state["stage"] == 10
    assert figure.rows(2) != total


def test_the_total_shows_the_points_that_scikit_learn_gets_wrong(open_lesson):
    figure = open_lesson("classification", "tree-sum.depth=1").figure("tree-sum")
    data = model.draw("circles")
    oracle = GradientBoostingClassifier(
        learning_rate=0.3, max_depth=1, n_estimators=5, min_samples_leaf=model.MIN_LEAF, random_state=0
    ).fit(data.X, data.y)
    points = next(rows for rows in figure.rows(2).values() if "label" in rows[0])
    wrong = data.X[oracle.predict(data.X) != data.y]
    assert [point["x1"] for point in points] == pytest.approx(wrong[:, 0], abs=0.002)


def test_only_deeper_trees_make_the_slices_cross(open_lesson):
    figure = open_lesson("classification").figure("xor")
    assert figure.readout("left-gap") == figure.readout("right-gap")
    figure.set(depth=2)
    assert float(figure.readout("left-gap")) > 0 > float(figure.readout("right-gap").replace("−", "-"))
