"""The lesson on probabilities, against scikit-learn, LightGBM, XGBoost and CatBoost."""

import re
import shutil

import lightgbm
import numpy as np
import pytest
import xgboost
from catboost import CatBoostClassifier
from scipy.special import softmax
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from content.probabilities import classes, decisions, figures, model, trust
from content.probabilities.model import X, late, train, validation
from tests.support.readouts import solved_by_playing
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/probabilities/index.md").read_text(encoding="utf-8")
CLASSIFIERS = {
    "XGBoost": lambda **more: xgboost.XGBClassifier(n_jobs=1, **more),
    "LightGBM": lambda **more: lightgbm.LGBMClassifier(n_jobs=1, verbose=-1, **more),
    "CatBoost": lambda **more: CatBoostClassifier(
        thread_count=1, verbose=0, allow_writing_files=False, **more
    ),
}


@pytest.fixture(autouse=True)
def beside_the_data(tmp_path, monkeypatch):
    shutil.copy(REPOSITORY / "content/_shared/data/flights.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):
        yield


def run(figure, capsys, **state):
    """The names that a snippet leaves, and the numbers that it prints."""
    names = {}
    exec(figure.snippet.template.substitute(state).replace("verbose=-1", "verbose=-1, n_jobs=1"), names)
    return names, [float(each) for each in re.findall(r"[\d.]+", capsys.readouterr().out)]


@pytest.mark.parametrize("threshold", [0, 0.2, 0.5, 0.75])
def test_the_scores_are_scikit_learns(threshold):
    y, warn = decisions.y, decisions.p >= threshold
    for name in ("recall", "precision", "accuracy"):
        expected = getattr(metrics, f"{name}_score")(y, warn)
        assert getattr(decisions, name).opening(threshold=threshold) == pytest.approx(expected)
    [_, false], [missed, _] = metrics.confusion_matrix(y, warn)
    assert decisions.false_rate.opening(threshold=threshold) == pytest.approx(false / (y == 0).sum())
    cost = 100 * (9 * missed + false) / len(y)
    assert decisions.cost.opening(miss=9, threshold=threshold) == pytest.approx(cost, abs=0.05)


@pytest.mark.parametrize("stage", [1, 500])
def test_auc_log_loss_and_platt_are_scikit_learns(stage):
    F = trust.scores[trust.stage.index(stage)]
    p = model.sigmoid(F)
    assert model.auc(p, trust.y) == pytest.approx(metrics.roc_auc_score(trust.y, p))
    assert model.log_loss(p, trust.y) == pytest.approx(metrics.log_loss(trust.y, p))
    line = LogisticRegression(C=np.inf, tol=1e-10).fit(F[:, None], trust.y)
    assert trust.platt(F, trust.y) == pytest.approx([line.coef_.item(), line.intercept_.item()], abs=1e-4)


def test_the_calibration_curve_is_scikit_learns():
    p = model.sigmoid(trust.scores[-1])
    seen, said = calibration_curve(trust.y, p, n_bins=10, strategy="quantile")
    assert model.tenths(p, trust.y) == pytest.approx(np.array([said, seen]), abs=0.005)


def test_the_threshold_snippet_is_as_close_as_the_page_says(capsys):
    names, [caught, missed, false, clear] = run(figures.thresholds, capsys, threshold=0.5)
    assert (caught + missed, false + clear) == (decisions.late, decisions.on_time)
    warn = names["p"][validation, None] >= decisions.threshold.array
    theirs = np.array([warn[late[validation] == kind].sum(axis=0) for kind in (1, 0)])
    assert [caught, false] == theirs[:, decisions.threshold.index(0.5)].tolist()
    assert abs(theirs - [decisions.caught.values, decisions.false.values]).max() <= 1
    assert names["p"][train] == pytest.approx(model.p[train], abs=1e-6)
    assert np.array_equal(names["model"].predict(names["X"]), names["p"] > 0.5)


@pytest.mark.parametrize("undo", trust.undo.values)
@pytest.mark.parametrize("weight", trust.weight.values)
def test_the_weight_snippet_is_as_close_as_the_page_says(weight, undo, capsys):
    _, printed = run(figures.class_weights, capsys, weight=weight, undo=undo)
    shown = [each.opening(weight=weight, undo=undo) for each in (trust.mean, trust.weighted_loss)]
    assert printed == pytest.approx(shown, abs=0.001 + 1e-9)


def test_lightgbm_starts_from_the_unweighted_share():
    fit = CLASSIFIERS["LightGBM"](n_estimators=1, learning_rate=1e-9, scale_pos_weight=3)
    assert fit.fit(X[train], late[train]).predict_proba(X)[:, 1] == pytest.approx(late[train].mean())


def test_the_repair_runs_and_keeps_the_ranking(capsys):
    names, _ = run(figures.thresholds, capsys, threshold=0.5)
    [code] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(code, names)
    assert abs(names["seen"] - names["said"]).max() < 0.08
    before = names["model"].predict(names["X"], raw_score=True)
    slope, shift = trust.platt(before[validation], late[validation])
    assert names["better"] == pytest.approx(model.sigmoid(slope * before[model.test] + shift), abs=0.005)
    exec(code.replace('"sigmoid"', '"isotonic"'), names)
    steps = names["better"][before[model.test].argsort()]
    assert (np.diff(steps) >= 0).all() and len(set(steps)) < len(steps) / 10


@pytest.mark.parametrize("library", CLASSIFIERS)
def test_a_weight_multiplies_the_odds(library):
    fit = CLASSIFIERS[library](n_estimators=60, learning_rate=0.2, max_depth=1, scale_pos_weight=3)
    p = fit.fit(X[train], late[train]).predict_proba(X[train])[:, 1]
    assert np.mean(p / (p + 3 * (1 - p))) == pytest.approx(late[train].mean(), abs=0.01)
    assert np.array_equal(fit.predict(X[train]), p > 0.5)


def test_three_classes_get_three_trees_a_stage_and_a_softmax():
    hours = classes.hours[:, None]
    first, second = (CLASSIFIERS[name]().fit(hours, classes.kind) for name in ("XGBoost", "LightGBM"))
    assert len(first.get_booster().get_dump()) == second.booster_.num_trees() == 300
    for fit, raw in ((first, "output_margin"), (second, "raw_score")):
        assert fit.predict_proba(hours) == pytest.approx(
            softmax(fit.predict(hours, **{raw: True}), axis=1), abs=1e-6
        )


def test_the_softmax_figure_is_lightgbms():
    fit = CLASSIFIERS["LightGBM"](n_estimators=20, learning_rate=classes.RATE, num_leaves=2)
    p = fit.fit(classes.hours[:, None], classes.kind).predict_proba(classes.hour.array[:, None])
    assert p == pytest.approx(classes.p.values[-1], abs=1e-5)


def test_play_does_not_book_a_flight():
    assert not solved_by_playing(figures.book_a_flight)
