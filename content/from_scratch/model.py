"""The page's own code, run for its figures, so that the booster is written only once."""

import ast
import linecache
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# In a build, linecache holds only the cells, so editing the prose recomputes nothing.
_page = "".join(linecache.getlines(str(Path(__file__).with_name("index.md"))))
CELLS: list[str] = re.findall(r"^#?```\{python\}\n(.*?)^#?```", _page, re.MULTILINE | re.DOTALL)

BOOSTER = "import numpy as np\n\n" + "\n\n".join(
    str(ast.get_source_segment(cell, statement))
    for cell in CELLS
    for statement in ast.parse(cell).body
    if isinstance(statement, ast.FunctionDef)
)
"""The five functions, without the lines that try them out."""
[HARDER_TABLE] = (cell for cell in CELLS if "default_rng" in cell)


def run(code: str) -> SimpleNamespace:
    """The names that this code defines. What it prints is dropped."""
    names: dict[str, Any] = {"print": lambda *_: None}
    exec(code, names)
    return SimpleNamespace(**names)


booster = run(BOOSTER)
small = run(CELLS[0])
large = run(f"import numpy as np\n{HARDER_TABLE}")
