"""The lesson on XGBoost, by what it shows and by the code that a reader copies from it."""

import contextlib
import io

import pytest

from content.xgboost.sampling import MARGIN


def run_snippet(figure, folder):
    """The last word of each line that the figure's code prints."""
    figure.element.get_by_text("Run this in XGBoost").click()
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(figure.element.locator("pre").inner_text(), {})
    return [line.split()[-1] for line in printed.getvalue().splitlines() if line]


def test_gamma_prunes_the_tree_as_each_method_does(open_lesson, tmp_path):
    figure = open_lesson("xgboost").figure("pruned-tree")
    assert figure.readout("leaves") == "4"
    figure.set(gamma=40)
    assert figure.readout("leaves") == "1"
    assert "gain 33.75: too little" in "".join(figure.drawing())
    figure.set(method="exact")
    *_, leaves, error = run_snippet(figure, tmp_path)
    assert leaves == figure.readout("leaves") == "3"
    assert float(error) == pytest.approx(float(figure.readout("error")), abs=0.00051)


def test_the_split_finder_follows_its_three_sliders(open_lesson):
    figure = open_lesson("xgboost").figure("split-finder")
    assert (figure.readout("split"), figure.readout("leaves")) == ("x < 5.5", "+1.50, −2.25")
    for change, split in [({"l2": 0}, "x < 7.5"), ({"weight": 2}, "x < 5.5"), ({"gamma": 50}, "none")]:
        figure.set(**change)
        assert figure.readout("split") == split


def test_pressing_the_chart_moves_the_missing_rows_to_the_other_side(open_lesson):
    figure = open_lesson("xgboost").figure("missing-values")
    assert figure.readout("side") == "left"
    figure.click(0, y=6)
    assert (figure.state["target"], figure.readout("side")) == (6, "right")


@pytest.mark.parametrize(
    ("name", "state", "readout", "margin"),
    [
        ("column-sampling", {"share": 0.2}, "error", MARGIN),
        ("monotone-constraint", {"direction": 1, "stages": 30}, "test", 0.0005),
    ],
)
def test_the_downloaded_days_give_the_readout(open_lesson, tmp_path, name, state, readout, margin):
    figure = open_lesson("xgboost").figure(name)
    figure.set(**state)
    with figure.element.page.expect_download() as saved:
        figure.press("Download data")
    saved.value.save_as(tmp_path / saved.value.suggested_filename)
    assert float(run_snippet(figure, tmp_path)[-1]) == pytest.approx(
        float(figure.readout(readout)), rel=margin
    )
