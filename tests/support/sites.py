"""Build sites with the real command."""

import subprocess
import sysconfig
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]


def build(project: Path, out: Path) -> Path:
    """Build a project into `out`, and give `out`."""
    command = [Path(sysconfig.get_path("scripts"), "stagewise"), "build", project, "--out", out]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"The build failed.\n{result.stdout}{result.stderr}")
    return out


def build_files(project: Path, files: dict[str, str]) -> Path:
    """Write a project from `{"content/index.md": text, ...}`, build it, and give its site's folder."""
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, encoding="utf-8")
    return build(project, project / "site")


def lesson_slugs(having: str = "figures.py") -> list[str]:
    """The address of each of the course's lessons. Its reference pages have only an index.md."""
    folders = (page.parent.name for page in REPOSITORY.glob(f"content/[!_]*/{having}"))
    return sorted(folder.replace("_", "-") for folder in folders)
