"""The chapter on real data, by the values that it shows."""

import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from content.in_practice import model

TRAIN, _, TEST = (
    model.Birds(group.X[2], group.mass[2]) for group in model.deal(model.encode(model.read_records()), 3)
)


def third_split_error(oracle):
    return root_mean_squared_error(TEST.mass, oracle.fit(*TRAIN).predict(TEST.X))


def test_patience_moves_the_stage_whose_test_error_is_shown(open_lesson):
    figure = open_lesson("in-practice", "stopping.split=3").figure("stopping")
    patient = int(figure.readout("kept"))
    figure.set(patience=1)
    hasty = int(figure.readout("kept"))
    assert hasty < patient
    oracle = GradientBoostingRegressor(max_depth=model.DEPTH, n_estimators=hasty, random_state=0)
    assert float(figure.readout("test")) == pytest.approx(third_split_error(oracle), abs=1)


def test_the_contest_follows_the_split(open_lesson):
    figure = open_lesson("in-practice").figure("contest")
    figure.set(split=3)
    assert float(figure.readout("linear")) == pytest.approx(third_split_error(LinearRegression()), abs=0.5)


def test_a_run_that_hits_the_stage_limit_says_so(open_lesson):
    figure = open_lesson("in-practice", "stopping.split=4").figure("stopping")
    assert figure.readout("ending") == f"Patience ran out at stage {int(figure.readout('kept')) + 10}."
    figure.set(patience=30)
    assert int(figure.readout("kept")) + 30 > model.STAGES
    assert figure.readout("ending") == f"It hit the {model.STAGES}-stage limit, still waiting."
