"""The lesson on SHAP values, by the values that it shows."""

import numpy as np

from content._shared import bikes
from content.explaining import model


def test_the_waterfall_follows_the_day_and_the_hour(open_lesson):
    figure = open_lesson("explaining").figure("waterfall")
    figure.set(day="2012-06-17", hour=13)
    row = (bikes.date == np.datetime64("2012-06-17")) & (bikes.hour == 13)
    assert int(figure.readout("actual")) == bikes.rides[row].item()
    assert int(figure.readout("prediction")) == round(model.booster.predict(model.X[row]).item())
    assert "Day off" in figure.element.inner_text()


def test_an_unused_copy_changes_nothing(open_lesson):
    figure = open_lesson("explaining", "twins.twin=none").figure("twins")
    alone = figure.readout("together")
    figure.set(twin="feels")
    assert figure.readout("together") != alone
    figure.set(twin="copy")
    assert figure.readout("together") == alone
