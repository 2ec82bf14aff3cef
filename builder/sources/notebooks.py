"""A notebook as Markdown, from its saved outputs."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from builder.errors import Problem, error
from builder.sources import limits
from builder.sources.files import read_text

OUTPUT_FENCE = "{saved output}"
_PASTED = r"!\[([^\[\]]*)\]\(data:(image/(?:png|jpeg|gif));base64,([^()]+)\)"
_ATTACHMENT = r"!\[([^\[\]]*)\]\(attachment:([^()]+)\)"


def notebook_text(file: Path) -> str:
    return "\n\n".join(_cells(file))


def in_its_cell(problem: Problem) -> Problem:
    """A problem with a line of a notebook's Markdown, put as Jupyter's user can find it."""
    file, line = problem.file, problem.line
    if not file or not line or file.suffix.lower() != ".ipynb":
        return problem
    for number, text in enumerate(_cells(file), 1):
        if line <= text.count("\n") + 2:
            return Problem(f"Cell {number}, line {line}: {problem.message}", file)
        line -= text.count("\n") + 2
    return problem


def _cells(file: Path) -> list[str]:
    try:
        notebook = json.loads(read_text(file, limits.NOTEBOOK_BYTES))
        language = notebook["metadata"].get("language_info", {}).get("name", "python")
        return ["\n\n".join(_parts(cell, language)) for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        message = f"This is not a notebook of format 4 ({fault}). Open it in Jupyter, and save it again."
        raise error(message, file) from None


def _parts(cell: Mapping[str, Any], language: str) -> Iterator[str]:
    source = "".join(cell["source"])
    tags = {tag.replace("_", "-") for tag in cell.get("metadata", {}).get("tags", [])}
    if "remove-cell" in tags or (cell["cell_type"] == "raw" and not source.startswith("---")):
        return
    if cell["cell_type"] != "code":
        files = cell.get("attachments", {})
        source = re.sub(_PASTED, lambda m: _output({m[2]: m[3], "text/plain": m[1]}), source)
        yield re.sub(
            _ATTACHMENT, lambda m: _output(files[m[2].replace("%20", " ")] | {"text/plain": m[1]}), source
        )
        return
    if source.strip() and "remove-input" not in tags:
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", source))])
        code = f"{fence}{language}\n{source}\n{fence}"
        yield '??? folded "Code"\n' + re.sub("(?m)^", "    ", code) if "hide-input" in tags else code
    for output in cell["outputs"] if "remove-output" not in tags else ():
        if output.get("name") != "stderr":
            failure = f"{output.get('ename')}: {output.get('evalue')}"
            yield _output(output["data"] if "data" in output else {"text/plain": output.get("text", failure)})


def _output(bundle: Mapping[str, Any]) -> str:
    texts = {kind: "".join(data) for kind, data in bundle.items() if not kind.startswith("application/")}
    return texts.get("text/markdown") or f"\n```{OUTPUT_FENCE}\n{json.dumps(texts)}\n```\n"
