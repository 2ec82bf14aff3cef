"""Search, questions, a figure alone, the handout, and a site's own look and language."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.sites import REPOSITORY, build_files

MANUALS = {
    name: (REPOSITORY / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("teaching", "writing")
}
LESSON = re.findall(r"````md\n(.*?)````", MANUALS["writing"], re.S)[0]
FILES = {
    "site.yml": "title: Notes\n" + re.findall(r"```yaml\n(.*?)```", MANUALS["teaching"], re.S)[0],
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>',
    "icon.png": "",
    "own.css": ":root { --serif: monospace } footer { background: url(logo.svg) }",
    "index.md": "# Home",
    "waves/index.md": LESSON
    + "\n## Café <b>au</b> lait\n\nA `<i>` Überraschung. See [the quiz](../quiz/index.md#deeper).",
    "quiz/index.md": "---\nlanguage: de\n---\n# Quiz\n\n\"So\" und 'so' geht's.\n\n"
    "{{ first_step }}\n\n{{ deeper }}",
    "quiz/figures.py": re.findall(r"```python\n(.*?)```", MANUALS["teaching"], re.S)[0],
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_files(
        tmp_path_factory.mktemp("teaching"), {f"content/{name}": text for name, text in FILES.items()}
    )


def test_search_loads_when_opened_and_finds_word_beginnings(site, open_page, wcag_violations):
    page = open_page(site, "quiz", from_disk=True).page
    assert page.locator("script[src*=search]").count() == 0
    page.keyboard.press("/")
    page.keyboard.type("raschung")
    expect(page.get_by_text("Nichts gefunden.")).to_be_visible()
    page.get_by_role("searchbox").fill("UBERR cafe")
    expect(page.locator(".search a")).to_contain_text("A <i> Überraschung.")
    assert wcag_violations(page) == []
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"waves/index\.html#caf%C3%A9-au-lait$"))


def test_questions_give_reasons_and_count_towards_progress(site, open_page, wcag_violations):
    page = open_page(site, "quiz").page
    number, choice = page.locator("#first-step"), page.locator("#deeper")
    for typed, said in ("0.8", "whole residual"), ("much", "Zahl"), ("0.41", "Nicht ganz"):
        number.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(number.locator(".reason")).to_contain_text(said)
    expect(number.locator(".answer")).to_be_hidden()
    number.get_by_role("textbox").fill("0,403")
    page.keyboard.press("Enter")
    for label, said in ("Two", "stump"), ("Four", "doubles"):
        choice.get_by_label(label).check()
        choice.get_by_role("button").click()
        expect(choice.get_by_text(said)).to_be_visible()
    assert wcag_violations(page) == []
    page.reload()
    expect(page.locator("[data-solved]")).to_have_count(2)
    page.locator(".site-name").click()
    expect(page.locator(".progress")).to_contain_text("2 of 2 solved")


def test_a_figure_alone_takes_its_state_and_fills_its_frame(site, open_page, wcag_violations):
    tab = open_page(site, "waves", permissions=["clipboard-read", "clipboard-write"])
    figure = tab.figure("wave")
    figure.set(cycles=3)
    figure.element.get_by_text("Share or save").click()
    with tab.page.expect_download() as saved:
        figure.press("PNG")
    assert saved.value.path().read_bytes()[:4] == b"\x89PNG"
    figure.press("Copy embed code")
    [address] = re.findall('<iframe src="(.*?)"', tab.page.evaluate("navigator.clipboard.readText()"))
    assert address.endswith("/waves/wave.html?wave.cycles=3")
    label = figure.element.locator(".chart text").first
    small = label.bounding_box()["height"]
    figure.press("Full screen")
    assert label.bounding_box()["height"] > 1.3 * small
    tab.page.keyboard.press("Escape")
    expect(figure.element.locator("figcaption")).to_be_visible()
    tab.open(address)
    assert tab.figure("wave").state["cycles"] == 3
    assert tab.page.locator(".chart").bounding_box()["height"] > 500
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert wcag_violations(tab.page) == []


def test_the_handout_has_every_lesson_and_the_answers_last(site, open_page, wcag_violations):
    page = open_page(site).page
    page.get_by_role("link", name="Handout").click()
    assert page.locator("main h1").all_inner_texts() == ["Notes", "1. Quiz", "2. Waves", "Answers"]
    expect(page.locator(".chart svg")).to_be_visible()
    assert (
        page.get_by_text("Each level doubles").evaluate("node => node.closest('article').id")
        == "site.answers"
    )
    assert page.get_by_role("link", name="the quiz").get_attribute("href") == "#quiz:deeper"
    assert page.evaluate(
        "[...document.querySelectorAll('main a[href^=\"#\"]')]"
        ".every(a => document.getElementById(a.hash.slice(1)))"
    )
    assert wcag_violations(page) == []


def test_a_site_has_its_own_look_and_a_page_its_own_language(site, open_page):
    page = open_page(site, "quiz").page
    assert page.locator(".article").evaluate("node => getComputedStyle(node).fontFamily") == "monospace"
    assert "assets/logo." in page.locator(".site-name img").get_attribute("src")
    assert "assets/icon." in page.locator("link[rel=icon]").get_attribute("href")
    for words in "„So“ und ‚so‘ geht’s.", "Noch nicht gelöst", "Erstellt mit":  # noqa: RUF001
        assert words in page.locator("body").inner_text()


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_each_language_has_every_word(language):
    english, other = (
        yaml.load((REPOSITORY / f"templates/words/{name}.yml").read_text(encoding="utf-8"), yaml.BaseLoader)
        for name in ("en", language)
    )
    assert {k: re.findall(r"{\w+}", v) for k, v in other.items()} == {
        k: re.findall(r"{\w+}", v) for k, v in english.items()
    }
