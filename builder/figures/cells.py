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
    names = vars(module)
    outputs = [[*_outputs(cell, names, str(file))] for cell in cells]
    # Only now, as a later cell may give a name to something else.
    public = {id(value): name for name, value in reversed(names.items()) if name[0] != "_"}
    shown: list[list[str]] = [[] for _ in cells]
    for number, (cell, own) in enumerate(zip(cells, shown, strict=True), 1):
        for output in outputs[number - 1] if cell.is_shown else ():
            own.append(public.get(id(output), f"cell_{number}" + f"_{len(own) + 1}" * bool(own)))
            names[own[-1]] = output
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
