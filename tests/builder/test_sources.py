import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.sources.pages import url_part
from tests.support.project import TinyProject, snapshot


def pages(project):
    return sorted(name for name in snapshot(project.site) if name.endswith("index.html"))


def test_files_become_addresses(project):
    names = [
        "index.md",
        "a.md",
        "b/index.md",
        "Big_Idea/Part One.MD",
        "勾配 降下.md",
        "_draft.md",
        "_shared/x.md",
    ]
    summary = project.build(dict.fromkeys(names, "# Title"))
    assert summary.pages == 5
    assert pages(project) == [
        f"{url}index.html" for url in ("a/", "b/", "big-idea/part-one/", "", "勾配-降下/")
    ]


def test_a_decomposed_name_gets_the_composed_address(project):
    project.build({unicodedata.normalize("NFD", "Café.md"): "Text"})
    assert "<h1>Café</h1>" in project.main("café")


@given(st.text())
def test_a_url_part_is_one_safe_part_of_a_path(name):
    assert not re.search(r"[./\\\s:?#%<>\"'\0]|^-|-$", url_part(name))


@pytest.mark.parametrize(
    "names",
    [("a.md", "a/index.md"), ("Loss.md", "loss.md"), ("a_b.md", "a-b.md"), ("café.md", "cafe\u0301.md")],
)
def test_colliding_pages_are_both_named(project, names):
    (problem,) = project.problems(dict.fromkeys(names, "Text"))
    assert all(unicodedata.normalize("NFC", name) in unicodedata.normalize("NFC", problem) for name in names)


@pytest.mark.parametrize("name", ["++.md", "-/index.md", " ../a.md"])
def test_a_name_that_gives_no_address_is_refused(project, name):
    assert "no letter or digit" in project.problems({"index.md": "Home", name: "Text"})[0]
    assert not project.site.exists()


def test_litter_and_unlinked_files_are_not_published(project):
    project.build({"index.md": "Home"})
    clean = snapshot(project.site)
    (project.root / "content/.#index.md").symlink_to("someone@somewhere.123")
    litter = [".DS_Store", "index.md~", "#index.md#", "._index.md", "__pycache__/a.md", "~$a.md", "notes.txt"]
    litter += ["a (Kim's conflicted copy 2026-01-02).md", "a.sync-conflict-20260102-101010-ABCDEFG.md"]
    litter += ["a (conflicted copy 2026-01-02 101010)/index.md", "node_modules/x/README.md"]
    litter += ["env/pyvenv.cfg", "env/share/doc/README.md", "tools/conda-meta/history", "tools/README.md"]
    project.build(dict.fromkeys(litter, b"\xff\xfe"))
    assert snapshot(project.site) == clean


@pytest.mark.parametrize("link", ["page.md", "folder", "site.yml"])
def test_a_link_out_of_the_project_is_refused(project, tmp_path, link):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/secret.md").write_text("title: Secret")
    (project.root / "content" / link).symlink_to(
        tmp_path / ("private" if link == "folder" else "private/secret.md")
    )
    (problem,) = project.problems({"index.md": "Home"})
    assert problem.startswith(f"content/{link}:") and "outside the project" in problem


def test_links_inside_the_project_are_followed_but_not_in_circles(project):
    project.write({"index.md": "Home", "../README.md": "# Read me", "a/index.md": "A"})
    (project.root / "content/readme.md").symlink_to("../README.md")
    (project.root / "content/a/again").symlink_to("..")
    (project.root / "content/a/itself").symlink_to("itself")
    project.build()
    assert pages(project) == ["a/index.html", "index.html", "readme/index.html"]


def test_code_without_a_page_and_an_empty_project_are_explained(project):
    assert "no pages" in project.problems()[0]
    assert "index.md beside it" in project.problems({"a/figures.py": "", "a/page.md": "Text"})[0]


def test_a_site_without_a_home_page_gets_one(project):
    project.build({"a.md": "# Apples\n\n[Home](/)"})
    assert 'href="a/index.html"' in project.html()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
    ],
)
def test_files_give_the_same_site_however_they_are_saved(project, tmp_path, save):
    files = {
        "site.yml": "title: Café 2\nurl: https://example.org/x\n",
        "a/index.md": "---\ntitle: 1.10\n---\n\nIt is {{ word }}.\n",
        "a/figures.py": 'word = """é\nb"""\n',
        "../templates/styles/print.css": "p { color: red }",
        "../templates/partials/logo.html": "<b>\nlogo</b>\n",
    }
    project.build(files)
    other = TinyProject(tmp_path / "other")
    other.build({name: save(text) for name, text in files.items()})
    assert snapshot(other.site) == snapshot(project.site)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("name", ["site.yml", "a/index.md", "a/figures.py", "../templates/page.html"])
def test_a_file_that_is_not_utf8_is_named(project, name, encoding):
    (problem,) = project.problems({"a/index.md": "Text", name: "# é".encode(encoding)})
    assert name.removeprefix("../") in problem and "Save it as UTF-8" in problem


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("site.yml", "title: A\ntitel: B", "site.yml:2: Unknown key `titel`. Did you mean `title`?"),
        ("site.yml", "title: A\nurl: example.org", "site.yml:2: `example.org` is not a full web address"),
        ("site.yml", "repository: javascript:alert(1)", "site.yml:1: `javascript:alert(1)` is not a full"),
        ("site.yaml", "title: A", "Rename this file"),
    ],
)
def test_mistakes_in_the_settings_are_placed(project, name, text, expected):
    assert expected in project.problems({"index.md": "Home", name: text})[0]


def test_a_page_about_conflict_is_no_litter(project):
    assert project.build({"Conflict.md": "A", "merging (and conflict).md": "B"}).pages == 2


DRAFT = {
    "index.md": "Home",
    "exam/index.md": "---\ndraft: true\n---\nThe answer is {{ x }}. [Data](marks.csv)",
    "exam/figures.py": "x = 42",
    "exam/marks.csv": "marks",
}


def test_a_draft_is_previewed_but_never_reaches_the_output_folder(project):
    assert project.build(DRAFT).baked == []
    built = snapshot(project.site)
    assert not any("exam" in name or b"exam" in data for name, data in built.items() if "assets" not in name)
    preview = snapshot(project.build(preview=True).out)
    assert b"Draft" in preview["exam/index.html"] and b"42" in preview["exam/index.html"]
    assert snapshot(project.site) == built


def test_a_link_to_a_draft_is_refused(project):
    assert "index.md:1: `exam/` is a draft" in project.problems(DRAFT | {"index.md": "[Exam](exam/)"})[0]
