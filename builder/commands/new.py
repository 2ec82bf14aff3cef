"""Starting a project. It carries its own copy of Stagewise, which is on no package index."""

import io
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from builder.commands import pins
from builder.errors import BuildError, Problem, error
from builder.sources.files import write_bytes
from builder.sources.project import KIT, PACKAGE, files_in

WORKFLOW = ".github/workflows/pages.yml"
_REPORT = "content/_shared/report"
_IGNORED = "/site/\n.stagewise/\n.venv/\n__pycache__/\n"


def new(folder: Path, *, blank: bool = False, table: tuple[Path, str] | None = None) -> None:
    """Write the course, one small page, or a report on a table's target column into `folder`.

    Nothing is written if anything is in the way.
    """
    content = PACKAGE / "commands/starter" if blank else KIT / "content"
    files = (
        _report(*table)
        if table
        else {f"content/{name}": file.read_bytes() for name, file in files_in(content)}
    )
    files = for_a_project(files | {WORKFLOW: (KIT / WORKFLOW).read_bytes()})
    if table:
        del files[WORKFLOW]  # GitHub never gets the table.
    files[pins.REQUIREMENTS] = pins.requirements().encode()
    files[pins.ARCHIVE] = source_archive()
    for name, text in (".gitignore", _IGNORED), (pins.PYTHON, pins.python_version()):
        if not _is_taken(folder / name):
            files[name] = text.encode()

    paths = [folder / name for name in files]
    # Pages that are already there would be mixed up with the new ones.
    taken = [folder / "content"] if any(files_in(folder / "content")) else []
    taken += [path for path in paths if _is_taken(path) and not (taken and path.is_relative_to(taken[0]))]
    taken += {above for path in paths for above in path.parents if _is_taken(above) and not above.is_dir()}
    if taken:
        message = "This already exists, so nothing was written. Choose another folder."
        raise BuildError(Problem(message, path) for path in taken)
    for path, data in zip(paths, files.values(), strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, data)


def for_a_project(files: dict[str, bytes]) -> dict[str, bytes]:
    """A project is published somewhere else than the course, and installs what it has pinned."""
    workflow = re.sub(
        rb"python-version: [^\r\n]*", f"python-version-file: {pins.PYTHON}".encode(), files[WORKFLOW]
    )
    files = files | {WORKFLOW: re.sub(rb"pip install [^\r\n]*", b"pip install -r requirements.txt", workflow)}
    if settings := files.get("content/site.yml"):
        files["content/site.yml"] = re.sub(rb"(?m)^(?:url|repository):.*\n?", b"", settings)
    return files


def table_copy(table: Path) -> str:
    """Where a project keeps its table: outside content/, so that no link can publish it."""
    return f"data/{table.name}"


def _report(table: Path, target: str) -> dict[str, bytes]:
    """The report is page code, which also says whether it can read the table."""
    check = [sys.executable, "-BP", "-m", f"{_REPORT.replace('/', '.')}.check", str(table), target]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(KIT), *sys.path]), "PYTHONUTF8": "1"}
    checked = subprocess.run(check, env=environment, capture_output=True, encoding="utf-8")
    if checked.returncode:
        raise error(f"{checked.stderr.strip()}\nNothing was written.")
    files = {
        name: (KIT / name).read_bytes() for name in ("content/_shared/charts.py", "content/_shared/style.py")
    }
    for name, file in files_in(KIT / _REPORT):
        files[name.replace("page", "content", 1) if name.startswith("page/") else f"{_REPORT}/{name}"] = (
            file.read_bytes()
        )
    given = {'"data/table.csv"': table_copy(table), '"TARGET"': target}
    code = re.sub(
        "|".join(given), lambda literal: repr(given[literal[0]]), files["content/figures.py"].decode()
    )
    return files | {
        "content/figures.py": code.encode(),
        "data/.gitignore": b"*\n",
        table_copy(table): table.read_bytes(),
    }


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def source_archive() -> bytes:
    """This very version of Stagewise, laid out as in its repository, for pip to install."""
    files = {name: KIT / name for name in ("pyproject.toml", "README.md", "LICENSE", WORKFLOW)}
    for folder in (PACKAGE, PACKAGE.with_name("boosting"), KIT / "templates", KIT / "content"):
        files |= {f"{folder.name}/{name}": file for name, file in files_in(folder)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, file in files.items():
            if not name.startswith("builder/kit/"):
                archive.writestr(
                    zipfile.ZipInfo(f"stagewise/{name}"), file.read_bytes(), zipfile.ZIP_DEFLATED
                )
    return buffer.getvalue()
