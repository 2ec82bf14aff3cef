import errno
import json
import re
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from urllib.parse import unquote

import pytest

from builder.commands.cli import main
from builder.sources.project import MANIFEST
from tests.support.project import COMMAND, TinyProject, snapshot

FILES = {"index.md": "[A](a/)", "a/index.md": "![x](x.png)", "a/x.png": b"x"}


def test_a_removed_pages_files_go_and_the_authors_stay(project):
    own = {"CNAME": b"example.org", ".git/HEAD": b"ref", "a/notes.txt": b"mine", ".nojekyll": b"\n"}
    project.write({f"../site/{name}": data for name, data in own.items()})
    project.build(FILES | {"b/c.md": "C"})
    for name in "ab":
        shutil.rmtree(project.root / "content" / name)
    project.build({"index.md": "Alone"})
    site = snapshot(project.site)
    assert own.items() <= site.items()
    assert [name for name in site if name.startswith("a/")] == ["a/notes.txt"]
    assert not (project.site / "b").exists()


@pytest.mark.parametrize("name", ["index.html", "a/x.png", "a", "a/index.html/notes.txt"])
def test_a_file_of_the_authors_is_never_overwritten(project, name):
    (problem,) = project.problems(FILES | {f"../site/{name}": "mine"})
    assert problem.startswith(f"site/{name.removesuffix('/notes.txt')}:")
    assert snapshot(project.site) == {name: b"mine"}


def test_an_identical_file_is_no_conflict(project):
    project.build(FILES | {"../site/a/x.png": b"x"})
    assert "a/x.png" in json.loads((project.site / MANIFEST).read_text())


@pytest.mark.parametrize("name", ["a", "index.html"])
def test_nothing_is_written_through_a_link_in_the_output(project, tmp_path, name):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "index.html").write_text("mine")
    project.site.mkdir()
    (project.site / name).symlink_to(elsewhere if name == "a" else elsewhere / name)
    assert project.problems(FILES)[0].startswith(f"site/{name}:")
    assert snapshot(elsewhere) == {"index.html": b"mine"}


def test_a_tampered_list_deletes_nothing_outside_the_site(project, tmp_path):
    project.build(FILES | {"../site/.git/HEAD": "ref", "../../precious": "mine"})
    (project.site / "up").symlink_to(tmp_path)
    names = ["../content/index.md", str(tmp_path / "precious"), "up/precious", ".git/HEAD", "", ".", "\0", 3]
    (project.site / MANIFEST).write_text(json.dumps(names))
    project.build()
    assert all(path.exists() for path in (tmp_path / "precious", project.site / ".git/HEAD"))
    assert (project.root / "content/index.md").exists()


@pytest.mark.parametrize("damage", ["", "{", "[]"])
def test_the_cache_makes_up_for_a_damaged_list(project, damage):
    project.build(FILES | {"b.md": "B"})
    (project.site / MANIFEST).write_text(damage)
    (project.root / "content/b.md").unlink()
    project.build({"index.md": "Edited"})
    assert "Edited" in project.main() and not (project.site / "b").exists()


def test_altered_and_deleted_output_is_restored(project):
    project.build(FILES)
    expected = snapshot(project.site)
    (project.site / "a/x.png").write_bytes(b"y")
    (project.site / "index.html").unlink()
    shutil.rmtree(project.site / "assets")
    project.build()
    assert snapshot(project.site) == expected


def test_a_file_may_become_a_folder_and_back(project):
    project.build({"index.md": "![x](data)", "data": "1"})
    (project.root / "content/data").unlink()
    project.build({"index.md": "![x](data/deep/x)", "data/deep/x": "2"})
    shutil.rmtree(project.root / "content/data")
    project.build({"index.md": "![x](data)", "data": "3"})
    assert (project.site / "data").read_text() == "3"


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/out", "templates", ".stagewise/x", ".git", "alias"]
)
def test_an_output_that_overlaps_the_sources_is_refused(project, out):
    project.write(FILES)
    (project.root / "alias").symlink_to("content")
    before = snapshot(project.root / "content")
    assert "overlaps the sources" in project.problems(out=project.root / out)[0]
    assert snapshot(project.root / "content") == before


def test_a_failed_build_leaves_the_site_as_it_was(project):
    project.build(FILES)
    before = snapshot(project.site)
    project.problems({"index.md": "Edited", "b.md": "[x](gone.md)"})
    assert snapshot(project.site) == before


def assert_whole(site):
    """Every page that a reader can reach from the home page is complete, with all that it links to."""
    waiting, seen = [site / "index.html"], set()
    while waiting:
        if (page := waiting.pop()) not in seen:
            seen.add(page)
            html = page.read_text()
            assert html.rstrip().endswith("</html>")
            targets = [
                (page.parent / unquote(url)).resolve() for url in re.findall(r'(?:href|src)="([^"#]+)', html)
            ]
            assert all(target.is_file() for target in targets)
            waiting += [target for target in targets if target.suffix == ".html"]


KILLED_AT_STEP = """
import os, sys, builder.commands.cli
steps = int(sys.argv[2])
def hook(event, arguments):
    global steps
    if event in ("os.rename", "os.remove", "os.rmdir") and "/site/" in str(arguments[0]):
        if (steps := steps - 1) < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(hook)
sys.exit(builder.commands.cli.main(["build", sys.argv[1]]))
"""


def test_a_build_killed_at_any_step_leaves_a_whole_site_and_the_next_one_succeeds(project, tmp_path):
    project.build(FILES | {"../site/CNAME": "example.org"})
    shutil.rmtree(project.root / "content/a")
    project.write({"index.md": "[B](b/)", "b.md": "![y](y.png)", "y.png": b"y", "c.md": "C"})
    project.write({"../templates/styles/print.css": "p { color: red }"})
    start = shutil.copytree(project.root, tmp_path / "start")
    project.build({"c.md": "Edited after the kill"})
    for step in count():
        killed = TinyProject(shutil.copytree(start, tmp_path / f"killed{step}"))
        status = subprocess.run([sys.executable, "-c", KILLED_AT_STEP, killed.root, str(step)]).returncode
        assert_whole(killed.site)
        killed.build({"c.md": "Edited after the kill"})
        assert snapshot(killed.site) == snapshot(project.site)
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert step > 10


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_build_stopped_while_baking_leaves_no_process_and_no_lock(project, stop, status):
    project.write(FILES | {"a/figures.py": "import time\nprint('baking', flush=True)\ntime.sleep(600)"})
    with subprocess.Popen([*COMMAND, "build", project.root], stdout=-1, stderr=-1, text=True) as process:
        assert process.stdout.readline() == "baking\n"
        process.send_signal(stop)
        # The pipes close only when every process that shares them has ended.
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status
    project.build({"a/figures.py": ""})
    assert_whole(project.site)


def test_builds_at_once_take_turns(project, tmp_path):
    files = FILES | {"a/figures.py": "import time\ntime.sleep(0.2)"}
    project.write(files)
    processes = [subprocess.Popen([*COMMAND, "build", project.root], stdout=-1, text=True) for _ in range(3)]
    reports = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert sum("(1 baked" in report for report in reports) == 1
    alone = TinyProject(tmp_path / "alone")
    alone.build(files)
    assert snapshot(project.site) == snapshot(alone.site)


@pytest.mark.parametrize("folder", ["site", ".stagewise"])
def test_a_full_disk_is_reported_with_the_path(project, monkeypatch, capsys, folder):
    def write_bytes(path, data):
        if f"/{folder}/" in str(path):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, data)

    project.write(FILES)
    real = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    assert main(["build", str(project.root)]) == 1
    assert re.search(rf"/{folder}/\S+: No space left", capsys.readouterr().err)
