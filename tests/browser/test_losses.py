"""The chapter on losses, by the values that it shows."""

import pytest
from sklearn.ensemble import GradientBoostingRegressor

from content.losses import model


def test_squared_loss_chases_the_outlier_and_absolute_loss_does_not(open_lesson):
    figure = open_lesson("losses").figure("outlier")
    figure.set(outlier=4, stage=50)
    data = model.spoiled_sine([model.HOME[1], 4], seed=0)
    oracle = GradientBoostingRegressor(learning_rate=model.RATE, max_depth=model.DEPTH, n_estimators=50)
    clean, spoiled = (oracle.fit(data.X, y).predict([[data.outlier_x]])[0] for y in data.y)
    assert float(figure.readout("pull")) == pytest.approx(spoiled - clean, abs=0.006)
    figure.set(loss="absolute")
    assert float(figure.readout("pull")) < 0.5


def test_pressing_the_chart_moves_the_outlier(open_lesson):
    figure = open_lesson("losses").figure("outlier")
    figure.click(0, x=0.6, y=1.5)
    assert figure.state["outlier"] == 1.5
    assert figure.readout("lift") == "2.00"


def test_huber_loss_caps_the_gradient(open_lesson):
    figure = open_lesson("losses", "slope.prediction=0.5").figure("slope")
    assert figure.readout("gradient") == figure.readout("residual") == "1.50"
    figure.set(loss="huber")
    assert float(figure.readout("gradient")) == model.DELTA
