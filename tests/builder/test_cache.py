import os
import py_compile
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from builder.cache import dependencies
from builder.sources.project import KIT, PACKAGE
from tests.support.project import TinyProject, snapshot

A, B = "content/a/figures.py", "content/b/figures.py"
TWO_PAGES = {"a/index.md": "Value: {{ x }}.", "b/index.md": "Value: {{ x }}.", "b/figures.py": "x = 0"}
HEAD = "import glob, os, sqlite3, subprocess, sys\nfrom pathlib import Path\nHERE = Path(__file__).parent\n"
OPTIONAL = "try:\n    {}\nexcept ImportError:\n    x = 1"


@pytest.mark.parametrize(
    ("code", "before", "after"),
    [
        ("from .model import x", {"a/model.py": "x = 1"}, {"a/model.py": "x = 2"}),
        ("from model import x", {"a/model.py": "x = 1"}, {"a/model.py": "x = 2"}),
        ("from .model import x", {"a/model.py": "x = 1"}, {"a/model/__init__.py": "x = 2"}),
        ("from content._shared.s import x", {"_shared/s.py": "x = 1"}, {"_shared/s.py": "x = 2"}),
        ("from tools import x", {"../tools.py": "x = 1"}, {"../tools.py": "x = 2"}),
        ("x = open('data').read()", {"a/data": "1"}, {"a/data": "2"}),
        ("x = (HERE / '../_shared/d').read_text()", {"_shared/d": "1"}, {"_shared/d": "2"}),
        ("import numpy\nx = int(numpy.loadtxt(HERE / 'data'))", {"a/data": "1"}, {"a/data": "2"}),
        ("x = len(list(HERE.glob('*.csv')))", {"a/1.csv": ""}, {"a/2.csv": ""}),
        ("x = len(glob.glob('**/*.csv', recursive=True))", {"a/d/1.csv": ""}, {"a/d/e/2.csv": ""}),
        ("x = len(os.listdir('d'))", {"a/d/1": ""}, {"a/d/2": ""}),
        ("x = 1 + (HERE / 'flag').exists()", {}, {"a/flag": ""}),
        ("x = 1 + os.path.isfile('flag')", {}, {"a/flag": ""}),
        ("x = os.path.getsize('data')", {"a/data": "."}, {"a/data": ".."}),
        ("try:\n    x = open('data').read()\nexcept OSError:\n    x = 1", {}, {"a/data": "2"}),
        (OPTIONAL.format("from .extra import x"), {}, {"a/extra.py": "x = 2"}),
        (OPTIONAL.format("from extra import x"), {}, {"../extra.py": "x = 2"}),
        ("x = subprocess.getoutput(' '.join(['cat', 'n.txt']))", {"a/n.txt": "1"}, {"a/n.txt": "2"}),
    ],
)
def test_a_page_is_baked_again_when_what_it_used_changes_and_no_other(project, code, before, after):
    assert project.build(TWO_PAGES | before | {"a/figures.py": HEAD + code}).baked == [A, B]
    assert "Value: 1." in project.main("a")
    assert project.build({"a/index.md": "Now: {{ x }}.", "a/.index.md.swp": ""}).baked == []
    assert project.build(after).baked == [A]
    assert "Now: 2." in project.main("a")


def test_a_database_and_a_variable_count_as_inputs(project, monkeypatch):
    code = HEAD + "x = sqlite3.connect('db').execute('pragma user_version').fetchone()[0], os.getenv('LEVEL')"
    project.write(TWO_PAGES | {"a/figures.py": code, "a/index.md": "{{ x[0] }}-{{ x[1] }}"})
    for version, level in (1, "low"), (2, "low"), (2, "high"):
        with closing(sqlite3.connect(project.root / "content/a/db")) as database:
            if database.execute("pragma user_version").fetchone()[0] != version:
                database.execute(f"pragma user_version = {version}")
        monkeypatch.setenv("LEVEL", level)
        project.build()
        assert f"{version}-{level}" in project.main("a")


def test_times_unused_files_and_a_move_recompute_nothing(project, tmp_path):
    project.build(TWO_PAGES | {"a/figures.py": "from .model import x", "a/model.py": "x = 1"})
    for path in (project.root / "content").rglob("*"):
        os.utime(path, (1, 1))
    assert project.build({"a/unused.py": "", "a/unused.csv": "", "c.md": "New"}).baked == []
    copy = TinyProject(shutil.copytree(project.root, tmp_path / "copy"))
    assert copy.build().baked == []
    assert copy.build({"a/model.py": "x = 2"}).baked == [A]


@pytest.mark.parametrize("padding", [0, 200_000])
def test_an_edit_that_keeps_size_and_time_is_seen_despite_a_pyc(project, monkeypatch, padding):
    monkeypatch.setattr(dependencies, "_SETTLED_NS", 0)
    model = project.root / "content/a/model.py"
    project.write(TWO_PAGES | {"a/figures.py": "from .model import x", "a/model.py": "x = 1" + " " * padding})
    py_compile.compile(model, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    project.build()
    project.build()
    then = model.stat()
    model.write_text("x = 2" + " " * padding)
    os.utime(model, ns=(then.st_atime_ns, then.st_mtime_ns))
    project.build()
    assert "Value: 2." in project.main("a")


def test_a_file_saved_while_its_page_bakes_is_seen_by_the_next_build(project):
    code = "import os\nx = open('data').read()\nos.system('printf 2 > data')"
    project.build(TWO_PAGES | {"a/figures.py": code, "a/data": "1"})
    project.build()
    assert "Value: 2." in project.main("a")


def test_a_library_upgrade_recomputes_the_pages_that_import_it(project, tmp_path, monkeypatch):
    folder = tmp_path / "site-packages"

    def install(version):
        shutil.rmtree(folder, ignore_errors=True)
        (folder / f"tiny_lib-{version}.dist-info").mkdir(parents=True)
        (folder / f"tiny_lib-{version}.dist-info/RECORD").write_text("tiny.py,,\n")
        (folder / "tiny.py").write_text(f"x = {version}")

    install(1)
    monkeypatch.syspath_prepend(folder)
    project.build(TWO_PAGES | {"a/figures.py": "from tiny import x"})
    assert project.build().baked == []
    install(2)
    assert project.build().baked == [A]
    assert "Value: 2." in project.main("a")


def test_a_change_to_the_generator_is_never_missed(project, tmp_path):
    copy = tmp_path / "generator"
    for folder in (PACKAGE, KIT / "templates"):
        shutil.copytree(folder, copy / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
    project.write({"a/index.md": "Value: {{ x }}.", "a/figures.py": "x = 1"})

    def build_after_adding(name, code):
        with (copy / "builder" / name).open("a") as file:
            file.write(f"\n{code}\n")
        command = [sys.executable, "-m", "builder", "build", project.root]
        return subprocess.run(command, cwd=copy, check=True, capture_output=True, text=True).stdout

    build_after_adding("commands/cli.py", "")
    patch = "_render = render\nrender = lambda text, *rest: _render(text + ' More.', *rest)"
    assert "(0 baked" in build_after_adding("prose/rendering.py", patch)
    assert "Value: 1. More." in project.main("a")
    build_after_adding(
        "figures/bake.py", "_bake = bake\nbake = lambda *m: _bake(*m)._replace(values={'x': 2})"
    )
    assert "Value: 2. More." in project.main("a")


def test_a_prose_edit_imports_no_figure_library_and_touches_only_what_shows_it(project):
    project.build(TWO_PAGES | {"a/figures.py": "import numpy, altair\nx = 1"})
    project.write({"a/index.md": "Edited: {{ x }}."})
    times = {path: path.stat().st_mtime_ns for path in project.site.rglob("*.*")}
    script = (
        "import sys; from builder.commands.cli import main; main(['build', sys.argv[1]]); print(*sys.modules)"
    )
    words = subprocess.check_output([sys.executable, "-c", script, project.root], text=True).split()
    assert "builder.build" in words
    assert not {"numpy", "altair", "vl_convert", "multiprocessing"} & set(words)
    rewritten = [path for path, then in times.items() if path.stat().st_mtime_ns != then]
    assert set(rewritten) == {
        project.site / name for name in ("a/index.html", "handout.html", "assets/search/0.js")
    }


@pytest.mark.parametrize("folder", ["records", "blobs"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data.replace(b"41", b"42"), None]
)
def test_a_damaged_cache_is_recomputed(project, folder, damage):
    project.build(TWO_PAGES | {"a/figures.py": "x = '41'"})
    expected = snapshot(project.site)
    for file in (project.root / ".stagewise" / folder).iterdir():
        file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    shutil.rmtree(project.site)
    project.build()
    assert snapshot(project.site) == expected
    assert project.build().baked == []


def test_old_entries_do_not_pile_up(project):
    project.build(TWO_PAGES | {"a/figures.py": "x = 1"})
    count = len(snapshot(project.root / ".stagewise"))
    for number in range(2, 5):
        project.build(
            {"a/figures.py": f"x = {number}", "../templates/styles/print.css": f"a{{order:{number}}}"}
        )
        (project.root / "content/b").rename(project.root / f"content/b{number}")
        project.build()
        (project.root / f"content/b{number}").rename(project.root / "content/b")
    assert len(snapshot(project.root / ".stagewise")) == count


def test_after_any_edit_a_cached_build_equals_a_cold_one(project, tmp_path):
    edits = [
        TWO_PAGES | {"index.md": "# Home", "a/figures.py": "x = ' '.join({'p', 'q', 'r', 's', 't'})"},
        {"b/index.md": "---\ntitle: Bee\norder: 1\nrelated: [../a/]\n---\n![x](x.png)", "b/x.png": b"1"},
        {"a/index.md": "---\ndescription: New\nsection: One\n---\n{{ x }}"},
        {"site.yml": "title: Site\nurl: https://example.org/sub/"},
        {"../templates/styles/print.css": "p { color: red }"},
        {"../templates/partials/logo.html": "<i>{{ pages | length }}</i>"},
        {"c.md": "# Sea", "b/index.md": "No picture now"},
        {"site.yml": "language: fr"},
    ]
    for number, edit in enumerate(edits):
        project.build(edit)
        ignore = shutil.ignore_patterns("site", ".stagewise")
        cold = TinyProject(shutil.copytree(project.root, tmp_path / f"cold{number}", ignore=ignore))
        cold.build()
        assert snapshot(project.site) == snapshot(cold.site)


def test_a_file_that_page_code_writes_comes_back_and_a_log_does_not_count(project):
    code = "open('plot.svg', 'w').write('<svg/>')\nopen('runs.log', 'a').write('ran')"
    project.build({"a/index.md": "![Plot](plot.svg)", "a/figures.py": code})
    assert project.build({"a/runs.log": ""}).baked == []
    (project.root / "content/a/plot.svg").unlink()
    assert project.build().baked == [A]
    assert (project.site / "a/plot.svg").read_text() == "<svg/>"
