"""The theme, on a small site with no figures."""

import pytest
from playwright.sync_api import expect

from builder.color import PALETTE
from tests.support.server import serve
from tests.support.sites import build_files
from tests.support.tab import new_tab

CODE = 'def greet(name):\n    return f"<b>{name}</b>"  # ' + "a long comment " * 12 + "\n"
LONG_SUM = " + ".join(f"x_{{{term}}}" for term in range(40))
FILLER = "Words that fill the page. " * 150
FIRST = f"""---
title: Tides & <currents>
description: Why the sea moves.
section: Water
order: 1
related: [../sand/index.md]
---
## Code

```python
{CODE}```

{FILLER}

## Formulas

Inline ${LONG_SUM}$ and a note.[^note]

$${LONG_SUM}$$

{"| a_long_heading " * 9}|
{"|---" * 9}|
{"| 1 " * 9}|

!!! warning "Mind the tide"
    It turns.

??? question "When?"
    Twice a day.

{FILLER}

[^note]: Small print.
"""
FILES = {
    "content/site.yml": "title: A site whose name is far too long for the header of a phone",
    "content/index.md": "# The shore\n\nWelcome.",
    "content/tides/index.md": FIRST,
    "content/waves/index.md": "---\nsection: Water\norder: 2\n---\n# Waves",
    "content/sand/index.md": "---\nsection: Land\norder: 3\n---\n# Sand",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_files(tmp_path_factory.mktemp("shore"), FILES)


def expect_theme(page, dark):
    red, green, blue = bytes.fromhex(PALETTE["paper"][dark][1:])
    expect(page.locator("body")).to_have_css("background-color", f"rgb({red}, {green}, {blue})")
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", str(dark).lower())


def test_the_switch_overrides_the_system_until_they_agree(open_page, site):
    page = open_page(site, "tides", color_scheme="dark").page
    expect_theme(page, dark=True)
    page.get_by_role("button", name="Dark theme").click()
    page.locator("[rel=next]").click()
    expect_theme(page, dark=False)
    page.get_by_role("button", name="Dark theme").click()
    expect_theme(page, dark=True)
    page.emulate_media(color_scheme="light")
    expect_theme(page, dark=False)


def test_copy_gives_the_code_as_written(open_page, site):
    page = open_page(site, "tides", permissions=["clipboard-read", "clipboard-write"]).page
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == CODE


def test_navigation_works_from_disk_without_javascript(open_page, site):
    page = open_page(site, from_disk=True, java_script_enabled=False).page
    expect(page.locator(".shelf h2")).to_have_text(["Water", "Land"])
    expect(page.locator(".lesson-card a")).to_have_text(["1 Tides & <currents>", "2 Waves", "3 Sand"])
    page.get_by_role("link", name="Start reading").click()
    page.locator("summary", has_text="Contents").click()
    page.locator(".menu").get_by_role("link", name="Formulas").click()
    expect(page.locator("#formulas")).to_be_in_viewport()
    page.locator(".related a").click()
    page.locator("[rel=prev]").click()
    expect(page.locator("h1")).to_have_text("Waves")
    page.locator("summary", has_text="Lessons").click()
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("h1")).to_have_text("The shore")


def test_the_skip_link_comes_first_and_passes_the_navigation(open_page, site):
    page = open_page(site, "tides").page
    page.keyboard.press("Tab")
    expect(page.locator(".skip-link")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("width", [1240, 1599, 1600, 2400])
def test_the_contents_follow_the_reader_and_clear_the_widest_figure(open_page, site, width):
    page = open_page(site, "tides", width=width).page
    page.locator("#formulas").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator(".contents-rail [aria-current]")).to_have_text("Formulas")
    rail = page.locator(".contents-rail").bounding_box()
    assert rail["x"] >= 0
    assert rail["x"] + rail["width"] <= (width - 1120) / 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_wide_content_scrolls_by_itself_and_meets_wcag(open_page, wcag_violations, site, scheme):
    page = open_page(site, "tides", width=320, color_scheme=scheme).page
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator(".formula mi").first.bounding_box()["x"] >= 0
    assert wcag_violations(page) == []


def test_print_is_light_and_shows_closed_answers(open_page, site):
    page = open_page(site, "tides", color_scheme="dark").page
    expect(page.get_by_text("Twice a day.")).to_be_hidden()
    page.emulate_media(media="print")
    assert page.get_by_text("Twice a day.").evaluate("answer => answer.checkVisibility()")
    expect(page.locator(".site-header")).to_be_hidden()
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--ink')") == PALETTE["ink"][0]


def test_the_missing_page_is_styled_and_leads_home_from_any_depth(browser, tmp_path):
    with serve(tmp_path / "site") as address, new_tab(browser) as tab:
        build_files(tmp_path, {**FILES, "content/site.yml": f"url: {address}"})
        tab.open(f"{address}Tides/deep/er/")
        expect(tab.page.locator("body")).to_have_css("background-color", "rgb(253, 252, 249)")
        tab.page.get_by_role("link", name="See all lessons").click()
        expect(tab.page.locator("h1")).to_have_text("The shore")
        assert [problem for problem in tab.problems if "Tides/deep/er/" not in problem] == []


def test_formulas_use_the_shipped_font_whose_brackets_stretch(open_page, build_site):
    text = r"$$\left(\begin{matrix}a\\b\\c\\d\end{matrix}\right) \sum_i \sqrt{\alpha}$$"
    tab = open_page(build_site({"content/index.md": text}))
    loaded = (
        "document.fonts.ready.then(fonts => [...fonts].filter(f => f.status === 'loaded').map(f => f.family))"
    )
    assert [name.strip('"') for name in tab.page.evaluate(loaded)] == ["Stagewise Math"]
    bracket, rows = (tab.page.locator(part).first.bounding_box()["height"] for part in ("mo", "mtable"))
    assert bracket > 0.85 * rows and tab.page.evaluate("probes.record.layoutShift") == 0
