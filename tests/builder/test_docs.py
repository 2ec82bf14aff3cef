import os
import re
import subprocess
import sysconfig

from tests.support.sites import REPOSITORY


def examples(language):
    manual = (REPOSITORY / "docs/deploying.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)


def test_the_steps_to_a_published_site_run(tmp_path):
    subprocess.run(["git", "init", "--bare", "remote.git"], cwd=tmp_path, check=True)
    (tmp_path / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "REMOTE": str(tmp_path / "remote.git"),
        "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"),
    }

    def run(script, folder):
        return subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path / folder, env=environment, capture_output=True, check=True
        ).stdout

    by_workflow, by_deploy = examples("sh")[:2]
    run(by_workflow, ".")
    assert b"pages.yml" in run("git ls-tree -r main", "remote.git")
    run(by_deploy, "lessons")
    assert b"pages.yml" not in run("git ls-tree -r main", "remote.git")
    assert b'<figure id="flight"' in run("git show gh-pages:index.html", "remote.git")


def test_the_example_layout_builds(project):
    project.build({"a.md": "# Apples\n\nText", "../templates/page.html": examples("html")[0]})
    assert "<title>Apples</title>" in project.html("a") and "Text" in project.main("a")
