"""The printed booster is the reference: `boosting.fit` and scikit-learn must give its numbers."""

import contextlib
import io
import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

import boosting
from content.from_scratch import calling, running, sweeping
from content.from_scratch.model import booster, large, small
from tests.support.sites import REPOSITORY

PAGE = (REPOSITORY / "content/from_scratch/index.md").read_text(encoding="utf-8")


def printed(code, names):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, names)
    return output.getvalue()


def fences(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def library(stages, rate, depth, min_leaf):
    return GradientBoostingRegressor(
        n_estimators=stages, learning_rate=rate, max_depth=depth, min_samples_leaf=min_leaf, random_state=0
    )


def table(kind, seed, rows=200):
    """Features that float32 holds exactly, as scikit-learn rounds to it."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3)).astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + random.normal(0, 0.3, rows)
    return {"smooth": X, "repeats": X.round(), "constant": X * [1, 0, 1], "single": X[:, :1]}[kind], y


def test_the_page_runs_in_order_and_scikit_learn_prints_what_it_shows():
    names = {}
    *_, ours, theirs = (printed(code, names) for code in fences(r"\{?python\}?"))
    assert [theirs] == fences("text")
    assert theirs == ours + "all 700 agree: True\n"


@pytest.mark.parametrize("kind", ["smooth", "repeats", "constant", "single"])
@pytest.mark.parametrize(("rate", "depth", "min_leaf"), [(1, 1, 1), (0.1, 3, 1), (0.3, 6, 2), (0.5, 4, 12)])
def test_both_libraries_fit_the_training_rows_as_the_printed_booster_does(kind, rate, depth, min_leaf):
    X, y = table(kind, seed=depth)
    expected = booster.predict(booster.fit(X, y, 15, rate, depth, min_leaf), X)
    compiled = boosting.fit(X, y, rate, depth, stages=15, min_leaf=min_leaf)
    assert compiled.predict(X) == pytest.approx(expected, abs=1e-10)
    assert library(15, rate, depth, min_leaf).fit(X, y).predict(X) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(("rate", "depth"), list(product(running.rate.values, running.depth.values)))
def test_every_curve_and_the_whole_program_match_both_libraries(rate, depth):
    state = {"rate": rate, "depth": depth}
    compiled = boosting.fit(large.X, large.y, rate, depth, stages=100, min_leaf=10)
    oracle = library(100, rate, depth, 10).fit(large.X, large.y)
    shown = [readout.value.at(**state).values for readout in running.figure.readouts]
    for curve, (X, y) in zip(shown, [(large.X, large.y), (large.X_test, large.y_test)], strict=True):
        assert curve == pytest.approx(compiled.staged_loss(X, y)[1:], abs=5.01e-5)
        assert curve == pytest.approx([np.mean((y - F) ** 2) for F in oracle.staged_predict(X)], abs=5.01e-5)

    names = {}
    code = running.figure.snippet.template.substitute({k: json.dumps(v) for k, v in state.items()}, stage=100)
    assert printed(code, names) == f"Training error {shown[0][-1]:.4f}\nTest error {shown[1][-1]:.4f}\n"
    expected = booster.predict(names["model"], large.X_test)
    assert compiled.predict(large.X_test) == pytest.approx(expected, abs=1e-12)
    assert oracle.predict(large.X_test) == pytest.approx(expected, abs=1e-12)


def test_with_leaves_of_one_row_ties_part_the_programs_on_new_rows_only():
    model = booster.fit(large.X, large.y, 100, 0.1, 3, 1)
    oracle = library(100, 0.1, 3, 1).fit(large.X, large.y)
    assert oracle.predict(large.X) == pytest.approx(booster.predict(model, large.X), abs=1e-12)
    assert not np.allclose(oracle.predict(large.X_test), booster.predict(model, large.X_test))
    reordered = library(100, 0.1, 3, 1).set_params(random_state=1).fit(large.X, large.y)
    assert not np.allclose(oracle.predict(large.X_test), reordered.predict(large.X_test))


@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        ([[1]], [5], [5]),
        ([[1], [1], [1]], [1, 2, 6], [3, 3, 3]),
        ([[1], [2], [3]], [4, 4, 4], [4, 4, 4]),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], [0, 1, 1, 0]),
    ],
    ids=["one row", "no cut", "nothing to learn", "XOR"],
)
def test_the_printed_booster_on_awkward_tables(X, y, expected):
    X, y = np.array(X), np.array(y)
    assert booster.predict(booster.fit(X, y, 2, 1, 2), X) == pytest.approx(expected)


def test_the_sweeps_gains_are_the_fall_in_squared_error():
    for x, gains in zip(small.X.T, sweeping.gains, strict=True):
        r = small.r[x.argsort()]
        after = [k * r[:k].var() + (8 - k) * r[k:].var() for k in range(1, 8)]
        assert gains == pytest.approx(8 * r.var() - np.array(after))


def test_the_figure_lists_the_calls_that_grow_really_makes(monkeypatch):
    made, grow = [], booster.grow

    def spy(X, r, depth, min_leaf):
        made.append((depth, r.tolist()))
        return grow(X, r, depth, min_leaf)

    monkeypatch.setitem(grow.__globals__, "grow", spy)
    listed = calling.calls(spy(small.X, small.r, 2, 1), np.array([calling.EDGES] * 2), 2)
    assert made == [(call["depth"], small.r[call["inside"]].tolist()) for call in listed]


def test_a_slips_curve_is_what_the_spoiled_program_predicts():
    [_, wrong] = running.slips.readouts
    for name, (_, right, slip) in running.SLIPS.items():
        names = {}
        exec(running.BOOSTER.replace(right, slip), names)
        F = names["predict"](names["fit"](large.X, large.y, 7, 0.1, 3, 10), large.X)
        assert wrong.value.opening(slip=name, stage=7) == pytest.approx(
            np.mean((large.y - F) ** 2), abs=0.00051
        )
