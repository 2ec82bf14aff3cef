"""Turns the public names of a page's `figures.py` into plain data."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

from builder.errors import BuildError, suggest
from builder.figures.api import claims
from builder.figures.api.figure import Challenge, Figure
from builder.figures.api.listings import Source
from builder.figures.api.panels import Chart, Panel, Sheet
from builder.figures.api.widgets import Button
from builder.figures.baked import Baked, Block
from builder.figures.blocks import parts
from builder.figures.blocks.figure import BakedFigure, html_id
from builder.figures.data.tables import Table
from builder.figures.data.values import NotPlainError, plain

_LARGEST_PROSE_ARRAY = 1000


def bake(module: ModuleType) -> Baked:
    """Bake every figure, and keep the values that prose can use."""
    problems, claims.failed[:] = [*claims.failed], []
    names = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    figures = {name: value for name, value in names.items() if isinstance(value, Figure)}
    tables = {value: name for name, value in names.items() if isinstance(value, Table)}
    baked, runs = Baked({}, {}, {}, {}, {}, {}, 0), 0
    for name, value in names.items():
        try:
            if isinstance(value, Figure):
                _check_buttons(value, figures)
                challenges = {
                    k: c for k, c in names.items() if isinstance(c, Challenge) and c.figure is value
                }
                figure = BakedFigure(name, value, challenges, tables)
                baked.blocks[name] = figure.block
                baked.files.update(figure.files)
                if figure.picture and figure.card:
                    baked.pictures[name], baked.cards[name] = figure.picture, figure.card
                runs += figure.runs
            elif isinstance(value, Sheet) and any(c.controls for c in value.table.columns.values()):
                baked.unavailable[name] = "It depends on a control. Place the Figure that holds it."
            elif isinstance(value, Panel | Chart):
                baked.unavailable[name] = 'Only a Figure is placed: `Figure(Panel(chart, "What it shows"))`.'
            elif isinstance(value, Challenge | Sheet | Source):
                baked.blocks[name] = _bake_block(html_id(name), value, figures)
            else:
                baked.values[name] = plain(value, _LARGEST_PROSE_ARRAY)
        except NotPlainError as what:
            baked.unavailable[name] = (
                f"It is or holds {what}. Work out the number or text in figures.py and give that a name."
            )
        except BuildError as failure:
            problems += failure.problems
    if problems:
        raise BuildError(dict.fromkeys(problems))
    return baked._replace(runs=runs)


def _check_buttons(figure: Figure, figures: Mapping[str, Figure]) -> None:
    for button in figure.buttons:
        if isinstance(button, Button):
            if button.opens and button.opens not in figures:
                remedy = suggest(button.opens, figures, "figures")
                raise button.origin.error(f"There is no figure {button.opens!r} on this page. {remedy}")
            for control in button.sets:
                (figures[button.opens] if button.opens else figure).require(control)


def _bake_block(identifier: str, value: Challenge | Sheet | Source, figures: Mapping[str, Figure]) -> Block:
    markdown: dict[str, str] = {}
    needs = None
    context: dict[str, Any]
    if isinstance(value, Source):
        template, context = "source", {"html": value.html}
    elif isinstance(value, Sheet):
        template, context = (
            "sheet",
            {"id": identifier, **parts.bake_sheet(value, {}, identifier, markdown)[0]},
        )
    else:
        needs = next((name for name, figure in figures.items() if figure is value.figure), None)
        if needs is None:
            raise value.figure.origin.error("A challenge uses this figure. Give the figure a public name.")
        template, context = "challenge", {"id": identifier, "figure": html_id(needs), "solvable": True}
        markdown = {"task": value.task, "answer": value.answer}
    return Block(
        template=f"blocks/{template}.html",
        id=identifier,
        context=context,
        markdown=markdown,
        controls=None,
        needs=needs,
    )
