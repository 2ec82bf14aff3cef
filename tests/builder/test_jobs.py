import subprocess

import pytest

from builder.prose import pages
from builder.workers import pool
from tests.support.project import COMMAND, TinyProject, snapshot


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
    monkeypatch.setattr(pool, "cores", lambda: 2)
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
    monkeypatch.setattr(pool, "cores", lambda: 1)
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
    """As on Windows and macOS."""
    files = {"a/index.md": "{{ x }}", "a/figures.py": "from .m import x", "a/m.py": "x = 1"}
    files |= {"b.md": "[A](a/)", "c.md": "`code`"}
    project.build(files)
    monkeypatch.setattr(pool, "start_method", lambda: "spawn")
    monkeypatch.setattr(pages, "_CHARACTERS_A_PROCESS", 1)
    other = TinyProject(tmp_path / "other")
    other.build(files)
    assert snapshot(other.site) == snapshot(project.site)
    assert other.build().baked == []
    assert other.build({"a/m.py": "x = 2"}).baked == ["content/a/figures.py"]


@pytest.mark.parametrize(
    ("platform", "method"), [("darwin", "spawn"), ("win32", "spawn"), ("linux", "forkserver")]
)
def test_processes_start_as_in_cpython(monkeypatch, platform, method):
    monkeypatch.setattr(pool.sys, "platform", platform)
    assert pool.start_method() == method


WORK = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
@dataclass
class Result:
    value: int
def prepare(number):
    global offset
    offset = number
def square(number):
    return Result(number * number + offset)
"""
USE = "x = sum(result.value for result in pool.map(square, [1, 2, 3]) if isinstance(result, Result))"


@pytest.mark.parametrize(
    "code",
    [
        WORK + f"with multiprocessing.Pool(2, prepare, [1]) as pool:\n    {USE}",
        WORK + f"pool = multiprocessing.get_context('spawn').Pool(2, prepare, [1])\n{USE}",
        WORK + f"pool = ProcessPoolExecutor(2, initializer=prepare, initargs=[1])\n{USE}",
        "from joblib import Parallel, delayed\ndef f(n):\n    return n + 5\n"
        "x = sum(Parallel(2)(delayed(f)(n) for n in (3, 4)))",
        "from sklearn.dummy import DummyRegressor\nfrom sklearn.model_selection import cross_val_score\n"
        "x = len(cross_val_score(DummyRegressor(), [[0]] * 40, range(40), cv=17, n_jobs=2))",
    ],
    ids=["pool", "spawned pool", "executor", "joblib", "scikit-learn"],
)
@pytest.mark.parametrize("module", ["figures", "helper"])
def test_page_code_can_use_processes_and_leaves_none_behind(project, code, module):
    project.write({"index.md": "Got {{ x }}.", "figures.py": "from .helper import x", f"{module}.py": code})
    # The pipes close only when every process that shares them has ended.
    done = subprocess.run([*COMMAND, "build", project.root], capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Got 17." in project.main()
