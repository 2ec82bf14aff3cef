"""The lesson on tuning, against pandas, scikit-learn, XGBoost and LightGBM."""

import json
import re

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from threadpoolctl import threadpool_limits

from content._shared import bikes
from content.tuning import contest, figures, model, rush, validating
from tests.support.readouts import written
from tests.support.sites import REPOSITORY

DATA = REPOSITORY / "content/_shared/data"
PAGE = (REPOSITORY / "content/tuning/index.md").read_text(encoding="utf-8")
HOURS = pd.read_csv(DATA / "bike-hours.csv")
PAST = HOURS.dteday < "2012-07-01"
X, Y = HOURS[model.FEATURES], HOURS.cnt


@pytest.fixture(autouse=True)
def beside_the_data(monkeypatch):
    monkeypatch.chdir(DATA)
    with threadpool_limits(1):
        yield


@pytest.fixture
def printed(capsys):
    def run(code):
        exec(code, {})
        return [float(line) for line in capsys.readouterr().out.split()]

    return run


def snippet(figure, **state):
    return figure.snippet.template.substitute({name: json.dumps(value) for name, value in state.items()})


def test_the_loader_reads_what_pandas_reads():
    pd.testing.assert_frame_equal(pd.DataFrame(bikes.column), HOURS.drop(columns="dteday").astype(float))
    assert (bikes.date.astype(str) == HOURS.dteday).all()
    assert (model.past == PAST).all()


def test_the_line_is_scikit_learns():
    table = pd.get_dummies(X, columns=[*model.CALENDAR, "weathersit"], dtype=float)
    line = LinearRegression().fit(table[PAST], Y[PAST]).predict(table[~PAST])
    assert contest.forecasts["line"] == pytest.approx(line, abs=0.01)


def test_the_untuned_model_is_lightgbms_default():
    theirs = lightgbm.LGBMRegressor(verbose=-1).fit(X[PAST], Y[PAST])
    settings = theirs.get_params()
    names = {"stages": "n_estimators", "leaves": "num_leaves", "min_leaf": "min_child_samples"}
    names |= {"features_per_tree": "colsample_bytree", "l2": "reg_lambda"}
    assert {name: settings[names.get(name, name)] for name in model.USUAL} == model.USUAL
    error = root_mean_squared_error(Y[~PAST], theirs.predict(X[~PAST]))
    assert model.test_error == pytest.approx(error, rel=0.03)


def test_no_fold_trains_on_what_it_scores_or_touches_the_test():
    for folds in validating.schemes:
        assert sum(held.astype(int) for _, held in folds).max() == 1
        for train, held in folds:
            assert not (train & held).any()
            assert PAST[train | held].all()
    assert all(set(bikes.day[train]).isdisjoint(bikes.day[held]) for train, held in validating.schemes[1])
    assert all(bikes.day[train].max() < bikes.day[held].min() for train, held in model.FORWARD)


@pytest.mark.parametrize("depth", rush.depth.values)
def test_xgboost_prints_the_gaps_between_the_days(depth, printed):
    shown = [written(figures.rush_hours, name)[rush.depth.index(depth)] for name in ("morning", "lunch")]
    assert printed(snippet(figures.rush_hours, depth=depth)) == shown


@pytest.mark.parametrize("fold", validating.fold.values)
@pytest.mark.parametrize("scheme", validating.scheme.values)
def test_lightgbm_prints_each_folds_error(scheme, fold, printed):
    shown = validating.error.opening(scheme=scheme, fold=fold)
    assert printed(snippet(figures.folds, scheme=scheme, fold=fold)) == [pytest.approx(shown, rel=0.03)]


def test_both_names_of_poisson_loss_forecast_e_to_the_sum():
    light, extreme = re.findall(r'`objective="(.+?)"`', PAGE)
    first = lightgbm.LGBMRegressor(objective=light, n_estimators=10, verbose=-1).fit(X, Y)
    second = xgboost.XGBRegressor(objective=extreme, n_estimators=10).fit(X, Y)
    assert first.predict(X) == pytest.approx(np.exp(first.predict(X, raw_score=True)))
    assert second.predict(X) == pytest.approx(np.exp(second.predict(X, output_margin=True)), rel=1e-5)


def test_the_recipe_runs_and_its_winner_loses_to_the_defaults(printed):
    [code] = re.findall(r"```python\n(.+?)```", PAGE, re.DOTALL)
    [error] = printed(code)
    defaults = lightgbm.LGBMRegressor(verbose=-1).fit(X[PAST], Y[PAST]).predict(X[~PAST])
    assert 1.07 < error / root_mean_squared_error(Y[~PAST], defaults) < 1.15
