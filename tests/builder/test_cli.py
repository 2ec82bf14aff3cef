import os
import pty
import re
import subprocess

from builder.commands.cli import main
from tests.support.project import COMMAND


def test_a_build_ends_with_a_summary_and_what_to_open(project, tmp_path, capsys):
    project.write({"index.md": "Home", "a.md": "A"})
    assert main(["build", str(project.root), "--out", str(tmp_path / "my site")]) == 0
    printed = capsys.readouterr()
    assert re.match(r"Built 2 pages, 0 runs, \d+ kB in \d+\.\d\d s", printed.out)
    assert printed.out.endswith("/my%20site/index.html\n") and printed.err == ""


def test_problems_are_printed_from_the_current_folder_without_a_traceback(project, monkeypatch, capsys):
    project.write({"index.md": "[a](a.md)\n\n[b](b.md)"})
    monkeypatch.chdir(project.root)
    assert main(["build"]) == 1
    assert re.fullmatch(
        r"content/index.md:1: .*\ncontent/index.md:3: .*\n\n2 problems.\n", capsys.readouterr().err
    )


def test_a_folder_that_is_no_project_is_left_alone(tmp_path, capsys):
    assert main(["build", str(tmp_path)]) == 1
    assert "stagewise new" in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_a_folder_that_cannot_be_made_is_named(project, capsys):
    project.write({"index.md": "Home", "../file": ""})
    assert main(["build", str(project.root), "--out", str(project.root / "file/site")]) == 1
    assert "file/site: Not a directory." in capsys.readouterr().err


def test_a_terminal_shows_progress(project):
    project.write({"index.md": "Home", "figures.py": ""})
    reader, terminal = pty.openpty()
    subprocess.run([*COMMAND, "build", project.root], stderr=terminal, check=True)
    shown = os.read(reader, 10_000).decode()
    os.close(reader)
    os.close(terminal)
    assert re.search(r"Baking \[\.+\] 0/1 content/figures.py", shown) and "Rendering" in shown
