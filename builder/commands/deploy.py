"""Publishing the site as a commit on a remote's gh-pages branch. The work tree and index are left alone."""

import re
import tempfile
import time
from pathlib import Path

from builder.build import Options, Summary, build
from builder.cache.store import locked
from builder.commands.branch import MESSAGE, Branch
from builder.commands.git import git
from builder.commands.new import WORKFLOW
from builder.errors import Problem, error, listing, stop_on
from builder.site.output import manifest
from builder.sources.files import read_text
from builder.sources.project import MANIFEST, Project
from builder.sources.settings import parse_settings, settings_text

BRANCH = "refs/heads/gh-pages"
_STORE = ("hash-object", "-w", "--no-filters")
_GITHUB = re.compile(r"(?:\w+://)?(?:[^@/]+@)?github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?", re.IGNORECASE)


def deploy(project: Project, remote: str, url: str | None, *, cached: bool, untracked: bool) -> None:
    """Build, then push the files that the build wrote, beside whatever else the branch holds."""
    started = time.perf_counter()
    root = project.root
    git(root, "rev-parse", "--git-dir", remedy="Run `git init` in the project, and add a remote.")
    if git(root, "branch", "--show-current") == "gh-pages":
        raise error(
            "The sources are on gh-pages, which deploying would replace. Move them to another branch."
        )
    branch = Branch(root, _fetch(root, remote))
    domain = _own_domain(project)
    url = (
        url
        or parse_settings(settings_text(project), project.settings).url
        or pages_url(git(root, "ls-remote", "--get-url", "--", remote), domain or branch.read("CNAME"))
    )
    summary = build(project, Options(url, fresh=not cached))
    print(summary.describe(time.perf_counter() - started))
    if not untracked:
        _refuse_untracked(root, summary)

    with locked(project.cache):
        objects = _store(root, summary)
    entries = _beside(branch.others(), objects)
    for name, text in (MANIFEST, manifest(objects).decode()), ("CNAME", domain and f"{domain}\n"):
        if text:
            entries[name] = f"100644 {git(root, *_STORE, '--stdin', feed=text)}"
    if entries == branch.entries:
        print("The gh-pages branch is already up to date.")
        return
    commit = _commit(root, entries, branch.commit)
    git(root, "push", "--quiet", "--", remote, f"{commit}:{BRANCH}", remedy="Nothing was published.")
    print(f"Pushed to gh-pages. Once Pages serves that branch, the site is at {url or 'its Pages address'}")
    if git(root, "ls-files", "--", WORKFLOW):
        print(f"Delete {WORKFLOW}: while Pages serves a branch, that workflow fails on each push.")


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
    if not git(root, "ls-remote", "--", remote, BRANCH, remedy=remedy):
        return None
    git(root, "fetch", "--quiet", "--no-tags", "--", remote, BRANCH)
    return git(root, "rev-parse", "FETCH_HEAD")


def _own_domain(project: Project) -> str | None:
    file = project.out / "CNAME"
    return read_text(file).strip() if file.is_file() and not file.is_symlink() else None


def _refuse_untracked(root: Path, summary: Summary) -> None:
    untracked = {root / name for name in git(root, "ls-files", "-z", "--others", "--", "content").split("\0")}
    message = (
        "Git does not track this page, so nothing was published. "
        "Add it, mark it `draft: true`, or pass --untracked."
    )
    stop_on(Problem(message, file) for file in summary.sources if file in untracked)


def _store(root: Path, summary: Summary) -> dict[str, str]:
    """Put the site's files into the repository, and give each one's mode and object."""
    names = sorted(summary.files)
    paths = "".join(f"{summary.out / name}\n" for name in names)
    objects = git(root, *_STORE, "--stdin-paths", feed=paths).split()
    return {name: f"100644 {blob}" for name, blob in zip(names, objects, strict=True)}


def _beside(others: dict[str, str], site: dict[str, str]) -> dict[str, str]:
    """Both sets of files, unless one of the site's would replace another."""
    folders = {folder.as_posix() for name in site for folder in Path(name).parents}
    in_the_way = [
        name
        for name, entry in others.items()
        if (site.get(name, entry) != entry and name != ".nojekyll")
        or name in folders
        or any(folder.as_posix() in site for folder in Path(name).parents)
    ]
    if in_the_way:
        raise error(
            f"The gh-pages branch holds {listing(in_the_way)}, which no deploy wrote and this one would "
            "replace. Nothing was published. Move or remove them on that branch."
        )
    return others | site


def _commit(root: Path, entries: dict[str, str], parent: str | None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index")
        feed = "".join(f"{entry}\t{name}\0" for name, entry in entries.items())
        git(root, "update-index", "-z", "--add", "--index-info", feed=feed, index=index)
        tree = git(root, "write-tree", index=index)
    # Unlike `git commit`, the plumbing ignores this setting.
    signs = git(root, "config", "--type=bool", "--default=false", "commit.gpgSign") == "true"
    return git(root, "commit-tree", tree, *(["-p", parent] if parent else []), *["-S"] * signs, "-m", MESSAGE)
