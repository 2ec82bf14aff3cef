import os

import pytest

from builder import pages, processes
from tests.support.project import TinyProject, snapshot


def test_an_exception_shows_only_the_authors_frames(project):
    files = {
        "a/index.md": "Text",
        "a/figures.py": "from . import model\n\nx = model.fit()",
        "a/model.py": "import json\ndef fit():\n    return json.loads('')",
    }
    (problem,) = project.problems(files)
    assert problem.splitlines() == [
        "content/a/model.py:3: json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)",
        "    content/a/figures.py:3: x = model.fit()",
        "    content/a/model.py:3: return json.loads('')",
    ]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = 1\nx = (", "2: SyntaxError"),
        ("import sys\nsys.exit()", "2: This code exits"),
        ("import os\nos._exit(3)", "exit status 3"),
        ("import os\nos.kill(os.getpid(), 9)", "Killed"),
        ("import absent_library", "1: ModuleNotFoundError"),
        ("def f():\n    f()\nf()", "2: RecursionError"),
        ("input()", "1: EOFError"),
    ],
)
def test_a_failing_page_is_reported_and_the_others_are_kept(project, code, expected):
    files = {"a/index.md": "A", "a/figures.py": code, "b/index.md": "B", "b/figures.py": "x = 1"}
    (problem,) = project.problems(files)
    assert problem.startswith("content/a/figures.py:") and expected in problem
    assert len(problem.splitlines()) < 6
    assert project.build({"a/figures.py": ""}).baked == ["content/a/figures.py"]


def test_pages_bake_at_the_same_time_and_share_no_state(project, tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 2)
    code = f"""
import os, time
from content._shared import state
state.seen.append(__name__)
open({str(tmp_path)!r} + f"/started-{{__name__}}", "w").close()
for _ in range(2000):
    if together := sum(name.startswith("started") for name in os.listdir({str(tmp_path)!r})) == 2:
        break
    time.sleep(0.01)
x = f"{{together}} {{state.seen[-1]}} {{len(state.seen)}} {{os.environ['OPENBLAS_NUM_THREADS']}}"
"""
    files = {"_shared/state.py": "seen = []"}
    for name in ("a", "v1.0 notes"):
        files |= {f"{name}/index.md": "{{ x }}", f"{name}/figures.py": code}
    project.build(files)
    assert "True content.a.figures 1 1" in project.main("a")
    assert "True content.v1_0 notes.figures 1 1" in project.main("v1-0-notes")


def test_the_longest_page_starts_first(project, tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 1)
    log = tmp_path / "log"
    code = f"from content._shared import edited\nopen({str(log)!r}, 'a').write(__name__[8])\n"
    files = {"a/figures.py": code + "#" * 99, "b/figures.py": code + "sum(range(10**7))"}
    project.build(files | {"a/index.md": "A", "b/index.md": "B", "_shared/edited.py": ""})
    project.build({"_shared/edited.py": "# again"})
    assert log.read_text() == "abba"


def test_the_home_page_may_have_code_that_leaves_a_thread_running(project):
    code = "import threading\nthreading.Thread(target=threading.Event().wait).start()\nx = 7"
    project.build({"index.md": "Seven is {{ x }}.", "figures.py": code})
    assert "Seven is 7." in project.main()


def test_processes_that_are_spawned_give_the_same_site(project, tmp_path, monkeypatch):
    """As on Windows, which cannot fork."""
    files = {"a/index.md": "{{ x }}", "a/figures.py": "from .m import x", "a/m.py": "x = 1"}
    files |= {"b.md": "[A](a/)", "c.md": "`code`"}
    project.build(files)
    for name in ("clean_context", "quick_context"):
        monkeypatch.setattr(processes, name, lambda: processes.multiprocessing.get_context("spawn"))
    monkeypatch.setattr(pages, "_BYTES_A_PROCESS", 1)
    other = TinyProject(tmp_path / "other")
    other.build(files)
    assert snapshot(other.site) == snapshot(project.site)
    assert other.build().baked == []
    assert other.build({"a/m.py": "x = 2"}).baked == ["content/a/figures.py"]


def test_a_relayed_call_runs_in_the_builds_process_and_raises_in_the_page(project):
    code = "from builder.relay import relay\nx = str(relay('os', 'getpid'))\n"
    project.build({"index.md": "In {{ x }}.", "figures.py": code})
    assert f"In {os.getpid()}." in project.main()
    (problem,) = project.problems({"figures.py": code + "relay('math', 'sqrt', -1)"})
    assert problem.startswith("content/figures.py:3: ValueError")
