import os
import shutil
import subprocess
import sys
import venv

import pytest
import yaml

from tests.support.project import snapshot
from tests.support.sites import REPOSITORY, lesson_slugs


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sources(folder):
    return {name: data for name, data in snapshot(folder).items() if "__pycache__" not in name}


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
    assert pages == (lesson_slugs("index.md") if source == "wheel" else [])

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


def test_make_names_the_python_that_it_needs_and_mends_an_environment_of_an_older_one(tmp_path):
    for name in "Makefile", "pyproject.toml", "constraints.txt":
        shutil.copy(REPOSITORY / name, tmp_path)
    old = tmp_path / ".venv/bin/python"
    old.parent.mkdir(parents=True)
    old.write_text(f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 9); $2"\n')
    old.chmod(0o755)
    make = ["make", ".venv/has-stagewise", "PIP_INSTALL=true"]
    refused = subprocess.run([*make, f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode and "needs Python 3.11 or newer" in refused.stderr
    run(*make, f"PYTHON={sys.executable}", cwd=tmp_path)
    assert run(old, "-c", "import sys; print(sys.version_info >= (3, 11))") == "True\n"
