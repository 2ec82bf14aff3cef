"""The random forest lesson, by the values that it shows."""

import numpy as np
import pytest

from content.random_forest import model


def test_adding_trees_shows_the_majoritys_error(open_lesson):
    figure = open_lesson("random-forest").figure("voting")
    data = model.draw("spiral")
    votes = model.votes(model.grow(data, 3, 2), data.X_test)
    for trees in (1, 9, 100):
        figure.set(data="spiral", depth=3, features=2, trees=trees)
        error = np.mean((2 * votes[:trees].sum(axis=0) > trees) != data.y_test)
        assert float(figure.readout("test-error")) == pytest.approx(100 * error)


def test_clicking_the_map_shows_each_trees_vote(open_lesson):
    figure = open_lesson("random-forest").figure("ballot")
    figure.click(0, x=-0.35, y=0.25)
    assert (figure.state["across"], figure.state["up"]) == (-0.35, 0.25)
    forest = model.grow(model.draw("moons"), "full", 1)
    votes = [int(forest.tree(index).predict([[-0.35, 0.25]])[0]) for index in range(model.TREES)]
    papers = next(rows for rows in figure.rows(1).values() if "tree" in rows[0])
    assert [paper["label"] for paper in papers] == votes
    assert (int(figure.readout("noes")), int(figure.readout("ayes"))) == (votes.count(0), votes.count(1))


def test_a_tree_shows_its_bootstrap_sample(open_lesson):
    figure = open_lesson("random-forest", "one-tree.tree=7").figure("one-tree")
    drawn = [point["drawn"] for point in next(rows for rows in figure.rows(0).values() if "drawn" in rows[0])]
    assert drawn == model.grow(model.draw("moons"), "full", 1).bootstrap[6].tolist()
    assert int(figure.readout("left-out")) == drawn.count(0)
