"""The lesson on SHAP values, against Shapley's formula and the three libraries."""

import json
import re
from itertools import combinations
from math import comb

import catboost
import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from threadpoolctl import threadpool_limits

from content.explaining import by_hand, falls, figures, model, one_hour
from tests.support.sites import REPOSITORY

DATA = REPOSITORY / "content/_shared/data"
PAGE = (REPOSITORY / "content/explaining/index.md").read_text(encoding="utf-8")
HOURS = pd.read_csv(DATA / "bike-hours.csv")


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def shapley(worth, players):
    """By the formula over subsets, where the lesson averages over orders."""
    return [
        sum(
            (worth({*known, player}) - worth(set(known))) / len(players) / comb(len(players) - 1, size)
            for size in range(len(players))
            for known in combinations(set(players) - {player}, size)
        )
        for player in players
    ]


def test_the_values_by_hand_are_shapleys():
    def worth(known):
        return round(HOURS.query(" and ".join(["cnt > 0", *known])).cnt.mean())

    assert by_hand.shapley == pytest.approx(shapley(worth, ["hr == 8", "workingday == 1", "yr == 1"]))


def test_a_tree_guesses_as_the_page_says():
    row, tree = model.X[one_hour.rows[0, 8]], model.booster.tree(0)

    def guess(known, node=tree.nodes[0]):
        if node.is_leaf:
            return node.value
        left, right = tree.nodes[node.left], tree.nodes[node.right]
        if node.feature in known:
            return guess(known, left if row[node.feature] <= node.threshold else right)
        return (left.count * guess(known, left) + right.count * guess(known, right)) / node.count

    expected = 0.1 * np.array(shapley(guess, range(len(row))))
    assert model.booster.contributions(row[None], stage=1)[0, :-1] == pytest.approx(expected)


def test_each_bar_starts_where_the_last_ended():
    rows = falls.steps(["a", "b", "c"], 10, [5, -20, -0.2], "Sum")
    assert rows["start"] == [0, 10, 15, -5, 0]
    assert rows["rides"] == [10, 15, -5, -5.2, -5.2]
    assert rows["amount"] == ["10", "+5", "−20", "0", "−5"]


def test_xgboost_gives_the_waterfall_in_every_state(monkeypatch):
    monkeypatch.chdir(DATA)
    names = {}
    exec(figures.waterfall.snippet.template.substitute(day=json.dumps(one_hour.day.default), hour=8), names)
    assert names["parts"] == pytest.approx(one_hour.parts[0, 8], abs=0.5)
    rows = xgboost.DMatrix(names["X"].iloc[one_hour.rows.ravel()])
    theirs = names["model"].predict(rows, pred_contribs=True)
    assert theirs == pytest.approx(one_hour.parts.reshape(theirs.shape), abs=0.5)


@pytest.mark.parametrize("library", ["XGBoost", "LightGBM", "CatBoost"])
def test_each_call_gives_log_odds_with_the_base_value_last(library):
    [call] = re.findall(rf"^\| {library} \| `(.+)` \|$", PAGE, re.MULTILINE)
    X, y = HOURS[list(model.NAMES)][::20], HOURS.cnt[::20] > 150
    fitted = {
        "XGBoost": xgboost.XGBClassifier(n_estimators=5),
        "LightGBM": lightgbm.LGBMClassifier(n_estimators=5, verbose=-1),
        "CatBoost": catboost.CatBoostClassifier(5, verbose=0, allow_writing_files=False, thread_count=1),
    }[library].fit(X, y)
    names = {"X": X, "model": fitted, "DMatrix": xgboost.DMatrix, "Pool": catboost.Pool}
    parts = eval(call, names | ({"booster": fitted.get_booster()} if library == "XGBoost" else {}))
    p = fitted.predict_proba(X)[:, 1]
    assert parts.shape == (len(X), X.shape[1] + 1)
    assert np.ptp(parts[:, -1]) == 0
    assert parts.sum(axis=1) == pytest.approx(np.log(p / (1 - p)), abs=1e-4)
