"""Publishing the site as a commit on a remote's gh-pages branch. The work tree and index are left alone."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from builder import progress
from builder.build import build
from builder.errors import error
from builder.locks import locked
from builder.output import listed_files
from builder.project import Project
from builder.prose import read_text
from builder.settings import read_settings

BRANCH = "refs/heads/gh-pages"
_GITHUB = re.compile(r"(?:\w+://)?(?:[^@/]+@)?github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?", re.IGNORECASE)


def deploy(project: Project, remote: str, url: str | None) -> None:
    """Build, then push the files that the build wrote, with a CNAME from the output or else the branch."""
    started = time.perf_counter()
    root = project.root
    _git(root, "rev-parse", "--git-dir", remedy="Run `git init` in the project, and add a remote.")
    if _git(root, "branch", "--show-current") == "gh-pages":
        raise error(
            "The sources are on gh-pages, which deploying would replace. Move them to another branch."
        )
    parent = _fetch(root, remote)
    domain = _domain(project, parent)
    url = (
        url
        or read_settings(project).url
        or pages_url(_git(root, "ls-remote", "--get-url", "--", remote), domain)
    )
    print(build(project, url=url).describe(time.perf_counter() - started))

    with locked(project.out, progress.waiting):
        tree = _write_tree(project, domain)
    if parent and tree == _git(root, "rev-parse", f"{parent}^{{tree}}"):
        print("The gh-pages branch is already up to date.")
        return
    commit = _git(root, "commit-tree", tree, *(["-p", parent] if parent else []), "-m", "Publish the site")
    _git(root, "push", "--quiet", "--", remote, f"{commit}:{BRANCH}", remedy="Nothing was published.")
    print(f"Pushed to gh-pages. Once Pages serves that branch, the site is at {url or 'its Pages address'}")


def pages_url(remote_address: str, domain: str | None) -> str | None:
    """Where GitHub Pages serves a repository's site, if that can be told."""
    if domain:
        return f"https://{domain}/"
    match = _GITHUB.fullmatch(remote_address)
    if match is None:
        return None
    host = f"{match[1].lower()}.github.io"
    return f"https://{host}/" if match[2].lower() == host else f"https://{host}/{match[2]}/"


def _fetch(root: Path, remote: str) -> str | None:
    """The commit now on the remote's branch."""
    remedy = "Check the remote, add one with `git remote add origin ADDRESS`, or name another with --remote."
    if not _git(root, "ls-remote", "--", remote, BRANCH, remedy=remedy):
        return None
    _git(root, "fetch", "--quiet", "--no-tags", "--", remote, BRANCH)
    return _git(root, "rev-parse", "FETCH_HEAD")


def _domain(project: Project, parent: str | None) -> str | None:
    file = project.out / "CNAME"
    if file.is_file() and not file.is_symlink():
        return read_text(file).strip()
    if parent and _git(project.root, "ls-tree", "--full-tree", parent, "CNAME"):
        return _git(project.root, "cat-file", "blob", f"{parent}:CNAME")
    return None


def _write_tree(project: Project, domain: str | None) -> str:
    root = project.root
    names = sorted(listed_files(project.out))
    paths = "".join(f"{project.out / name}\n" for name in names)
    store = ("hash-object", "-w", "--no-filters")
    objects = dict(zip(names, _git(root, *store, "--stdin-paths", feed=paths).split(), strict=True))
    if domain:
        objects["CNAME"] = _git(root, *store, "--stdin", feed=f"{domain}\n")
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index")
        entries = "".join(f"100644 {blob}\t{name}\0" for name, blob in objects.items())
        _git(root, "update-index", "-z", "--add", "--index-info", feed=entries, index=index)
        return _git(root, "write-tree", index=index)


def _git(root: Path, *arguments: str, feed: str = "", index: Path | None = None, remedy: str = "") -> str:
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, env=environment, input=feed.encode(), capture_output=True
        )
    except FileNotFoundError:
        raise error("Deploying needs git. Install it, and try again.") from None
    if done.returncode:
        raise error(
            f"git {arguments[0]} failed:\n{done.stderr.decode(errors='replace').strip()}\n{remedy}".strip()
        )
    return done.stdout.decode().strip()
