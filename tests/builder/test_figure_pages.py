"""What the pipeline does for pages with figures. They share one cache, because bundling Vega is slow."""

import re
import shutil
import struct

import pytest

from builder import theme
from builder.sources.project import PACKAGE
from tests.support.project import TinyProject, snapshot

STARTER = {f"throw/{name}": (PACKAGE / "commands/starter" / name).read_text() for name in ("index.md", "figures.py")}
FILES = STARTER | {"index.md": "Home", "plain.md": "[Steep](throw/index.md?flight.angle=80.0#flight)"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = TinyProject(tmp_path_factory.mktemp("figures").resolve())
    project.build(FILES)
    return project


@pytest.fixture
def project(built, tmp_path):
    return TinyProject(shutil.copytree(built.root, tmp_path.resolve() / "copy"))


def test_two_cold_builds_are_equal_and_publish_no_code(built, tmp_path):
    other = TinyProject(tmp_path / "other")
    assert other.build(FILES).runs == 11 * 17
    assert snapshot(other.site) == snapshot(built.site)
    assert not [name for name in snapshot(other.site) if name.endswith((".py", ".md"))]


def test_only_pages_with_figures_load_vega(built):
    assert "assets/vega." in built.html("throw") and "assets/vega." not in built.html("plain")


def test_a_prose_edit_leaves_the_data_unread_and_a_figure_edit_replaces_it(project):
    project.build()
    before = snapshot(project.site)
    for blob in (project.root / ".stagewise/blobs").iterdir():
        if any(data in blob.read_bytes() for name, data in before.items() if name.endswith(".js")):
            blob.write_bytes(b"Reading this would force the page to bake again.")
    summary = project.build({"throw/index.md": STARTER["throw/index.md"] + "\nMore."})
    assert (summary.baked, summary.changed) == ([], 1)
    project.build({"throw/figures.py": STARTER["throw/figures.py"].replace("9.81", "9.5")})
    data = [
        {name for name in site if re.match(r"throw/.*\.js", name)}
        for site in (before, snapshot(project.site))
    ]
    assert all(data) and not data[0] & data[1]


def test_social_cards_picture_the_first_figure(project):
    assert project.build(url="https://example.org/x/").baked == []
    cards = {
        re.search(r'og:image" content="https://example.org/x/([^"]*)', project.html(url))[1]
        for url in ("", "plain", "throw")
    }
    (png,) = [(project.site / card).read_bytes() for card in cards]
    assert png[1:4] == b"PNG" and struct.unpack(">II", png[16:24]) == (1200, 630)
    assert project.build(url="https://example.org/x/").changed == 0


@pytest.mark.parametrize(
    ("query", "expected"),
    [("flight.angle=81", "Use one of 5, 10"), ("flight.angel=80", "Did you mean `angle`?")],
)
def test_a_link_to_a_state_on_another_page_is_checked(project, query, expected):
    assert expected in project.problems({"plain.md": f"[Steep](throw/?{query})"})[0]


def test_results_reused_from_the_last_rendering_follow_the_figures_order(project):
    code = STARTER["throw/figures.py"] + "again = Figure(arc, controls=[speed, angle])\n"
    for number, figures in (1, "{{ flight }}\n\n{{ again }}"), (2, "{{ again }}\n\n{{ flight }}"):
        project.build(
            {"throw/figures.py": code, "throw/index.md": figures + "\n\nIt is {{ flight.number }}."}
        )
        assert f"It is {number}." in project.main("throw")


def test_a_missing_block_template_is_reported_at_the_page(project, monkeypatch):
    def files_in(folder):
        return [(name, file) for name, file in every_file_in(folder) if name != "blocks/figure.html"]

    every_file_in = theme.files_in
    monkeypatch.setattr(theme, "files_in", files_in)
    [problem] = project.problems()
    assert problem.startswith("content/throw/index.md")
    assert "There is no templates/blocks/figure.html" in problem
