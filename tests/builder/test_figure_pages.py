"""What the pipeline does for pages with figures. They share one cache, because bundling Vega is slow."""

import re
import shutil
import struct

import pytest

from builder.sources.project import PACKAGE
from tests.support.project import TinyProject, snapshot

STARTER = {
    f"throw/{name}": (PACKAGE / "commands/starter" / name).read_text() for name in ("index.md", "figures.py")
}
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
    assert (summary.baked, summary.changed) == ([], 3)  # The page, the handout and the search index.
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
    [("flight.angle=81", "Choose one of 5, 10"), ("flight.angel=80", "Did you mean `angle`?")],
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


def test_a_number_in_a_link_is_read_alike_on_every_page(project):
    link = "[Fast]({}?flight.speed=1.8E1)"
    project.build({"plain.md": link.format("throw/"), "throw/index.md": "{{ flight }}\n\n" + link.format("")})
    assert "?flight.speed=18" in project.main("plain") and "?flight.speed=18" in project.main("throw")


def test_the_notices_of_what_is_bundled_are_published(built):
    site = snapshot(built.site)
    (vega,) = (data for name, data in site.items() if name.startswith("assets/vega."))
    notices = site["assets/" + re.search(rb"licences\.\w+\.txt", vega[:200])[0].decode()].decode()
    for holder in "University of Washington", "Mike Bostock", "Mapbox", "STIX Fonts Project":
        assert holder in notices


@pytest.mark.parametrize(
    ("helper", "expected"),
    [
        ("export const a = 1;\n\nconst b = {c: 1 d: 2};", "helper.js:3: SyntaxError"),
        ("export const a = 1;\nconst a = 2;", "helper.js:2: SyntaxError"),
        ("export const ab = 1;", "main.js:1: ./helper.js does not export `a`"),
    ],
)
def test_a_mistake_in_a_script_names_its_file_and_line(project, helper, expected):
    code = STARTER["throw/figures.py"] + "from builder import Script\nScript('main.js', {})"
    main = 'import { a } from "./helper.js";\nexport const update = () => ({});'
    assert (
        expected
        in project.problems({"throw/figures.py": code, "throw/main.js": main, "throw/helper.js": helper})[0]
    )
