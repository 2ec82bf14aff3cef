import os
import shutil
import subprocess
import sys
import venv
from importlib import metadata

import pytest
import yaml

from builder.commands.cli import main
from tests.support.project import snapshot
from tests.support.sites import REPOSITORY, lesson_slugs


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sources(folder):
    return {name: data for name, data in snapshot(folder).items() if "__pycache__" not in name}


def test_the_blank_project_is_one_page_with_two_sliders_in_25_lines(project):
    assert main(["new", "--blank", str(project.root)]) == 0
    assert project.build().pages == 1
    assert project.main().count('type="range"') == 2
    code = (project.root / "content/figures.py").read_text()
    assert len(code.splitlines()) <= 25 and "boost" not in code + project.main()


@pytest.mark.parametrize(
    "name", ["content/mine.md", "requirements.txt", ".github/workflows/pages.yml", "vendor"]
)
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert main(["new", str(tmp_path)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert snapshot(tmp_path) == {name: b"mine"}


def test_a_fresh_repository_keeps_its_own_files(tmp_path):
    own = {"README.md": b"mine", ".gitignore": b"*.log"}
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    assert main(["new", str(tmp_path)]) == 0
    assert own.items() <= snapshot(tmp_path).items()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_elsewhere_starts_projects_that_their_workflow_can_build(tmp_path, source):
    """Installs from the package index. Only the wheel's project builds the whole course, which is slow."""
    checkout = tmp_path / "checkout"
    for name in run("git", "ls-files", "-z", cwd=REPOSITORY).split("\0")[:-1]:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(REPOSITORY / name, checkout / name)
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
        (requirement,) = tmp_path.glob("stagewise-*.whl")
    else:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for command in ["init"], ["add", "."], [*identity, "commit", "-m", "Stagewise"]:
            run("git", *command, cwd=checkout)
        requirement = f"git+{checkout.as_uri()}"
    venv.create(tmp_path / "env", with_pip=True)
    path = f"{tmp_path / 'env/bin'}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": "", "SITE_URL": "https://example.org/mine"}
    run("pip", "install", "-c", checkout / "constraints.txt", requirement, cwd=tmp_path, env=environment)
    course = sources(checkout / "content")
    shutil.rmtree(checkout)

    run("stagewise", "new", "course", cwd=tmp_path, env=environment)
    run("stagewise", "new", "--blank", "blank", cwd=tmp_path, env=environment)
    assert sources(tmp_path / "course/content") == course
    project = tmp_path / ("course" if source == "wheel" else "blank")
    run("stagewise", "build", project, cwd=tmp_path, env=environment)
    pages = sorted(page.parent.name for page in project.glob("site/*/index.html"))
    assert pages == (lesson_slugs() if source == "wheel" else [])

    run("pip", "uninstall", "--yes", "stagewise", env=environment)
    workflow = yaml.safe_load((project / ".github/workflows/pages.yml").read_text())
    install, build = (step["run"] for step in workflow["jobs"]["build"]["steps"] if "run" in step)
    assert "./vendor/stagewise.zip" in run("bash", "-ec", install, cwd=project, env=environment)
    run("bash", "-ec", build, cwd=project, env=environment)
    assert 'content="https://example.org/mine/' in (project / "site/index.html").read_text()
    # The carried copy is whole: it can start the same project again.
    run("stagewise", "new", "again", cwd=tmp_path, env=environment)
    for name in "content", "vendor", ".github":
        assert sources(tmp_path / "again" / name) == sources(tmp_path / "course" / name)


def test_the_workflow_gets_the_authors_python_and_libraries(project, capsys):
    main(["new", "--blank", str(project.root)])
    assert (project.root / ".python-version").read_text() == "{}.{}\n".format(*sys.version_info)
    assert (
        "python-version-file: .python-version" in (project.root / ".github/workflows/pages.yml").read_text()
    )
    assert f"numpy=={metadata.version('numpy')}\n" in (project.root / "requirements.txt").read_text()
    assert main(["build", str(project.root)]) == 0 and capsys.readouterr().err == ""
    project.write({"a/index.md": "A", "a/figures.py": "import scipy"})
    assert main(["build", str(project.root)]) == 0
    assert f"scipy=={metadata.version('scipy')}" in capsys.readouterr().err
