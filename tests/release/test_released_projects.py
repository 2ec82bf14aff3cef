"""Projects that the released version made. Without its commit, as in a shallow checkout, these tests fail."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.project import COMMAND, snapshot
from tests.support.sites import REPOSITORY, build, build_files, lesson_slugs

RELEASED = "773e177"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", RELEASED], cwd=REPOSITORY, capture_output=True)
    assert archive.returncode == 0, f"These tests need commit {RELEASED}. Run `git fetch --unshallow`."
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    return folder


def start(released, *arguments):
    subprocess.run(
        [sys.executable, "-m", "builder", "new", *arguments],
        cwd=released,
        env=os.environ | {"PYTHONPATH": ""},
        check=True,
    )
    assert not (arguments[0] / ".python-version").exists(), "Today's version made this project."


def examples(released, manual, language):
    text = (released / "docs" / manual).read_text(encoding="utf-8")
    return [code for _, code in re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", text, re.S | re.M)]


def test_a_blank_project_builds_unchanged_and_gains_no_lessons(released, tmp_path):
    start(released, tmp_path, "--blank")
    content = snapshot(tmp_path / "content")
    assert "<figure" in (build(tmp_path, tmp_path / "site") / "index.html").read_text(encoding="utf-8")
    subprocess.run([*COMMAND, "upgrade", tmp_path], check=True)
    assert snapshot(tmp_path / "content") == content
    assert "python-version-file" in (tmp_path / ".github/workflows/pages.yml").read_text()


def test_the_released_manuals_examples_work(released, tmp_path):
    exec("\n".join(examples(released, "boosting.md", "python")), {})
    matter, text, math, _, links = examples(released, "writing.md", "markdown")
    spring, savings, *_ = examples(released, "figures.md", "python")
    files = {
        "site.yml": examples(released, "writing.md", "yaml")[0],
        "index.md": "{{ spring }}",
        "figures.py": spring,
        "trees/index.md": "## Splits\n\n{{ savings }}",
        "trees/figures.py": savings,
        "shrinkage/index.md": "\n".join([matter, text, math, links]),
        "shrinkage/figures.py": examples(released, "writing.md", "python")[0],
        "shrinkage/tree.svg": "<svg/>",
    }
    site = snapshot(build_files(tmp_path, {f"content/{name}": text for name, text in files.items()}))
    assert b">0.135</output>" in site["index.html"]
    assert b">162.89</output>" in site["trees/index.html"]
    assert b"<mn>0.3</mn>" in site["shrinkage/index.html"]


def test_an_edited_course_builds_after_an_upgrade(released, tmp_path):
    start(released, tmp_path)
    lesson = tmp_path / "content/gradient_boosting"
    for file, old, new in [
        ("index.md", "## When to use it", "## When I use it"),
        ("figures.py", "0.3, 0.5, 1]", "0.3, 0.5, 0.7, 1]"),
    ]:
        text = (lesson / file).read_text(encoding="utf-8")
        assert old in text
        (lesson / file).write_text(text.replace(old, new), encoding="utf-8")
    shutil.rmtree(tmp_path / "content/naive_bayes")
    (tmp_path / "content/own.md").write_text("# My page")
    subprocess.run([*COMMAND, "upgrade", tmp_path], check=True)
    site = build(tmp_path, tmp_path / "site")
    assert {page.parent.name for page in site.glob("*/index.html")} == {*lesson_slugs("index.md"), "own"} - {
        "naive-bayes"
    }
    html = (site / "gradient-boosting/index.html").read_text(encoding="utf-8")
    assert "When I use it" in html
    assert 'name="rate" value="0.7"' in html
