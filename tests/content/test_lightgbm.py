"""The lesson on LightGBM and CatBoost, against the libraries themselves."""

import json
import re
import shutil

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from catboost import CatBoostClassifier, CatBoostRegressor
from sklearn.preprocessing import TargetEncoder
from threadpoolctl import threadpool_limits

from content._shared.data import flights
from content.lightgbm import categories, encoding, figures, histograms, model, shapes
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/lightgbm/index.md").read_text(encoding="utf-8")
DATA = REPOSITORY / "content/_shared/data/flights.csv"
X, Y = model.X, model.y
QUIET = {"verbose": 0, "thread_count": 1, "allow_writing_files": False}


@pytest.fixture(autouse=True)
def beside_the_data(tmp_path, monkeypatch):
    shutil.copy(DATA, tmp_path)
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):
        yield


def booster(X=X, y=Y, stages=1, categorical="auto", **settings):
    data = lightgbm.Dataset(X, y, categorical_feature=categorical)
    return lightgbm.train({"objective": "binary", "verbose": -1, "num_threads": 1} | settings, data, stages)


def root(fit):
    return fit.dump_model()["tree_info"][0]["tree_structure"]


def default(name):
    return re.search(rf"\[{name}: (.*?)\]", booster().model_to_string())[1]


def printed(figure, capsys, **state):
    exec(figure.snippet.template.substitute(state).replace("verbose=-1", "verbose=-1, n_jobs=1"), {})
    return float(capsys.readouterr().out.split()[-1])


def test_the_sample_is_small_and_the_download_is_the_sample():
    assert DATA.stat().st_size < 1_000_000
    saved = pd.DataFrame(flights.download().table.rows({}))
    pd.testing.assert_frame_equal(saved, pd.read_csv(DATA), check_dtype=False)


@pytest.mark.parametrize("bins", histograms.count.values)
def test_the_bins_snippet_is_as_close_as_the_page_says(bins, capsys):
    gap = printed(figures.bins, capsys, bins=bins) - histograms.loss.opening(bins=bins)
    assert 0 < gap <= 0.03 if bins <= 3 else abs(gap) <= 0.003


@pytest.mark.parametrize("smallest", shapes.smallest.values)
@pytest.mark.parametrize("leaves", shapes.leaves.values)
def test_the_leaves_snippet_is_as_close_as_the_page_says(leaves, smallest, capsys):
    state = {"leaves": leaves, "smallest": smallest}
    gap = printed(figures.num_leaves, capsys, **state) - shapes.lowest.opening(**state)
    assert round(abs(gap), 3) <= 0.003


@pytest.mark.parametrize("bins", [4, 8, 64])
def test_lightgbm_finds_the_same_gain_in_the_same_bins(bins):
    binned = histograms.edges(histograms.departure, bins).searchsorted(histograms.departure)
    assert root(booster(binned[:, None]))["split_gain"] == pytest.approx(
        histograms.best.opening(bins=bins), abs=0.06
    )


def test_the_hand_example_works_from_its_printed_digits():
    hand, p = figures.hand, round(model.share, 5)
    assert hand["late"] - p * hand["count"] == pytest.approx(hand["G"], abs=0.02)
    gain = sum(round(G, 1) ** 2 / round(H, 1) for G, H in (hand["left"], hand["right"]))
    assert round(gain) == round(hand["gains"][1])


def total(name, leaves=16):
    return sum(split.gain for split in shapes.made(name, leaves))


EXACT = {"max_bin": 2000, "min_data_in_bin": 1, "min_data_in_leaf": 1}


@pytest.mark.parametrize("leaves", [5, 16])
def test_the_leaf_wise_tree_is_lightgbms(leaves):
    gain = booster(num_leaves=leaves, **EXACT).feature_importance("gain").sum()
    assert gain == pytest.approx(total("Leaf-wise", leaves), rel=1e-4)


def xgboost_tree(**settings):
    fit = xgboost.XGBClassifier(n_estimators=1, n_jobs=1, base_score=model.share, **settings).fit(X, Y)
    return fit.get_booster()


@pytest.mark.parametrize(
    ("name", "settings"),
    [("Level-wise", {"max_depth": 4}), ("Leaf-wise", {"grow_policy": "lossguide", "max_leaves": 16})],
)
def test_xgboost_grows_both_trees(name, settings):
    tree = xgboost_tree(reg_lambda=0, min_child_weight=0, max_bin=2000, **settings)
    gain = sum(tree.get_score(importance_type="total_gain").values())
    assert gain == pytest.approx(total(name), rel=1e-4)


def test_the_symmetric_tree_is_catboosts():
    plain = {"l2_leaf_reg": 0, "random_strength": 0, "bootstrap_type": "No", "score_function": "L2"}
    fit = CatBoostRegressor(iterations=1, depth=4, learning_rate=1, border_count=2000, **plain, **QUIET).fit(
        X, Y
    )
    gain = (np.sum(model.residual**2) - np.sum((Y - fit.predict(X)) ** 2)) / model.curvature
    assert gain == pytest.approx(total("Symmetric"), rel=1e-4)


def test_the_defaults_are_the_pages():
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", PAGE, re.MULTILINE)
    assert len(listed) == 4
    stated = {"max_bin": "255", "num_leaves": "31", "min_data_in_leaf": "20", "max_depth": "-1"}
    stated |= {"lambda_l2": "0", "max_cat_to_onehot": "4"}
    for name, value in [
        *listed,
        *stated.items(),
        ("data_sample_strategy", "bagging"),
        ("enable_bundle", "1"),
    ]:
        assert default(name) == value
    used = json.loads(xgboost_tree().save_config())["learner"]["gradient_booster"]
    assert used["tree_train_param"]["grow_policy"] == "depthwise"
    assert [each["name"] for each in used["updater"]] == ["grow_quantile_histmaker"]


def test_goss_changes_the_model():
    plain, sampled = (
        booster(stages=15, **more).predict(X) for more in ({}, {"data_sample_strategy": "goss"})
    )
    assert not np.allclose(plain, sampled)


def test_catboosts_other_ways_to_grow():
    leafwise = CatBoostClassifier(iterations=2, grow_policy="Lossguide", max_leaves=11, **QUIET).fit(X, Y)
    assert leafwise.get_tree_leaf_counts().tolist() == [11, 11]
    ordered = CatBoostClassifier(iterations=2, boosting_type="Ordered", **QUIET).fit(X, Y)
    assert ordered.get_all_params()["boosting_type"] == "Ordered"


UNGUARDED = {"cat_smooth": 0, "cat_l2": 0, "min_data_per_group": 1, "max_cat_threshold": 999} | EXACT


def picked(groups, y=Y, **settings):
    """The first split on one category: its gain, and the values that it picks out."""
    split = root(booster(groups[:, None], y, categorical=[0], num_leaves=2, **(UNGUARDED | settings)))
    return split["split_gain"], [int(value) for value in split["threshold"].split("||")]


def test_lightgbm_without_its_guards_finds_our_grouping():
    """It gives the rarest value no bin, so that one is never picked out."""
    later = np.argsort(categories.G / categories.H)[figures.airlines["cut"] :]
    assert set(picked(categories.airline)[1]) == set(later) - {np.bincount(categories.airline).argmin()}


def test_each_guard_does_what_the_table_says():
    groups = categories.codes(categories.COLUMNS["Destination"][flights.train])
    (G, H), rows = model.histogram(groups), np.bincount(groups)
    assert len(picked(groups, max_cat_threshold=3)[1]) <= 3 < len(picked(groups)[1])

    values = picked(groups, cat_smooth=10)[1]
    order = [value for value in np.argsort(G / (H + 10)) if rows[value] >= 10]
    assert set(values) in (set(order[: len(values)]), set(order[-len(values) :]))

    gain, values = picked(groups, cat_l2=10)
    g, h = G[values].sum(), H[values].sum()
    assert gain == pytest.approx(g**2 / (h + 10) + g**2 / (H.sum() - h + 10), rel=1e-4)

    rare = np.repeat(np.arange(20), 50)
    y = (rare == 0).astype(float)
    assert picked(rare, y)[1] == [0]
    assert len(picked(rare, y, min_data_per_group=100)[1]) >= 2


def test_lightgbm_sorts_a_pandas_category():
    frame = pd.DataFrame({"carrier": pd.Categorical(categories.COLUMNS["Airline"][flights.train])})
    assert root(booster(frame))["decision_type"] == "=="


def test_ordered_shares_match_pandas():
    late = pd.Series(Y).groupby(encoding.number[flights.train])
    expected = (late.cumsum() - Y + 10 * model.share) / (late.cumcount() + 10)
    assert encoding.encode("earlier", 10)[flights.train] == pytest.approx(expected.to_numpy())


def test_target_encoder_leaks_only_without_fit_transform():
    column, encoder = encoding.number[flights.train, None], TargetEncoder(smooth=1)
    crossed = encoder.fit_transform(column, Y)[:, 0]
    leaky = encoder.transform(encoding.number[:, None])[:, 0]
    assert encoder.cv == 5
    assert leaky == pytest.approx(encoding.encode("all", 1))
    assert np.corrcoef(crossed, Y)[0, 1] < 0.15 < 0.5 < np.corrcoef(leaky[flights.train], Y)[0, 1]


def test_the_catboost_code_runs_and_does_not_leak(capsys):
    [code] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    ran = {}
    exec(code.replace("verbose=0", "verbose=0, thread_count=1"), ran)
    loss = float(capsys.readouterr().out)
    assert loss < model.plain.held.min()
    used = ran["model"].get_all_params()
    assert (used["grow_policy"], used["border_count"]) == ("SymmetricTree", 254)
    assert used["permutation_count"] > 1 and used["simple_ctr"][0].count("Prior=") > 1
