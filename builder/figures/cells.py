"""Running a page's `{python}` cells, after its figures.py and among the same names."""

import ast
import io
import linecache
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from builder.cache.tracking import watched
from builder.figures.api.figure import PLACEABLE
from builder.figures.baked import Cell
from builder.figures.display import Bundle, bundle, plot_of


def hide_the_prose(cells: Sequence[Cell], file: Path) -> None:
    """What reads the page through `linecache`, as tracebacks do, gets only its cells, so no prose matters."""
    lines: list[str] = []
    for cell in cells:
        lines += ["\n"] * (cell.line - 2 - len(lines))
        lines += f"#```{{python}}\n{cell.code}\n#```\n".splitlines(keepends=True)
    linecache.cache[str(file)] = (0, None, lines, str(file))


def run_cells(cells: Sequence[Cell], module: ModuleType, file: Path) -> list[list[str]]:
    """Give what each cell shows a public name, and return those names."""
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    names, shown = vars(module), []
    for number, cell in enumerate(cells, 1):
        own: list[str] = []
        for output in _outputs(cell, names, str(file)):
            if cell.is_shown:
                unnamed = f"cell_{number}" + f"_{len(own) + 1}" * bool(own)
                own.append(
                    next((n for n, value in names.items() if value is output and n[0] != "_"), unnamed)
                )
                names[own[-1]] = output
        shown.append(own)
    return shown


def _outputs(cell: Cell, names: dict[str, object], file: str) -> Iterator[object]:
    """As in Jupyter: what it prints, the value of its last line, and the plots that it opened."""
    tree = ast.parse("\n" * (cell.line - 1) + cell.code, file)
    last = tree.body[-1] if tree.body else None
    value = None
    with redirect_stdout(io.StringIO()) as printed:
        if isinstance(last, ast.Expr) and not cell.code.rstrip().endswith(";"):
            exec(watched(compile(ast.Module(tree.body[:-1], []), file, "exec")), names)
            value = eval(watched(compile(ast.Expression(last.value), file, "eval")), names)
        else:
            exec(watched(compile(tree, file, "exec")), names)
    if printed.getvalue().strip():
        yield Bundle({"text/plain": printed.getvalue()})
    pyplot = sys.modules.get("matplotlib.pyplot")
    plots = [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []
    is_artist = plots and ("matplotlib" in f"{type(value)}{value!r}" or plot_of(value) in plots)
    if value is not None and not is_artist:
        yield value if isinstance(value, PLACEABLE) else bundle(value)
    yield from map(bundle, plots)
    if pyplot:
        pyplot.close("all")
