"""The lesson on XGBoost against the library: each snippet in every state, and each statement in the prose."""

import contextlib
import io
import json
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier, XGBRegressor

from content.xgboost import certainty, days, finder, missing, model, monotone, pruning, sampling
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/xgboost/index.md").read_text(encoding="utf-8")
X, Y = model.x[:, None], model.y
STUMP = {"n_estimators": 1, "learning_rate": 1, "max_depth": 1}


@pytest.fixture(autouse=True)
def beside_the_download(tmp_path, monkeypatch):
    pd.DataFrame(days.X, columns=list(days.COLUMNS)).assign(rides=days.rides).to_csv(
        tmp_path / "days.csv", index=False
    )
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):
        yield


def runs(figure):
    """For each state: its values, the readouts, the snippet's model and the numbers that it prints."""
    controls = {control.name: control.values for control in figure.controls}
    for values in product(*controls.values()):
        state, names = dict(zip(controls, values, strict=True)), {}
        code = figure.snippet.template.substitute({name: json.dumps(value) for name, value in state.items()})
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, names)
        printed = re.findall(r"^[A-Z].* ([\d.]+)$", output.getvalue(), re.MULTILINE)
        shown = {
            each.name: each.value.opening(**{name: state[name] for name in each.value.sizes})
            for each in figure.readouts
        }
        yield state, shown, names["model"], [float(number) for number in printed]


def trees(fit):
    return [json.loads(tree) for tree in fit.get_booster().get_dump(dump_format="json", with_stats=True)]


def nodes(tree):
    return [tree, *(node for child in tree.get("children", []) for node in nodes(child))]


def test_the_days_are_the_hours_added_up():
    hours = pd.read_csv(REPOSITORY / "content/_shared/data/bike-hours.csv").groupby("dteday")
    assert days.rides.tolist() == hours.cnt.sum().tolist()
    np.testing.assert_allclose(days.X, hours[list(days.COLUMNS)].mean(), atol=5.1e-5)


def test_every_box_of_the_pruned_tree_is_xgboosts():
    for state, shown, fit, printed in runs(pruning.figure):
        assert printed == pytest.approx([shown["leaves"], shown["error"]], abs=0.00051), state
        kept = [node for node in model.grow(**state) if node.role != "pruned"]
        for ours, theirs in zip(kept, nodes(trees(fit)[0]), strict=True):
            assert theirs["cover"] == ours.H
            if ours.role == "leaf":
                assert theirs["leaf"] == pytest.approx(ours.value, abs=1e-5)
            else:
                assert theirs["gain"] == pytest.approx(ours.gain, abs=1e-4)
                assert theirs["split_condition"] == ours.threshold + (state["method"] == "hist") / 2


def test_the_split_finder_chooses_as_xgboost_does():
    for state, shown, fit, _ in runs(finder.figure):
        [root], table = trees(fit), finder.search(**state)
        assert shown["split"] == ("none" if "leaf" in root else f"x < {root['split_condition']}"), state
        leaves = [node["leaf"] for node in nodes(root) if "leaf" in node]
        assert json.loads(f"[{shown['leaves'].replace('+', '').replace('−', '-')}]") == pytest.approx(
            leaves, abs=0.0051
        )
        assert table["gain"][table["chosen"]] == pytest.approx([root["gain"]] if "gain" in root else [])


@pytest.mark.parametrize("l2", model.l2.values)
def test_each_row_of_the_table_is_the_gain_that_xgboost_gives_that_cut(l2):
    for cut, gain in zip(model.cuts, finder.search(l2, 0, 1)["gain"], strict=True):
        [root] = trees(XGBRegressor(**STUMP, reg_lambda=l2).fit(cut < X, Y))
        assert root.get("gain", 0) == pytest.approx(gain, abs=1e-4)


def test_the_least_curvature_works_as_in_xgboost():
    for state, shown, fit, (splits, curvature, loss) in runs(certainty.figure):
        assert splits >= 20 or all("leaf" in tree for tree in trees(fit)[20:])
        assert splits == shown["splits"], state
        assert curvature == pytest.approx(shown["curvature"], abs=0.051)
        assert loss == pytest.approx(shown["loss"], abs=0.00051)


def test_missing_rows_go_where_xgboost_sends_them():
    sides = set()
    for state, shown, fit, _ in runs(missing.figure):
        [root] = trees(fit)
        assert root["gain"] == pytest.approx(shown["gain"], abs=0.0051)
        assert fit.predict(missing.x[:, None]) == pytest.approx(missing.runs[state["target"]]["F"], abs=1e-5)
        if shown["side"] != "alone":
            assert shown["split"] == f"x < {root['split_condition']}"
            assert root["missing"] == {"left": 1, "right": 2}[shown["side"]]
        sides.add(shown["side"])
    assert sides == {"left", "right", "alone"}


def test_column_sampling_is_within_the_captions_margin():
    for state, shown, fit, [error] in runs(sampling.figure):
        assert error == pytest.approx(shown["error"], rel=sampling.MARGIN), state
        used = [{node["split"] for node in nodes(tree) if "split" in node} for tree in trees(fit)]
        assert max(map(len, used)) <= round(state["share"] * len(days.COLUMNS))


def test_the_monotone_constraint_gives_xgboosts_errors():
    for state, shown, _, printed in runs(monotone.figure):
        assert printed == pytest.approx([shown["train"], shown["test"]], abs=0.51), state


def test_the_defaults_are_the_tables():
    fit = XGBRegressor().fit(X, Y).get_booster()
    booster = json.loads(fit.save_config())["learner"]["gradient_booster"]
    used = booster["tree_train_param"] | {"n_estimators": fit.num_boosted_rounds()}
    listed = dict(re.findall(r"^\| `(\w+)` \| (\S+) \|", PAGE, re.MULTILINE))
    assert (listed.pop("monotone_constraints"), used["monotone_constraints"]) == ("none", "()")
    assert len(listed) == 9
    for name, default in listed.items():
        assert float(used[name]) == pytest.approx(float(default)), name
    assert used["max_bin"] == "256"
    assert booster["updater"][0]["name"] == "grow_quantile_histmaker"


@pytest.mark.parametrize(("alpha", "G"), [(0, 9), (2, 7), (20, 0)])
def test_alpha_moves_g_towards_zero(alpha, G):
    fit = XGBRegressor(**STUMP, reg_alpha=alpha, base_score=10).fit(np.zeros((5, 1)), Y[:5])
    assert trees(fit)[0]["leaf"] == pytest.approx(G / (5 + 1))


def test_gains_are_in_the_targets_units_squared():
    dollars, cents = (trees(XGBRegressor(**STUMP).fit(X, scale * Y))[0]["gain"] for scale in (1, 100))
    assert cents == pytest.approx(10_000 * dollars)


@pytest.mark.parametrize(("p", "enough"), [(0.5, 4), (0.01, 102)])
def test_a_leaf_needs_four_doubtful_rows_or_about_a_hundred_settled_ones(p, enough):
    for rows in (enough - 1, enough):
        y = np.repeat([0, 1], rows)
        [root] = trees(XGBClassifier(**STUMP, base_score=p).fit(y[:, None], y))
        assert ("split" in root) == (rows == enough)


def test_a_split_has_a_side_for_gaps_that_training_never_saw():
    fit = XGBRegressor(**STUMP).fit(X, Y)
    assert fit.predict([[np.nan]])[0] in fit.predict(X)


@pytest.mark.parametrize("setting", ["colsample_bylevel", "colsample_bynode"])
def test_levels_and_nodes_draw_again_from_the_trees_columns(setting):
    fit = XGBRegressor(n_estimators=30, colsample_bytree=0.4, **{setting: 0.25}).fit(days.X, days.rides)
    assert max(len({node["split"] for node in nodes(tree) if "split" in node}) for tree in trees(fit)) == 4


def test_subsample_draws_rows():
    fit = XGBRegressor(n_estimators=30, subsample=0.5).fit(days.X, days.rides)
    assert np.mean([tree["cover"] for tree in trees(fit)]) == pytest.approx(len(days.X) / 2, rel=0.03)


def test_a_constraint_holds_whatever_the_other_columns_are():
    fit = XGBRegressor(monotone_constraints=(1,) + (0,) * 9).fit(days.X, days.rides)
    swept = [
        fit.predict(np.c_[np.full(len(days.X), warmth), days.X[:, 1:]]) for warmth in np.linspace(0, 1, 30)
    ]
    assert (np.diff(swept, axis=0) >= 0).all()


def test_the_questions_answers_are_xgboosts():
    from_zero = XGBRegressor(**STUMP, base_score=0)
    assert trees(from_zero.fit(np.zeros((3, 1)), [2, 4, 6]))[0]["leaf"] == 3
    assert trees(from_zero.fit(X[:4], [3, 3, 3, -1]))[0]["gain"] == pytest.approx(model.gain(9, 3, 8, 4, 1))
    fraud = (np.arange(1500) < 2)[:, None]
    for least, splits in [(None, False), (0, True)]:
        fit = XGBClassifier(n_estimators=1, base_score=0.001, min_child_weight=least).fit(fraud, fraud[:, 0])
        assert ("split" in trees(fit)[0]) == splits
