"""`{python}` fences: the code that a page runs, and how it is shown with its output."""

import re
from pathlib import Path

from builder.figures.baked import Cell, Wanted
from builder.prose import blocks
from builder.prose.ledger import Ledger
from builder.prose.nodes import Caption, Node
from builder.prose.placing import ALONE
from builder.prose.shared import Shared

_OPTION = re.compile(r"# ?\| *([\w-]+): *(.*?) *")
_SHOWN = {"true": "", "false": "hidden", "fold": "???", "show": "???+"}


def wanted_of_code(markdown: str, file: Path) -> Wanted:
    """What a page asks of Python: its cells, and the names that it places."""
    nodes = blocks.parse(markdown, Ledger(file))[1] if "{python" in markdown else []
    cells = [
        Cell(node.line + 1, node.text, _options(node).get("output", _options(node).get("include")) != "false")
        for node in nodes
        if _is_cell(node) and _options(node).get("eval") != "false"
    ]
    return Wanted(tuple(cells), frozenset(ALONE.findall(markdown)))


def unfold_cells(nodes: list[Node], outputs: list[list[str]], ledger: Ledger, shared: Shared) -> list[Node]:
    """Turn each cell into its code and the paragraphs that place its output. Gives all the nodes."""
    unfolded, remaining = [], iter(outputs)
    for node in nodes:
        unfolded.append(node)
        if not _is_cell(node):
            continue
        options = _options(node)
        if options.get("include") == "false":
            options |= {"echo": "false", "output": "false"}
        if options.get("code-fold", "false") != "false" and options.get("echo") != "false":
            options["echo"] = "show" if options["code-fold"] == "show" else "fold"
        names = next(remaining, []) if options.get("eval") != "false" else []
        code = Node(
            "fence", node.line, [line for line in node.lines if not _OPTION.fullmatch(line)], info="python"
        )
        results = [Node("paragraph", node.line, [f"{{{{ {name} }}}}"]) for name in names]
        words, description = options.get("fig-cap", options.get("tbl-cap", "")), options.get("fig-alt", "")
        if results and (words or description):
            results[-1].caption = Caption(words, node.line, options.get("label", ""), description)
        node.kind = "cell"
        for key, title, parts in (("echo", "code", [code]), ("output", "output", results)):
            marker = _SHOWN.get(options.get(key, "true"))
            if marker is None:
                ledger.report(f"`{key}` must be true, false or fold, not `{options[key]}`.", node.line)
            elif marker.startswith("?") and parts:
                summary = options.get(f"{title}-summary", shared.say(title))
                node.children.append(fold := Node("admonition", node.line, [summary], marker, info="folded"))
                fold.children = parts
            elif not marker:
                node.children += parts
        unfolded += results
    return unfolded


def _is_cell(node: Node) -> bool:
    return node.kind == "fence" and node.info.replace(" ", "") == "{python}"


def _options(node: Node) -> dict[str, str]:
    """Quarto's `#| key: value` lines."""
    found = (match for line in node.lines if (match := _OPTION.fullmatch(line)))
    return {match[1]: re.sub(r"^([\"'])(.*)\1$", r"\2", match[2]) for match in found}
