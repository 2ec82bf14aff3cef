import shutil
import subprocess

import pytest

from builder.commands.cli import main
from builder.commands.deploy import pages_url
from tests.support.project import snapshot


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def remote(project, tmp_path, monkeypatch):
    settings = tmp_path / "gitconfig"
    settings.write_text("[user]\nname = Test\nemail = test@example.org\n[core]\nautocrlf = input\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    git(tmp_path, "init", "--bare", "remote.git")
    git(project.root, "init", "--initial-branch", "main")
    git(project.root, "remote", "add", "origin", str(tmp_path / "remote.git"))
    project.write(
        {"index.md": "[Data](données.csv)", "données.csv": "a\r\n", "a.md": "A", "../.gitignore": "site/"}
    )
    git(project.root, "add", ".")
    return tmp_path / "remote.git"


def published(remote):
    clone = remote.with_name("clone")
    shutil.rmtree(clone, ignore_errors=True)
    git(remote.parent, "clone", "--branch", "gh-pages", remote, clone)
    return {name: data for name, data in snapshot(clone).items() if not name.startswith(".git/")}


def test_the_branch_holds_exactly_what_the_build_wrote(project, remote):
    project.write({"../site/private notes.txt": "mine"})
    status = git(project.root, "status", "--porcelain", "--branch")
    assert main(["deploy", str(project.root)]) == 0
    expected = snapshot(project.site)
    del expected["private notes.txt"]
    assert published(remote) == expected and ".nojekyll" in expected
    assert git(project.root, "status", "--porcelain", "--branch") == status


def test_a_later_deploy_keeps_history_and_a_cname_added_on_the_remote(project, remote):
    main(["deploy", str(project.root)])
    published(remote)
    clone = remote.with_name("clone")
    (clone / "CNAME").write_text("learn.example.org\n")
    git(clone, "add", "CNAME")
    git(clone, "commit", "-m", "Create CNAME")
    git(clone, "push")
    (project.root / "content/a.md").unlink()
    for _ in range(2):
        assert main(["deploy", str(project.root)]) == 0
    files = published(remote)
    assert files["CNAME"] == b"learn.example.org\n" and "a/index.html" not in files
    assert b'href="https://learn.example.org/"' in files["index.html"]
    assert git(remote, "rev-list", "--count", "gh-pages") == "3\n"


def test_a_project_in_a_subfolder_is_published_at_the_top_with_its_own_cname(project, remote):
    project.write({"../docs/content/index.md": "Docs", "../docs/site/CNAME": "\ufeffexample.org\r\n"})
    git(project.root, "add", ".")
    for _ in range(2):
        assert main(["deploy", str(project.root / "docs")]) == 0
    assert published(remote)["CNAME"] == b"example.org\n" and "index.html" in published(remote)


def test_a_failed_build_pushes_nothing(project, remote):
    project.write({"a.md": "[x](gone.md)"})
    assert main(["deploy", str(project.root)]) == 1
    assert git(remote, "branch") == ""


def test_what_is_missing_or_unsafe_is_explained(project, remote, capsys):
    def message():
        assert main(["deploy", str(project.root)]) == 1
        return capsys.readouterr().err

    (remote / "hooks/pre-receive").write_text("#!/bin/sh\necho protected >&2\nexit 1\n")
    (remote / "hooks/pre-receive").chmod(0o755)
    assert "protected" in message()
    git(project.root, "remote", "remove", "origin")
    assert "git remote add origin" in message()
    git(project.root, "switch", "--create", "gh-pages")
    assert "another branch" in message()
    shutil.rmtree(project.root / ".git")
    assert "git init" in message()


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("git@github.com:Owner/My.Course.git", "https://owner.github.io/My.Course/"),
        ("https://name:token@github.com/owner/course", "https://owner.github.io/course/"),
        ("ssh://git@github.com/owner/Owner.github.io.git", "https://owner.github.io/"),
        ("https://example.org/owner/course.git", None),
    ],
)
def test_the_address_follows_from_a_github_remote(address, expected):
    assert pages_url(address, None) == expected


def push(remote, files, message):
    """Commit these files to gh-pages from elsewhere."""
    other = remote.with_name("other")
    shutil.rmtree(other, ignore_errors=True)
    git(remote.parent, "clone", remote, other)
    git(other, "switch", *([] if git(remote, "branch") else ["--orphan"]), "gh-pages")
    for name, text in files.items():
        (other / name).parent.mkdir(parents=True, exist_ok=True)
        (other / name).write_text(text)
    git(other, "add", ".")
    git(other, "commit", "-m", message)
    git(other, "push", "origin", "gh-pages")


@pytest.mark.parametrize("released", [False, True])
def test_only_what_a_deploy_wrote_is_removed(project, remote, released):
    if released:
        old = [".nojekyll", "404.html", "index.html", "old/index.html"]
        push(remote, dict.fromkeys(old, ""), "Publish the site")
    push(remote, {"slides/a.pdf": "slides", "a/handout.pdf": "handout"}, "Add slides")
    assert main(["deploy", str(project.root)]) == 0
    (project.root / "content/a.md").unlink()
    assert main(["deploy", str(project.root)]) == 0
    files = published(remote)
    assert (files["slides/a.pdf"], files["a/handout.pdf"]) == (b"slides", b"handout")
    assert "old/index.html" not in files and "a/index.html" not in files


@pytest.mark.parametrize("name", ["index.html", "a", "index.html/x"])
def test_what_no_deploy_wrote_is_never_overwritten(project, remote, capsys, name):
    push(remote, {name: "mine"}, "My site")
    assert main(["deploy", str(project.root)]) == 1
    assert f"holds {name}, which no deploy wrote" in capsys.readouterr().err
    assert published(remote) == {name: b"mine"}


@pytest.mark.parametrize("ignored", ["", "exam.md"])
def test_an_untracked_page_stops_a_deploy_unless_it_is_asked_for(project, remote, capsys, ignored):
    project.write({"exam.md": "Answers", "later.md": "---\ndraft: yes\n---\n", ".gitignore": ignored})
    assert main(["deploy", str(project.root)]) == 1
    message = capsys.readouterr().err
    assert "exam.md: Git does not track" in message and "later" not in message and not git(remote, "branch")
    assert main(["deploy", str(project.root), "--untracked"]) == 0
    assert "exam/index.html" in published(remote) and "later/index.html" not in published(remote)


def test_a_deploy_computes_afresh_unless_told_otherwise(project, remote, capsys):
    project.build({"figures.py": "x = 1"})
    for flags, baked in ([], 1), (["--cached"], 0):
        assert main(["deploy", str(project.root), *flags]) == 0
        assert f"({baked} baked" in capsys.readouterr().out


def test_the_commit_is_signed_if_git_is_set_to_sign(project, remote, tmp_path):
    signer = tmp_path / "signer"
    signature = "-----BEGIN PGP SIGNATURE-----\\n\\nmock\\n-----END PGP SIGNATURE-----\\n"
    signer.write_text(
        f"#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\nprintf -- '{signature}'"
    )
    signer.chmod(0o755)
    git(project.root, "config", "gpg.program", str(signer))
    git(project.root, "config", "commit.gpgSign", "yes")
    assert main(["deploy", str(project.root)]) == 0
    assert "gpgsig -----BEGIN" in git(remote, "cat-file", "commit", "gh-pages")
