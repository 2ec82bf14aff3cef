"""The pointer editor, on the example in the manual."""

import pytest

from tests.builder.figures.test_docs import examples
from tests.support.sites import build_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "content/a/index.md": "# A\n\n{{ balance }}",
        "content/a/figures.py": examples("reader-input.md", "python")[0],
        "content/a/centre.js": examples("reader-input.md", "js")[0],
    }
    return build_files(tmp_path_factory.mktemp("editor"), files)


def near(figure, table):
    return [(round(row["x"]), round(row["y"])) for row in figure.rows(0)[table]]


def test_the_mouse_adds_drags_erases_clears_and_undoes(open_page, site):
    tab = open_page(site, "a", from_disk=True)
    figure, mouse = tab.figure("balance"), tab.page.mouse
    figure.click(0, 8, 1)
    assert (figure.readout("count"), near(figure, "centre")) == ("4", [(5, 4)])
    mouse.move(*figure.point(0, 1, 2))
    mouse.down()
    mouse.move(*figure.point(0, 2, 9), steps=3)
    mouse.up()
    figure.press("Erase")
    figure.click(0, 4, 8)
    assert near(figure, "points") == [(2, 9), (7, 5), (8, 1)]
    figure.press("Clear")
    assert near(figure, "points") == near(figure, "centre") == []
    for count in "3443":
        figure.press("Undo")
        assert figure.readout("count") == count
    assert near(figure, "points") == [(1, 2), (4, 8), (7, 5)]


def test_a_finger_drags_a_point_without_scrolling(open_page, site):
    tab = open_page(site, "a", width=390, has_touch=True, is_mobile=True)
    figure, touch = tab.figure("balance"), tab.page.context.new_cdp_session(tab.page)
    path = [figure.point(0, 1, y) for y in (2, 5, 9)]
    for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], path, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    figure.settle()
    assert near(figure, "points")[0] == (1, 9)


def test_the_keyboard_adds_moves_and_removes(open_page, site):
    tab = open_page(site, "a")
    figure = tab.figure("balance")
    figure.element.locator(".chart").focus()
    for keys, points in [
        ("Enter", [(5, 5)]),
        ("Enter ArrowUp ArrowUp ArrowUp Enter", [(5, 7)]),
        ("Delete", []),
    ]:
        for key in keys.split():
            tab.page.keyboard.press(key)
        figure.settle()
        assert near(figure, "points")[3:] == points
