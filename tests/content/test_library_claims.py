"""Runs what the course says about the four libraries. Names are read from the pages."""

import json
import re
from ast import literal_eval
from itertools import pairwise

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from catboost import CatBoostClassifier, CatBoostError, CatBoostRegressor
from scipy.special import expit
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import boosting
from content.in_practice import model
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/settings/index.md").read_text(encoding="utf-8")
LIBRARIES = SCIKIT_LEARN, XGBOOST, LIGHTGBM = "scikit-learn", "XGBoost", "LightGBM"
HIST, CATBOOST = "scikit-learn Hist", "CatBoost"
ALL = (*LIBRARIES, HIST, CATBOOST)
X, MASS = model.encode(model.read_records())
MEASURED, MALE = X[:, :3], X[:, 3]
KINDS = pd.DataFrame({"kind": pd.Categorical(list("abc") * 200)})
MIDDLE = (KINDS.kind == "b").to_numpy(float)  # No threshold on the codes sets it apart.


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


SETTINGS = {
    heading: dict(re.findall(r"^\| (.+?) \| (`.+) \|$", section, re.MULTILINE))
    for heading, section in re.findall(
        r"^### (.+?)(?: {#\w+})?\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL
    )
}
"""The page's tables, as {heading: {library: cell}}."""


def names(cell):
    return re.findall(r"`(.+?)`", cell)


def quoted(name):
    """The value in the page's `name=value`, as a keyword argument."""
    [value] = re.findall(rf"`{name}=(.+?)`", PAGE)
    return {name: literal_eval(value)}


def make(library, rows=(), classes=False, **more):
    """A model, with settings given by their headings on the page, and `more` by their own names."""
    for row, value in dict(rows).items():
        name = names(SETTINGS[row][library])[0]
        more[name] = names(SETTINGS[f"{value} loss"][library])[0] if row == "Loss" else value
    regressor, classifier, quiet = {
        SCIKIT_LEARN: (GradientBoostingRegressor, GradientBoostingClassifier, {}),
        HIST: (HistGradientBoostingRegressor, HistGradientBoostingClassifier, {}),
        XGBOOST: (xgboost.XGBRegressor, xgboost.XGBClassifier, {"n_jobs": 1}),
        LIGHTGBM: (lightgbm.LGBMRegressor, lightgbm.LGBMClassifier, {"n_jobs": 1, "verbose": -1}),
        CATBOOST: (
            CatBoostRegressor,
            CatBoostClassifier,
            {"thread_count": 1, "verbose": 0, "allow_writing_files": False},
        ),
    }[library]
    assert f"`{regressor.__name__}`" in PAGE
    return (classifier if classes else regressor)(random_state=0, **quiet, **more)


def having(heading):
    """Run a test for each library in that heading's table."""
    return pytest.mark.parametrize("library", SETTINGS[heading])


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
        [used["max_bin"]] = re.findall(r"\[max_bin: (\d+)\]", fit.booster_.model_to_string())
    if library == CATBOOST:
        used = fit.get_all_params()
        used["early_stopping_rounds"] = used.get("od_wait")
        leaf_wise = make(library, {"Stages": 1}, grow_policy="Lossguide").fit(X, MASS)
        used["max_leaves"] = leaf_wise.get_all_params()["max_leaves"]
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
        "settings",
        "glossary",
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


@pytest.mark.parametrize("library", ALL)
def test_the_defaults_are_the_tables(library):
    used = settings_in_use(library)
    cells = " ".join(row.get(library, "") for row in SETTINGS.values())
    listed = re.findall(r"`(\w+)` \((.+?)\)", cells)
    assert len(listed) >= 9
    for name, default in listed:
        if default in ("off", "all"):
            assert used[name] is None, name
        elif default == "no limit":
            assert used[name] in (None, -1, "0"), name
        elif default == "automatic":
            shorter, fewer = (
                make(library, {"Stages": 50}).fit(X, MASS),
                make(library).fit(X[:100], MASS[:100]),
            )
            assert fewer.get_all_params()[name] < used[name] < shorter.get_all_params()[name]
        else:
            assert float(used[name]) == pytest.approx(float(default)), name


@pytest.mark.parametrize(
    ("heading", "value"),
    {
        "Stages": 2, "Learning rate": 0.9, "Depth": 1, "Leaves": 3, "Smallest leaf": 100, "Penalty λ": 50,
        "Least gain": 1e7, "Share of columns": 0.3, "Bins": 3,
    }.items(),
)  # fmt: skip
def test_each_name_changes_the_model(heading, value):
    assert SETTINGS[heading]
    for library in SETTINGS[heading]:
        more = quoted("grow_policy") if library == CATBOOST and heading in ("Leaves", "Smallest leaf") else {}
        usual = {"Stages": 5, "Learning rate": 0.3}
        before, after = (fitted(library, usual | change, **more) for change in ({}, {heading: value}))
        assert not np.allclose(before, after), library


def test_catboosts_symmetric_trees_take_no_number_or_size_of_leaves():
    few = {"Stages": 5}
    assert np.array_equal(fitted(CATBOOST, few), fitted(CATBOOST, few | {"Smallest leaf": 100}))
    with pytest.raises(CatBoostError, match="lossguide"):
        fitted(CATBOOST, few | {"Leaves": 3})


@pytest.mark.parametrize("policy", ["Depthwise", "Lossguide"])
def test_catboosts_other_trees_may_make_a_leaf_smaller_than_the_smallest(policy):
    def sizes(smallest):
        fit = make(CATBOOST, {"Stages": 1, "Smallest leaf": smallest}, grow_policy=policy, subsample=1)
        return np.unique(fit.fit(X, MASS).predict(X), return_counts=True)[1]

    assert sizes(100).min() < 100 and len(sizes(100)) < len(sizes(1))


@pytest.mark.parametrize("rows", [{"Loss": "Absolute"}, {"Penalty λ": 3}])
def test_catboost_does_not_always_choose_its_rate(rows):
    used = make(CATBOOST, {"Stages": 5} | rows).fit(X, MASS).get_all_params()
    assert used["learning_rate"] == pytest.approx(0.03)


def test_catboost_takes_every_row_of_a_small_table():
    shares = [
        make(CATBOOST, {"Stages": 1}).fit(X[:n], MASS[:n]).get_all_params()["subsample"] for n in (99, 100)
    ]
    assert shares == pytest.approx([1, 0.8])


def test_scikit_learn_divides_the_gain_by_the_rows():
    stump = {"Stages": 1, "Depth": 1, "Learning rate": 1}
    gain = MASS.var() - error(fitted(SCIKIT_LEARN, stump)) ** 2
    kept, dropped = (fitted(SCIKIT_LEARN, stump | {"Least gain": gain * share}) for share in (0.99, 1.01))
    assert np.ptp(kept) > 0 == np.ptp(dropped)


def test_scikit_learn_reads_a_whole_1_as_one_column():
    fits = [make(SCIKIT_LEARN, {"Stages": 1, "Share of columns": each}).fit(X, MASS) for each in (1, 1.0)]
    assert [fit.max_features_ for fit in fits] == [1, X.shape[1]]


@having("Share of columns")
def test_only_xgboost_and_lightgbm_draw_the_columns_once_a_tree(library):
    wide = np.random.default_rng(0).random((500, 8))

    def columns_used(seed):
        fit = make(library, {"Stages": 1, "Depth": 6, "Share of columns": 0.25}).set_params(random_state=seed)
        whole = fit.fit(wide, wide.sum(axis=1)).predict(wide)
        return sum((fit.predict(wide * (np.arange(8) != column)) != whole).any() for column in range(8))

    assert (max(map(columns_used, range(5))) == 2) == (library in (XGBOOST, LIGHTGBM))


@having("Bins")
def test_only_catboost_counts_cuts_and_not_bins(library):
    x = np.arange(1.0, 2000)[:, None]
    levels = np.unique(make(library, {"Stages": 20, "Bins": 4}).fit(x, x[:, 0]).predict(x))
    assert len(levels) == {CATBOOST: 5, LIGHTGBM: 3}.get(library, 4)  # LightGBM keeps a bin for zero.


@having("Monotone constraint")
def test_a_constraint_holds(library):
    x = np.linspace(0, 1, 300)[:, None]
    for direction in (1, -1):
        rule = (direction,) if library == XGBOOST else [direction]
        fit = make(library, {"Stages": 10, "Monotone constraint": rule}).fit(
            x, np.sin(9 * x[:, 0]) + direction * x[:, 0]
        )
        steps = direction * np.diff(fit.predict(x))
        assert steps.min() >= 0 < steps.max()


@having("Class weight")
def test_a_class_weight_multiplies_the_odds(library):
    x = np.arange(400)[:, None] // 200
    y = np.arange(400) % np.where(x[:, 0], 2, 4) == 0  # Odds of 1 to 3, and then even.
    rows, [name, *_] = {"Stages": 60, "Learning rate": 0.3}, names(SETTINGS["Class weight"][library])
    if library == SCIKIT_LEARN:
        fit = make(library, rows, classes=True).fit(x, y, **{name: 1 + 2 * y})
    else:
        fit = make(library, rows, classes=True, **{name: {0: 1, 1: 3} if library == HIST else 3}).fit(
            x, y.astype(int)
        )
    assert fit.predict_proba(x)[:, 1] == pytest.approx(np.where(x[:, 0], 0.75, 0.5), abs=0.02)


@having("Squared loss")
def test_squared_loss_is_the_default(library):
    assert np.array_equal(fitted(library, {"Stages": 3}), fitted(library, {"Stages": 3, "Loss": "Squared"}))


@having("Poisson loss")
def test_poisson_loss_predicts_a_positive_mean(library):
    counts = np.random.default_rng(0).poisson(3 * MALE * (X[:, 0] > 200))
    predicted = fitted(library, {"Stages": 60, "Learning rate": 0.3, "Loss": "Poisson"}, counts)
    assert predicted.min() > 0 and predicted.mean() == pytest.approx(counts.mean(), rel=0.03)


def test_catboosts_huber_loss_needs_its_delta():
    assert error(fitted(CATBOOST, {"Loss": "Huber"})) < 300
    slow = make(CATBOOST, loss_function="Huber:delta=1").fit(X, MASS)
    assert slow.get_scale_and_bias()[1] == 0 and error(slow.predict(X)) > MASS.std()
    with pytest.raises(CatBoostError, match="delta"):
        fitted(CATBOOST, {"Stages": 1}, loss_function="Huber")


def test_hist_stops_early_only_on_a_large_table_unless_told():
    x = np.random.default_rng(0).random((10_001, 1))
    sizes = [(10_000, {}), (10_001, {}), (500, quoted("early_stopping"))]
    fits = [make(HIST, {"Stages": 2}, **more).fit(x[:n], x[:n, 0]) for n, more in sizes]
    assert [fit.do_early_stopping_ for fit in fits] == [False, True, True]


def test_catboost_predicts_from_the_best_stage():
    fit = make(CATBOOST, {"Patience": 5, "Learning rate": 0.5})
    fit.fit(X[::3], MASS[::3], eval_set=(X[1::3], MASS[1::3]))
    curve = fit.evals_result_["validation"]["RMSE"]
    assert len(curve) - 5 == np.argmin(curve) + 1 == fit.tree_count_


def test_catboost_takes_gaps_and_must_be_told_of_categories():
    stump, x = (
        {"Stages": 1, "Depth": 1, "Learning rate": 1, "Penalty λ": 0},
        np.where(MALE, np.nan, X[:, 0])[:, None],
    )
    assert make(CATBOOST, stump, random_strength=0).fit(x, MALE).predict(x) == pytest.approx(MALE, abs=1e-5)
    fit = make(CATBOOST, {"Stages": 30, "Learning rate": 0.5, "Categories": ["kind"]}).fit(KINDS, MIDDLE)
    assert fit.predict(KINDS) == pytest.approx(MIDDLE, abs=0.05)
    with pytest.raises(CatBoostError, match="cat_features"):
        make(CATBOOST, stump).fit(KINDS, MIDDLE)


@pytest.mark.parametrize("library", [HIST, LIGHTGBM])
def test_a_column_of_codes_can_be_named_as_a_category(library):
    codes, stump = KINDS.kind.cat.codes.to_numpy()[:, None], {"Stages": 1, "Depth": 1, "Learning rate": 1}
    told = {names(SETTINGS["Categories"][library])[0]: [0]}
    fit = (
        make(HIST, stump, **told).fit(codes, MIDDLE)
        if library == HIST
        else make(library, stump).fit(codes, MIDDLE, **told)
    )
    assert fit.predict(codes) == pytest.approx(MIDDLE, abs=1e-5)


def test_catboosts_importance_is_the_change_in_the_prediction_and_hist_has_none():
    fit = make(CATBOOST, {"Stages": 10}).fit(X, MASS)
    assert fit.feature_importances_ == pytest.approx(
        fit.get_feature_importance(type="PredictionValuesChange")
    )
    assert fit.feature_importances_.sum() == pytest.approx(100)
    assert not hasattr(make(HIST, {"Stages": 1}).fit(X, MASS), "feature_importances_")


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_same_settings_give_the_model_of_this_course(library):
    rows = {"Stages": 7, "Learning rate": 0.4, "Depth": 2, "Smallest leaf": 60, "Loss": "Squared"}
    more = {SCIKIT_LEARN: {}, XGBOOST: quoted("reg_lambda"), LIGHTGBM: {"min_data_in_bin": 1}}[library]
    ours = boosting.fit(X, MASS, 0.4, depth=2, stages=7, min_leaf=60).predict(X)
    assert fitted(library, rows, **more) == pytest.approx(ours, abs=0.01)


@pytest.mark.parametrize("library", ALL)
@pytest.mark.parametrize(("loss", "below"), [("Absolute", 0.5), ("Quantile", 0.8)])
def test_a_loss_leaves_its_share_of_skewed_targets_below(library, loss, below):
    y = np.random.default_rng(0).lognormal(size=len(X))
    share = dict.fromkeys(names(SETTINGS[f"{loss} loss"][library])[1:], below)
    predicted = fitted(library, {"Stages": 10, "Depth": 1, "Loss": loss}, y, **share)
    assert np.mean(y < predicted) == pytest.approx(below, abs=0.04)


@pytest.mark.parametrize("library", ALL)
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


@having("Subsample")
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
    return [
        make(XGBOOST, stump, reg_lambda=0, **xgboost_settings),
        make(LIGHTGBM, stump),
        make(HIST, stump),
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
    for stump in binned_stumps(**quoted("enable_categorical")):
        assert stump.fit(KINDS, MIDDLE).predict(KINDS) == pytest.approx(MIDDLE, abs=1e-5)
    with pytest.raises(ValueError, match="enable_categorical"):
        make(XGBOOST).fit(KINDS, MIDDLE)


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
