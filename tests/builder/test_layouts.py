import re
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest

from tests.support.project import snapshot
from tests.support.server import serve


def test_a_template_is_overridden_file_by_file(project):
    project.build({"index.md": "Home", "a.md": "A", "../templates/page.html": "<main>{{ page.html }}</main>"})
    assert project.html("a") == "<main><p>A</p></main>"
    assert project.html().startswith("<!doctype html>")
    (project.root / "templates/page.html").unlink()
    project.build()
    assert project.html("a").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ page.titel }}", "titel"),
        ("{{ asset('favicon.png') }}", "Did you mean `favicon.svg`?"),
        ("{{ asset('../content/a.md') }}", "There is no templates/"),
        ("{% include 'gone.html' %}", "There is no templates/gone.html"),
    ],
)
def test_a_mistake_in_a_template_is_reported_once_with_its_line(project, line, expected):
    (problem,) = project.problems({"a.md": "A", "b.md": "B", "../templates/page.html": f"<p>\n{line}"})
    assert problem.startswith("templates/page.html:2: ") and expected in problem


def test_a_template_may_not_link_out_of_the_project(project, tmp_path):
    (tmp_path / "secret").write_text("secret")
    (project.root / "templates").mkdir()
    (project.root / "templates/favicon.svg").symlink_to(tmp_path / "secret")
    assert "outside the project" in project.problems({"index.md": "Home"})[0]


def test_asset_names_follow_their_contents_also_through_a_style_sheet(project):
    css = 'a{background:url(../images/dot.png)} /* url(gone.png) */ b::after{content:"/* kept */"}'
    names = []
    for image in b"1", b"2":
        project.build(
            {"index.md": "Home", "../templates/styles/print.css": css, "../templates/images/dot.png": image}
        )
        site = snapshot(project.site)
        (sheet,) = (name for name in site if name.endswith(".css"))
        assert f'href="{sheet}"' in project.html() and b'"/* kept */"' in site[sheet]
        assert site["assets/" + re.search(r'url\("(dot[^"]*)', site[sheet].decode())[1]] == image
        names.append(sheet)
    assert names[0] != names[1]


def test_pages_are_in_reading_order_and_navigation_stays_small(project):
    layout = "{{ page.previous and page.previous.url }} {{ page.next and page.next.url }} "
    layout += "{{ page.siblings | length }}"
    files = {f"part{number}.md": "Text" for number in range(1, 21)} | {"z.md": "---\norder: 1\n---\n"}
    project.build(files | {"../templates/page.html": layout})
    assert project.html("z") == "None part1/ 15"
    assert project.html("part10") == "part9/ part11/ 15"
    assert project.html("part20") == "part19/ None 15"


def test_titles_and_settings_stay_text(project):
    text = """'</script><b x="1">&'"""
    files = {
        "site.yml": f"title: {text}\ndescription: {text}",
        "a.md": f"---\ntitle: {text}\nsection: {text}\n---\n",
    }
    project.build(files)
    for html in project.html(), project.html("a"):
        assert "<b x" not in html and "&lt;/script&gt;&lt;b x=&#34;1&#34;&gt;&amp;" in html


def test_a_known_address_gives_canonical_links_and_a_sitemap(project):
    project.build({"index.md": "Home", "café.md": "Text"})
    assert "canonical" not in project.html() and not (project.site / "sitemap.xml").exists()
    project.build({"site.yml": "url: https://example.org/old"}, url="https://Example.org/a&b")
    urls = [node.text for node in ElementTree.parse(project.site / "sitemap.xml").iterfind(".//{*}loc")]
    assert urls == ["https://example.org/a%26b/", "https://example.org/a%26b/caf%C3%A9/"]
    assert f'<link rel="canonical" href="{urls[1]}">' in project.html("café")


def test_the_404_page_works_at_any_depth_under_a_sub_path(project):
    project.build({"index.md": "Home", "a.md": "A"}, url="https://example.org/course/")
    with serve(project.site, "/course/") as address:
        for path in "A/", "no/such/deep/page":
            with pytest.raises(HTTPError, match="404") as raised:
                urlopen(address + path)
            raised.value.close()
            links = re.findall(r'(?:href|src)="(?!data:)([^"#]+)', (project.site / "404.html").read_text())
            assert links
            for link in links:
                with urlopen(urljoin(address + path, link)) as response:
                    assert response.status == 200
