"""The lesson on tuning, by the values that it shows."""

import pytest

from content._shared import bikes
from content.tuning import model


def test_a_weeks_error_is_that_of_its_dates(open_lesson):
    figure = open_lesson("tuning").figure("forecast")
    figure.set(week=21)
    dates = bikes.date[model.test].astype(str)
    miss = (model.forecast - bikes.rides[model.test])[(dates >= "2012-11-19") & (dates <= "2012-11-25")]
    assert float(figure.readout("week")) == pytest.approx((miss**2).mean() ** 0.5, abs=0.05)


def test_forward_folds_score_worse_than_random_ones(open_lesson):
    figure = open_lesson("tuning").figure("folds")
    shuffled = float(figure.readout("mean"))
    figure.set(scheme="forward")
    assert shuffled < model.test_error < float(figure.readout("mean"))


def test_poisson_loss_forecasts_nothing_below_zero(open_lesson):
    figure = open_lesson("tuning").figure("quiet-hours")
    assert int(figure.readout("negative")) > 0
    figure.set(loss="poisson")
    assert figure.readout("negative") == "0"
