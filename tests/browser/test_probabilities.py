"""The lesson on probabilities, by the values that it shows."""

import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from content.probabilities import decisions


def test_pressing_the_histogram_moves_the_threshold_and_its_four_counts(open_lesson):
    figure = open_lesson("probabilities").figure("thresholds")
    figure.click(0, x=0.3, y=-200)
    assert figure.state["threshold"] == 0.3
    [clear, false], [missed, caught] = confusion_matrix(decisions.y, decisions.p >= 0.3)
    for words in (f"{clear} all clear", f"{false} false alarms", f"{missed} missed", f"{caught} caught"):
        expect(figure.element.locator(".chart").first).to_contain_text(words)
    assert figure.readout("recall").startswith(f"{100 * caught / (caught + missed):.1f}")


def test_the_rule_sets_a_cheaper_threshold(open_lesson):
    figure = open_lesson("probabilities", "costs.miss=9").figure("costs")
    before = float(figure.readout("test-cost"))
    figure.press("Use the rule")
    assert figure.state["threshold"] == 0.1
    assert float(figure.readout("test-cost")) < before / 2


def test_a_repair_lowers_the_loss_and_keeps_the_ranking(open_lesson):
    figure = open_lesson("probabilities", "calibration.stage=500").figure("calibration")
    loss, auc = float(figure.readout("loss")), figure.readout("auc")
    figure.set(repair="platt")
    assert float(figure.readout("loss")) < loss
    assert figure.readout("auc") == auc


def test_dividing_the_odds_undoes_a_weight(open_lesson):
    figure = open_lesson("probabilities", "class-weights.weight=10").figure("class-weights")
    assert float(figure.readout("mean")) > 0.6
    figure.set(undo=1)
    assert float(figure.readout("mean")) == pytest.approx(decisions.y.mean(), abs=0.03)
