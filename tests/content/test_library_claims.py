"""Runs what the course says about scikit-learn, XGBoost and LightGBM. Names are read from the pages."""

import json
import re
from itertools import pairwise

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy.special import expit
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import boosting
from content.in_practice import model
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/in_practice/index.md").read_text(encoding="utf-8")
LIBRARIES = SCIKIT_LEARN, XGBOOST, LIGHTGBM = "scikit-learn", "XGBoost", "LightGBM"
X, MASS = model.encode(model.read_records())
MEASURED, MALE = X[:, :3], X[:, 3]


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def table(corner):
    """The page's table with this first heading, as {row: {library: cell}}."""
    [text] = re.findall(rf"^\| {corner} \| scikit.*?\n\n", PAGE, re.MULTILINE | re.DOTALL)
    head, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in text.strip().splitlines())
    assert tuple(head[1:]) == LIBRARIES
    return {row[0]: dict(zip(LIBRARIES, row[1:], strict=True)) for row in rows}


SETTINGS, LOSSES = table("This course"), table("Loss")


def names(cell):
    return re.findall(r"`(.+?)`", cell)


def quoted(name):
    """The value in the page's `name=value`, as a keyword argument."""
    [value] = re.findall(rf"`{name}=(.+?)`", PAGE)
    return {name: json.loads(value.lower())}


def make(library, rows=(), classes=False, **more):
    """A model, with settings given by their rows in the page's tables, and `more` by their own names."""
    for row, value in dict(rows).items():
        name = names((SETTINGS | LOSSES)[row][library])[0]
        more[name] = names(LOSSES[value][library])[0] if row == "Loss" else value
    regressor, classifier, quiet = {
        SCIKIT_LEARN: (GradientBoostingRegressor, GradientBoostingClassifier, {}),
        XGBOOST: (xgboost.XGBRegressor, xgboost.XGBClassifier, {"n_jobs": 1}),
        LIGHTGBM: (lightgbm.LGBMRegressor, lightgbm.LGBMClassifier, {"n_jobs": 1, "verbose": -1}),
    }[library]
    assert f"`{regressor.__name__}`" in PAGE
    return (classifier if classes else regressor)(random_state=0, **quiet, **more)


def fitted(library, rows=(), y=MASS, **more):
    return make(library, rows, **more).fit(X, y).predict(X)


def error(predicted):
    return model.rmse(predicted, MASS)


def settings_in_use(library):
    """What a model with no settings reports once fitted, under the names of its Python class."""
    fit = make(library).fit(X, MASS)
    used = fit.get_params()
    if library == XGBOOST:
        learner = json.loads(fit.get_booster().save_config())["learner"]
        used |= learner["gradient_booster"]["tree_train_param"]
        used["n_estimators"] = fit.get_booster().num_boosted_rounds()
    if library == LIGHTGBM:
        [wait] = re.findall(r"\[early_stopping_round: (\d+)\]", fit.booster_.model_to_string())
        used["early_stopping_round"] = int(wait) or None
    return used


def test_no_other_page_speaks_of_a_library():
    pages = REPOSITORY.glob("content/**/*.md")
    speaking = {
        page.parent.name
        for page in pages
        if re.search("scikit-learn|XGBoost|LightGBM|CatBoost", page.read_text(encoding="utf-8"))
    }
    assert speaking == {
        "tuning",
        "explaining",
        "in_practice",
        "your_table",
        "page",  # The report on an owner's table.
        "classification",
        "random_forest",
        "xgboost",
        "from_scratch",
        "gradient_boosting",
        "lightgbm",
        "probabilities",
    }, "Test the new page's claims here."


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_defaults_are_the_tables(library):
    used = settings_in_use(library)
    listed = [pair for row in SETTINGS.values() for pair in re.findall(r"`(\w+)` \((.+?)\)", row[library])]
    assert len(listed) >= len(SETTINGS) - 1
    for name, default in listed:
        if default == "off":
            assert used[name] is None, name
        else:
            assert float(used[name]) == pytest.approx(-1 if default == "no limit" else float(default)), name


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_same_settings_give_the_model_of_this_course(library):
    rows = {"Stages": 7, "Learning rate": 0.4, "Depth": 2, "Smallest leaf": 60, "Loss": "Squared"}
    more = {SCIKIT_LEARN: {}, XGBOOST: quoted("reg_lambda"), LIGHTGBM: {"min_data_in_bin": 1}}[library]
    ours = boosting.fit(X, MASS, 0.4, depth=2, stages=7, min_leaf=60).predict(X)
    assert fitted(library, rows, **more) == pytest.approx(ours, abs=0.01)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(
    ("rows", "below"), [({"Loss": "Absolute"}, 0.5), ({"Loss": "Quantile", "Its $q$": 0.8}, 0.8)]
)
def test_a_loss_leaves_its_share_of_skewed_targets_below(library, rows, below):
    y = np.random.default_rng(0).lognormal(size=len(X))
    assert np.mean(y < fitted(library, {"Stages": 10, "Depth": 1} | rows, y)) == pytest.approx(
        below, abs=0.04
    )


@pytest.mark.parametrize("library", LIBRARIES)
def test_log_loss_goes_with_the_classifier(library):
    fit = make(library, {"Loss": "Log", "Stages": 20}, classes=True).fit(MEASURED, MALE)
    assert np.mean((fit.predict_proba(MEASURED)[:, 1] > 0.5) == MALE) > 0.85


def test_scikit_learn_holds_out_its_own_rows_and_keeps_the_trees_of_the_wait():
    short, long = (
        make(SCIKIT_LEARN, {"Patience": wait, "Learning rate": 1}, validation_fraction=0.25).fit(X, MASS)
        for wait in (5, 9)
    )
    assert short.estimators_[0, 0].tree_.n_node_samples[0] == int(0.75 * len(X))
    assert 5 < short.n_estimators_ < long.n_estimators_ < 100
    *_, last = long.staged_predict(X)
    assert len(long.estimators_) == long.n_estimators_ and (long.predict(X) == last).all()


@pytest.mark.filterwarnings("ignore:.*eval_set.*deprecated")
@pytest.mark.parametrize("library", [XGBOOST, LIGHTGBM])
def test_the_others_take_validation_data_and_predict_from_the_best_stage(library):
    train, validation = (X[::3], MASS[::3]), (X[1::3], MASS[1::3])
    fit = make(library, {"Patience": 5, "Learning rate": 0.5}).fit(*train, eval_set=[validation])
    [scores] = fit.evals_result_.values()
    [curve] = scores.values()
    best = np.argmin(curve) + 1
    assert len(curve) == best + 5
    assert fit.predict(X) == pytest.approx(
        make(library, {"Stages": best, "Learning rate": 0.5}).fit(*train).predict(X)
    )


@pytest.mark.parametrize("library", LIBRARIES)
def test_only_lightgbm_ignores_a_subsample_without_a_frequency(library):
    whole, half = (fitted(library, {"Stages": 5, "Subsample": share}) for share in (1.0, 0.5))
    assert np.array_equal(whole, half) == (library == LIGHTGBM)
    if library == LIGHTGBM:
        frequency = {names(SETTINGS["Subsample"][library])[1]: 1}
        assert not np.allclose(whole, fitted(library, {"Stages": 5, "Subsample": 0.5}, **frequency))


def first_tree(fit):
    return json.loads(fit.get_booster().get_dump(dump_format="json", with_stats=True)[0])


def test_xgboost_sizes_a_leaf_by_its_curvature():
    assert first_tree(make(XGBOOST, {"Stages": 1}).fit(X, MASS))["cover"] == len(X)
    classifier = make(XGBOOST, {"Stages": 1}, classes=True, base_score=0.5).fit(MEASURED, MALE)
    assert first_tree(classifier)["cover"] == len(X) / 4
    too_large = make(XGBOOST, {"Stages": 1, "Smallest leaf": len(X) / 7}, classes=True).fit(MEASURED, MALE)
    assert "leaf" in first_tree(too_large)


def test_lightgbms_alpha_is_delta():
    stump = {"Stages": 1, "Depth": 1, "Learning rate": 1}
    pushed = np.clip(MASS - MASS.mean(), -300, 300)
    expected = MASS.mean() + DecisionTreeRegressor(max_depth=1).fit(X, pushed).predict(X)
    assert fitted(LIGHTGBM, stump | {"Loss": "Huber"}, alpha=300, min_data_in_bin=1) == pytest.approx(
        expected
    )


def test_scikit_learns_alpha_sets_delta_at_every_stage():
    fit = make(SCIKIT_LEARN, {"Loss": "Huber", "Stages": 4, "Depth": 1}, alpha=0.7).fit(X, MASS)
    for before, [tree] in zip(fit.staged_predict(X), fit.estimators_[1:], strict=False):
        residual = MASS - before
        delta = np.quantile(abs(residual), 0.7, method="inverted_cdf")
        assert tree.tree_.impurity[0] == pytest.approx(np.clip(residual, -delta, delta).var())


def test_xgboosts_huber_loss_is_smooth_and_needs_both_settings():
    huber, slope, start = {"Loss": "Huber"}, quoted("huber_slope"), {"base_score": np.median(MASS)}
    assert "`base_score`" in PAGE
    curvature = (1 + ((MASS - start["base_score"]) / slope["huber_slope"]) ** 2) ** -1.5
    both = make(XGBOOST, huber, **slope, **start).fit(X, MASS)
    assert first_tree(both)["cover"] == pytest.approx(curvature.sum(), rel=1e-5)
    assert error(both.predict(X)) < slope["huber_slope"]
    for alone in (slope, start):
        assert error(fitted(XGBOOST, huber, **alone)) > 0.9 * MASS.std()


def test_xgboosts_huber_loss_starts_with_a_newton_step_and_cannot_return():
    tonnes = fitted(XGBOOST, {"Loss": "Huber"}) / 1e6
    assert 200 < tonnes.min() == tonnes.max() < 1000
    slope = quoted("huber_slope")
    stretch = np.sqrt(1 + (MASS / slope["huber_slope"]) ** 2)
    step = (MASS / stretch).sum() / (stretch**-3).sum()
    assert fitted(XGBOOST, {"Loss": "Huber"}, **slope) == pytest.approx(step, rel=1e-4)
    assert first_tree(make(XGBOOST, {"Loss": "Huber"}).fit(X, MASS))["leaf"] == 0
    assert first_tree(make(XGBOOST, {"Loss": "Huber", "Smallest leaf": 0}).fit(X, MASS))["leaf"] < 0


def test_delta_is_about_one_by_default_and_holds_lightgbm_still():
    huber = {"Loss": "Huber"}
    start = {"base_score": np.median(MASS)}
    assert (fitted(XGBOOST, huber, **start) == fitted(XGBOOST, huber, huber_slope=1, **start)).all()
    still = fitted(LIGHTGBM, huber)
    assert (still == fitted(LIGHTGBM, huber, alpha=0.9)).all()
    assert abs(still - MASS.mean()).max() < 10


def test_xgboost_shrinks_its_leaves_towards_zero():
    stump = {"Stages": 1, "Depth": 1, "Learning rate": 1}
    shrunk, full = (fitted(XGBOOST, stump, **more) - MASS.mean() for more in ({}, quoted("reg_lambda")))
    assert ((shrunk / full > 0) & (shrunk / full < 0.999)).all()


def test_the_importances_measure_three_things():
    fits = {library: make(library, {"Stages": 10}).fit(X, MASS) for library in LIBRARIES}
    gain = sum(
        tree.tree_.compute_feature_importances(normalize=False) for [tree] in fits[SCIKIT_LEARN].estimators_
    )
    assert fits[SCIKIT_LEARN].feature_importances_ == pytest.approx(gain / gain.sum())

    nodes = fits[XGBOOST].get_booster().trees_to_dataframe()
    mean = np.nan_to_num([nodes.Gain[nodes.Feature == f"f{column}"].mean() for column in range(X.shape[1])])
    assert fits[XGBOOST].feature_importances_ == pytest.approx(mean / mean.sum(), rel=1e-4)

    asked = fits[LIGHTGBM].booster_.trees_to_dataframe().split_feature
    counts = [(asked == f"Column_{column}").sum() for column in range(X.shape[1])]
    assert fits[LIGHTGBM].feature_importances_.tolist() == counts


def binned_stumps(**xgboost_settings):
    """One split by each of the three models that sort values into bins."""
    stump = {"Stages": 1, "Depth": 1, "Learning rate": 1}
    assert "`HistGradientBoostingRegressor`, which calls the stages `max_iter`" in PAGE
    return [
        make(XGBOOST, stump, reg_lambda=0, **xgboost_settings),
        make(LIGHTGBM, stump),
        HistGradientBoostingRegressor(max_iter=1, max_depth=1, learning_rate=1),
    ]


def test_missing_values_are_accepted():
    x = np.where(MALE, np.nan, X[:, 0])[:, None]
    for stump in binned_stumps():
        assert stump.fit(x, MALE).predict(x) == pytest.approx(MALE, abs=1e-5)


def test_values_are_sorted_into_bins():
    x = np.arange(2000.0)[:, None]
    for stump in binned_stumps():
        places = {(stump.fit(x, x[:, 0] > jump).predict(x) > 0.5).argmax() for jump in range(1000, 1005)}
        assert len(places) <= 2


def test_categories_are_split_directly_but_xgboost_must_be_told():
    frame = pd.DataFrame({"kind": pd.Categorical(list("abc") * 200)})
    middle = (frame.kind == "b").to_numpy(float)  # No threshold on the codes sets it apart.
    for stump in binned_stumps(**quoted("enable_categorical")):
        assert stump.fit(frame, middle).predict(frame) == pytest.approx(middle, abs=1e-5)
    with pytest.raises(ValueError, match="enable_categorical"):
        make(XGBOOST).fit(frame, middle)


@pytest.mark.parametrize("library", [XGBOOST, SCIKIT_LEARN])
def test_the_classification_lessons_splits_and_leaves(library):
    """XGBoost divides by H + λ, with λ = 1. scikit-learn splits by the count, and gives a leaf G / H."""
    random = np.random.default_rng(0)
    x = np.arange(120.0)[:, None]
    y = (random.random(120) < expit((x[:, 0] - 60) / 15)).astype(float)
    scores = []
    for stages in range(1, 8):
        fit = make(library, {"Stages": stages, "Depth": 1, "Learning rate": 1}, classes=True)
        if library == XGBOOST:
            scores.append(fit.set_params(min_child_weight=0).fit(x, y).predict(x, output_margin=True))
        else:
            scores.append(fit.fit(x, y).decision_function(x))
    rules_differ = False
    for before, after in pairwise(scores):
        p = expit(before.astype(float))
        G, H, count = (
            np.array([each.cumsum()[:-1], each.sum() - each.cumsum()[:-1]])
            for each in (y - p, p * (1 - p), np.ones(120))
        )
        by_curvature, by_count = ((G**2 / below).sum(axis=0).argmax() for below in (H + 1, count))
        rules_differ |= by_curvature != by_count
        cut, leaves = (by_curvature, G / (H + 1)) if library == XGBOOST else (by_count, G / H)
        assert after - before == pytest.approx(np.where(x[:, 0] <= cut, *leaves[:, cut]), abs=1e-4)
    assert rules_differ


@pytest.mark.parametrize("depth", [2, None])
def test_scikit_learns_forest_averages_shares_which_are_votes_at_full_depth(depth):
    forest = RandomForestClassifier(15, max_depth=depth, random_state=0).fit(MEASURED[::2], MALE[::2])
    shares = np.array([tree.predict_proba(MEASURED)[:, 1] for tree in forest.estimators_])
    assert forest.predict_proba(MEASURED)[:, 1] == pytest.approx(shares.mean(axis=0))
    assert np.allclose(shares.mean(axis=0), (shares > 0.5).mean(axis=0)) == (depth is None)
