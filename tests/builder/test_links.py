import re
from html import unescape
from urllib.parse import unquote, urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.site.links import relative
from tests.support.project import snapshot

SITE = {
    "index.md": "# Home",
    "other_page/index.md": "# Other\n\n## Part\n\n## Café",
    "other_page/My Plot.png": b"plot",
    "other_page/model.py": "",
    "other_page/draw.js": "",
    "other_page/.env": "",
    "_shared/logo.png": b"",
    "_draft.md": "",
    "cafe\u0301.png": b"cup",
    "flat.md": "# Flat",
}


def link_in(project, url):
    return unescape(re.search(r'href="([^"]*)">go<', project.html(url))[1])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("../other_page/index.md#part", "../other-page/index.html#part"),
        ("../other_page/", "../other-page/index.html"),
        ("../other-page/", "../other-page/index.html"),
        ("../other-page/index.html?x=1&y=2#part", "../other-page/index.html?x=1&y=2#part"),
        ("/other-page/", "../other-page/index.html"),
        ("/other_page", "../other-page/index.html"),
        ("/other-page/#cafe\u0301", "../other-page/index.html#caf%C3%A9"),
        ("../flat.md", "../flat/index.html"),
        ("/", "../index.html"),
        ("..", "../index.html"),
        ("#here", "#here"),
        ("../other_page/My%20Plot.png", "../other-page/My%20Plot.png"),
        ("../other-page/My%20Plot.png", "../other-page/My%20Plot.png"),
        ("<../other_page/My Plot.png>", "../other-page/My%20Plot.png"),
        ("/café.png", "../caf%C3%A9.png"),
        ("https://example.org/a.md#b", "https://example.org/a.md#b"),
        ("mailto:someone@example.org", "mailto:someone@example.org"),
    ],
)
def test_links_are_rewritten_to_work_anywhere(project, written, expected):
    project.build(SITE | {"a/index.md": f"## Here\n\n[go]({written})"})
    assert link_in(project, "a") == expected
    if path := re.match(r"\.\./([^?#]*)", expected):
        assert (project.site / unquote(path[1])).is_file()


@pytest.mark.parametrize("written", ["other_page/index.md", "other-page/", "../other-page/"])
def test_a_flat_page_may_link_from_its_file_or_its_address(project, written):
    project.build(SITE | {"a.md": f"[go]({written}) ![A cup](café.png)"})
    assert link_in(project, "a") == "../other-page/index.html"
    assert 'src="../caf%C3%A9.png"' in project.main("a")
    assert (project.site / "café.png").read_bytes() == b"cup"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("[x](../other_pge/index.md)", "Did you mean `../other_page/index.md`?"),
        ("[x](../other_page/index.md#prat)", "Did you mean `part`?"),
        ("[x](../other_page/index.md#Part)", "Did you mean `part`?"),
        ("[x](#nowhere)", "anchor"),
        ("[x](../Flat.md)", "Letter case matters on the web: write `../flat.md`"),
        ("![x](../other_page/my%20plot.png)", "Letter case matters"),
        ("![x](gone.png)", "does not exist"),
        ('<img src="gone.png" alt="x">', "does not exist"),
        ("![x](../flat.md)", "is a page"),
        ("[x](../other_page/model.py)", "stays private"),
        ("[x](../other_page/draw.js)", "stays private"),
        ("[x](../_draft.md)", "stays private"),
        ("[x](../other_page/.env)", "hidden"),
        ("![x](../_shared/logo.png)", "never published"),
        ("[x](../../pyproject.toml)", "out of the content folder"),
        ("[x](/../../etc/hosts)", "out of the content folder"),
        ("![x](C:/Users/me/plot.png)", "only on this computer"),
        ("[x](www.example.org)", "https://"),
        ("[x](/flat/?plot.rate=3)", "figure"),
    ],
)
def test_a_broken_link_is_an_error_with_its_line(project, markdown, expected):
    (problem,) = project.problems(SITE | {"a/index.md": f"---\ntitle: A\n---\n\n{markdown}"})
    assert problem.startswith("content/a/index.md:5: ") and expected in problem


@pytest.mark.parametrize(
    "target", ["../secret.txt", ".git/config", "content/_shared/data.txt", "content/a.py"]
)
def test_a_symbolic_link_publishes_nothing_private(project, target):
    project.write({f"../{target}": "secret"})
    (project.root / "content/data.txt").symlink_to(project.root / target)
    assert project.problems({"index.md": "[data](data.txt)"})[0].startswith("content/index.md:1:")
    assert not project.site.exists()


def test_a_linked_folder_outside_the_project_is_not_published(project, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (project.root / "content/data").symlink_to(tmp_path)
    assert "outside the project" in project.problems({"index.md": "[data](data/secret.txt)"})[0]


@pytest.mark.parametrize(
    "names", [("404.html",), ("assets",), ("a.png", "A.png"), ("a_b/c.png", "a-b/c.png")]
)
def test_published_files_may_not_collide(project, names):
    links = " ".join(f"![x]({name})" for name in names)
    (problem,) = project.problems(dict.fromkeys(names, "x") | {"index.md": links})
    assert "Rename" in problem


def test_an_unchanged_page_is_checked_again_when_its_target_changes(project):
    project.build({"index.md": "[x](a.md#one) ![y](y.png)", "a.md": "## One", "y.png": b"1"})
    project.build({"y.png": b"2"})
    assert snapshot(project.site)["y.png"] == b"2"
    (project.root / "content/y.png").unlink()
    assert len(project.problems({"a.md": "## Two"})) == 2


def test_every_kind_of_problem_is_reported_at_once(project):
    files = {
        "site.yml": "colour: red",
        "a/index.md": "{{ x }}",
        "a/figures.py": "x = 1 / 0",
        "b.md": "$\\nonsense$\n\n[x](gone.md)",
        "c.md": "---\nrelated: [gone.md]\n---\n[x](a/#unknown-for-now)\n![y](y.png)",
    }
    places = [problem.split(": ")[0].removeprefix("content/") for problem in project.problems(files)]
    assert places == ["a/figures.py:1", "b.md:1", "b.md:3", "c.md:2", "c.md:5", "site.yml:1"]


folders = st.lists(st.sampled_from(["a/", "b/", "a b/", "é/"]), max_size=4).map("".join)


@given(folders, folders, st.sampled_from(["a", "x#1.png", "c:d?.csv", "100%.txt"]))
def test_a_relative_link_arrives_as_a_browser_resolves_it(here, there, name):
    arrived = urljoin(f"https://example.org/sub/{here}index.html", relative(here, there + name))
    assert unquote(arrived) == f"https://example.org/sub/{there}{name}"
