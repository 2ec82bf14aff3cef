import os
import re
import subprocess
import sysconfig

from builder.sources.project import PACKAGE
from tests.support.sites import REPOSITORY


def example(language):
    manual = (REPOSITORY / "docs/deploying.md").read_text(encoding="utf-8")
    (text,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return text


def test_the_steps_to_a_published_site_run(tmp_path):
    subprocess.run(["git", "init", "--bare", "remote.git"], cwd=tmp_path, check=True)
    (tmp_path / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "REMOTE": str(tmp_path / "remote.git"),
        "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"),
    }
    subprocess.run(["sh", "-ec", example("sh")], cwd=tmp_path, env=environment, check=True)
    page = subprocess.check_output(["git", "show", "gh-pages:index.html"], cwd=tmp_path / "remote.git")
    assert b'<figure id="flight"' in re.sub(rb' class="[^"]*"', b"", page)


def test_the_example_layout_builds(project):
    project.build({"a.md": "# Apples\n\nText", "../templates/page.html": example("html")})
    assert "<title>Apples</title>" in project.html("a") and "Text" in project.main("a")


def test_the_architecture_page_names_every_module():
    page = (REPOSITORY / "docs/architecture.md").read_text(encoding="utf-8")
    names = [f"{path.name}/" if path.is_dir() else path.name for path in PACKAGE.glob("[a-z]*")]
    assert [name for name in names if f"`{name}`" not in page] == ["py.typed"]
