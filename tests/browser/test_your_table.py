"""The report in a browser: the lesson on the bikes, and an owner's own page."""

import pytest

from tests.support.reports import HOSTILE, for_target, owners_project
from tests.support.sites import REPOSITORY, build

CHART_TEXT_FAULTS = (REPOSITORY / "tests/browser/chart_text.js").read_text(encoding="utf-8")


def test_the_map_opens_a_run_at_its_best_stage(open_lesson):
    tab = open_lesson("your-table")
    explorer = tab.figure("explorer")
    chosen = float(explorer.readout("validation"))
    grid = tab.figure("grid-map")
    grid.set(rate=0.03, leaves=4)
    grid.press("Open in the explorer")
    explorer.settle()
    assert explorer.state == {"rate": 0.03, "leaves": 4, "stage": 150}
    assert float(explorer.readout("validation")) > chosen


def test_the_threshold_runs_from_flagging_all_to_flagging_none(open_page, tmp_path):
    site = build(owners_project(tmp_path, for_target("busy"), "busy"), tmp_path / "site")
    figure = open_page(site, from_disk=True).figure("mistakes")
    figure.set(threshold=0)
    assert [figure.readout(name) for name in ("precision", "recall")] == ["40%", "100%"]
    figure.set(threshold=1)
    assert [figure.readout(name) for name in ("precision", "recall", "right")] == ["–", "0%", "60%"]


@pytest.mark.parametrize("target", ["revenue", "busy", "grade"])
def test_hostile_names_stay_text_and_fit_a_phone(open_page, wcag_violations, tmp_path, target):
    columns = for_target(target)
    for name in {"town", target} - {"revenue"}:
        labels = dict(zip(sorted(set(columns[name])), HOSTILE, strict=False))
        columns[name] = [labels[cell] for cell in columns[name]]
    names = dict(zip([target, "town", "area", "staff"], HOSTILE, strict=True))
    columns = {names.get(name, name): cells for name, cells in columns.items()}
    site = build(owners_project(tmp_path, columns, HOSTILE[0]), tmp_path / "site")
    tab = open_page(site, from_disk=True, width=390)
    for figure in tab.figures():
        for position in (-1, 0):
            for control in figure.controls:
                figure.move(control, position)
            assert figure.element.evaluate(CHART_TEXT_FAULTS) == []
    assert set(HOSTILE) <= set(tab.page.locator("#columns td:first-child").all_inner_texts())
    assert repr(HOSTILE[0]) in tab.page.locator("pre").first.inner_text()
    assert tab.page.locator("main :is(img, math, em)").count() == 0
    assert tab.page.evaluate("window.hacked") is None
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    assert wcag_violations(tab.page) == []
