from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from boosting import datasets
from content.decision_tree import cutting, searching
from content.decision_tree.model import Growth, impurity

MOST = 40
cases = given(st.sampled_from(list(datasets.PATTERNS)), st.integers(0, 99), st.sampled_from([1, 5, 20]))
quick = settings(derandomize=True, deadline=None, max_examples=20)


def grow(name, seed, min_leaf):
    data = datasets.classification(name, 0.15, seed, n=100, n_test=200)
    return data, Growth(data.X, data.y, min_leaf, MOST)


@pytest.mark.parametrize("name", ["moons", "circles", "xor"])
@pytest.mark.parametrize("splits", [1, 2, 3])
def test_accuracy_and_impurity_match_scikit_learn(name, splits):
    data, growth = grow(name, 0, 5)
    oracle = DecisionTreeClassifier(max_leaf_nodes=splits + 1, min_samples_leaf=5, random_state=0)
    nodes = oracle.fit(data.X, data.y).tree_
    assert growth.accuracy(data.X_test, data.y_test)[splits] == oracle.score(data.X_test, data.y_test)
    ours = impurity(growth.dots, growth.triangles)[growth.grown[splits]]
    assert sorted(ours) == pytest.approx(sorted(nodes.impurity * nodes.n_node_samples))


def test_an_empty_group_has_no_impurity():
    assert impurity([0, 0, 3], [0, 4, 3]).tolist() == [0, 0, 3]


@quick
@cases
def test_regions_and_ranks_agree_with_walking_the_tree(name, seed, min_leaf):
    data, growth = grow(name, seed, min_leaf)
    homes = growth.homes(data.X_test)
    for splits in (0, 3, MOST):
        assert np.array_equal(homes[splits], growth.tree.apply(data.X_test, splits))
    real, rank = growth.grown[-1], growth.rank[homes[-1]]
    under = (growth.rank[real, None] <= rank) & (rank < growth.rank_after[real, None])
    assert np.array_equal(under, growth.holds(data.X_test)[real])


@quick
@cases
def test_the_diagram_spaces_leaves_evenly_with_yes_on_the_left(name, seed, min_leaf):
    _, growth = grow(name, seed, min_leaf)
    for made, leaf, place in zip(growth.splits, growth.leaf, growth.places(), strict=True):
        assert np.sort(place[leaf]) == pytest.approx((np.arange(made + 1) + 0.5) / (made + 1))
        for node in growth.tree.splits[:made]:
            assert place[node.left] < place[node.index] < place[node.right]


@pytest.mark.parametrize("figure", [cutting.cutter, searching.search], ids=["cutter", "search"])
def test_every_gain_table_adds_up_as_written(figure):
    table, names = figure.panels[-1].table, [control.name for control in figure.controls]
    for state in np.ndindex(*map(len, figure.controls)):
        *groups, total = table.rows(dict(zip(names, state, strict=True)))
        if total["working"] is None:
            continue
        before, yes, no = terms = [Decimal(term) for term in total["working"].split(" − ")]
        assert terms == [Decimal(str(group["impurity"])) for group in groups]
        assert before - yes - no == Decimal(str(total["impurity"]))
        labels = [np.repeat([0, 1], [group["dots"], group["triangles"]]) for group in groups]
        exact = [2 * len(each) * each.var() if len(each) else 0 for each in labels]
        assert list(map(float, terms)) == pytest.approx(exact, abs=0.00501)
