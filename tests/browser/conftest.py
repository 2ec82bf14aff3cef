from contextlib import ExitStack

import pytest

from tests.support.chromium import chromium
from tests.support.server import serve
from tests.support.sites import REPOSITORY, build_files
from tests.support.tab import new_tab


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def build_site(tmp_path):
    """`build_files` in this test's own folder."""
    return lambda files: build_files(tmp_path, files)


@pytest.fixture
def open_page(browser):
    """Open a page of a built site, under a sub-path or from disk, and give its Tab.

    The test fails if a tab's `problems` are not empty at the end. `options` go to `new_tab`.
    """
    tabs = []
    with ExitStack() as stack:

        def open_page(site, slug="", query="", *, from_disk=False, **options):
            if from_disk:
                url = (site / slug / "index.html").as_uri()
            else:
                url = stack.enter_context(serve(site)) + (f"{slug}/" if slug else "")
            tab = stack.enter_context(new_tab(browser, **options))
            tabs.append(tab)
            tab.open(f"{url}?{query}" if query else url)
            return tab

        yield open_page
        assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def open_lesson(open_page, course):
    """`open_page` for the course."""
    return lambda slug, query="", **options: open_page(course, slug, query, **options)


@pytest.fixture(scope="session")
def wcag_violations():
    """Lists what axe-core finds against WCAG 2.2 A and AA in a page, with its disclosures opened."""
    axe = (REPOSITORY / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
    run = """async () => {
        for (const each of document.querySelectorAll('details:not(figure *, header *)')) each.open = true;
        scrollTo({top: 0, behavior: 'instant'});
        await probes.painted();
        const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
        const {violations} = await axe.run({runOnly, resultTypes: ['violations'], preload: false});
        return violations.flatMap(({id, nodes}) =>
            nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
    }"""

    def wcag_violations(page):
        page.evaluate(axe)
        return page.evaluate(run)

    return wcag_violations
