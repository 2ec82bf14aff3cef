"""The lesson on LightGBM and CatBoost, by the values that it shows."""

import pandas as pd
import pytest

from tests.support.sites import REPOSITORY

FLIGHTS = pd.read_csv(REPOSITORY / "content/_shared/data/flights.csv")
TRAIN = FLIGHTS[FLIGHTS.day % 2 == 1]


def test_two_bins_cut_at_the_median(open_lesson):
    figure = open_lesson("lightgbm").figure("bins")
    figure.set(bins=2)
    late = TRAIN.arr_delay >= 15
    sides = (late - late.mean()).groupby(TRAIN.departure <= TRAIN.departure.median())
    gain = (sides.sum() ** 2 / sides.size()).sum() / late.var(ddof=0)
    assert float(figure.readout("gain")) == pytest.approx(gain, abs=0.05)


def test_the_download_is_the_file_that_the_code_reads(open_lesson):
    tab = open_lesson("lightgbm")
    with tab.page.expect_download() as saved:
        tab.figure("bins").press("Download flights")
    assert saved.value.suggested_filename == "flights.csv"
    pd.testing.assert_frame_equal(pd.read_csv(saved.value.path()), FLIGHTS, check_dtype=False)


def test_the_smaller_child_is_read_on_either_side(open_lesson):
    figure = open_lesson("lightgbm").figure("subtraction")
    assert int(figure.readout("read")) == (TRAIN.departure <= 9 * 60).sum()
    figure.set(split=20)
    assert int(figure.readout("read")) == (TRAIN.departure > 20 * 60).sum()


def test_the_three_trees_start_alike_and_part(open_lesson):
    figure = open_lesson("lightgbm", "growth.leaves=2").figure("growth")
    names = ("symmetric", "level-wise", "leaf-wise")
    assert len({figure.readout(name) for name in names}) == 1
    figure.set(leaves=16)
    symmetric, level, leaf = (float(figure.readout(name)) for name in names)
    assert symmetric < level < leaf


def test_ordering_the_rows_cures_the_leak(open_lesson):
    figure = open_lesson("lightgbm").figure("target-encoding")
    train, held = (float(figure.readout(name)) for name in ("train", "lowest"))
    figure.set(rows="earlier")
    assert train < float(figure.readout("train")) < float(figure.readout("lowest")) < held
