"""Starting a project. It carries its own copy of Stagewise, which is on no package index."""

import io
import re
import zipfile
from pathlib import Path

from builder.commands import pins
from builder.errors import BuildError, Problem
from builder.sources.files import write_bytes
from builder.sources.project import KIT, PACKAGE, files_in

WORKFLOW = ".github/workflows/pages.yml"
_IGNORED = "/site/\n.stagewise/\n.venv/\n__pycache__/\n"


def new(folder: Path, *, blank: bool) -> None:
    """Write the course, or one small page, into `folder`. Nothing is written if anything is in the way."""
    content = PACKAGE / "commands/starter" if blank else KIT / "content"
    files = {f"content/{name}": file.read_bytes() for name, file in files_in(content)}
    # The new project is published somewhere else than the course.
    files["content/site.yml"] = re.sub(rb"(?m)^(?:url|repository):.*\n?", b"", files["content/site.yml"])
    workflow = (KIT / WORKFLOW).read_bytes()
    workflow = re.sub(rb"python-version: [^\r\n]*", f"python-version-file: {pins.PYTHON}".encode(), workflow)
    files[WORKFLOW] = re.sub(rb"pip install [^\r\n]*", b"pip install -r requirements.txt", workflow)
    files[pins.REQUIREMENTS] = pins.requirements().encode()
    files[pins.ARCHIVE] = _source_archive()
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


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _source_archive() -> bytes:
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
