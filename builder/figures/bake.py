"""Turns the public names of a page's `figures.py` into plain data."""

import linecache
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from builder.cache.digests import key
from builder.errors import BuildError, Problem, error, suggest
from builder.figures.api.figure import Challenge, Figure
from builder.figures.api.listings import Source
from builder.figures.api.panels import Chart, Panel, Sheet
from builder.figures.api.questions import Question
from builder.figures.api.widgets import Button
from builder.figures.baked import Baked, Block
from builder.figures.blocks import parts
from builder.figures.blocks.figure import BakedFigure, html_id
from builder.figures.data.tables import Table
from builder.figures.data.values import NotPlainError, plain, to_json
from builder.figures.display import bundle, is_displayable
from builder.sources.outputs import shown

_LARGEST_PROSE_ARRAY = 1000


def displayable(module: ModuleType) -> set[str]:
    """The names that are baked only if the page places them: plain charts, data frames, plots and so on."""
    return {
        name for name, value in _public(module).items() if isinstance(value, Chart) or is_displayable(value)
    }


def _public(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


def bake(module: ModuleType, placed: Collection[str] = ()) -> Baked:
    """Bake every figure and what else is `placed`, and keep the values that prose can use."""
    problems: list[Problem] = []
    names, optional = _public(module), displayable(module)
    names |= {
        name: _as_figure(names[name])
        for name in optional
        if name in placed and isinstance(names[name], Chart)
    }
    figures = {name: value for name, value in names.items() if isinstance(value, Figure)}
    tables = {value: name for name, value in names.items() if isinstance(value, Table)}
    baked, runs = Baked({}, {}, {}, {}, {}, {}, 0, []), 0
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
            elif isinstance(value, Panel):
                baked.unavailable[name] = 'Only a Figure is placed: `Figure(Panel(chart, "What it shows"))`.'
            elif isinstance(value, Challenge | Question | Sheet | Source) or (
                name in optional and name in placed
            ):
                baked.blocks[name] = _bake_block(html_id(name), value, figures)
            elif name in optional:
                baked.unavailable[name] = (
                    "Put it alone in a paragraph, or name one of its numbers in figures.py."
                )
            else:
                baked.values[name] = plain(value, _LARGEST_PROSE_ARRAY)
        except NotPlainError as what:
            baked.unavailable[name] = (
                f"It is or holds {what}. Work out the number or text in figures.py and give that a name."
            )
        except BuildError as failure:
            problems += [
                _at_definition(name, module, problem) if name in optional else problem
                for problem in failure.problems
            ]
    if problems:
        raise BuildError(dict.fromkeys(problems))
    return baked._replace(runs=runs)


def _at_definition(name: str, module: ModuleType, problem: Problem) -> Problem:
    """Nothing records where a plain chart was made, so its name is looked up in the code."""
    file = module.__file__ or ""
    lines = (
        number for number, line in enumerate(linecache.getlines(file), 1) if re.match(rf"\s*{name} *=", line)
    )
    return Problem(problem.message, Path(file), next(lines, None))


def _as_figure(chart: Chart) -> Figure:
    title = chart.title if isinstance(chart.title, str) else ""
    description = chart.description if isinstance(chart.description, str) else title or "A chart."
    height = getattr(chart, "height", None)
    return Figure(
        Panel(chart, description, height=height + 54 if isinstance(height, int) and height > 60 else 300)
    )


def _check_buttons(figure: Figure, figures: Mapping[str, Figure]) -> None:
    for button in figure.buttons:
        if isinstance(button, Button):
            if button.opens and button.opens not in figures:
                remedy = suggest(button.opens, figures, "figures")
                raise button.origin.error(f"There is no figure {button.opens!r} on this page. {remedy}")
            for control in button.sets:
                (figures[button.opens] if button.opens else figure).require(control)


def _bake_block(identifier: str, value: object, figures: Mapping[str, Figure]) -> Block:
    markdown: dict[str, str] = {}
    needs = None
    context: dict[str, Any]
    if isinstance(value, Source):
        template, context = "source", {"html": value.html}
    elif isinstance(value, Sheet):
        template, context = (
            "sheet",
            {"id": identifier, "is_table": True, **parts.bake_sheet(value, {}, identifier, markdown)[0]},
        )
    elif isinstance(value, Question):
        template, context = "question", _question(identifier, value, markdown)
    elif isinstance(value, Challenge):
        needs = next((name for name, figure in figures.items() if figure is value.figure), None)
        if needs is None:
            raise value.figure.origin.error("A challenge uses this figure. Give the figure a public name.")
        template, context = "challenge", {"id": identifier, "figure": html_id(needs), "solvable": True}
        markdown = {"task": value.task, "answer": value.answer}
    else:
        try:
            html, markdown["formula"] = shown(bundle(value).forms)
        except ValueError as fault:
            raise error(f"`{identifier.replace('-', '_')}` cannot be shown: {fault}") from None
        template, context = "output", {"html": html, "is_table": "<table" in html}
    return Block(
        template=f"blocks/{template}.html",
        id=identifier,
        context=context,
        markdown=markdown,
        controls=None,
        needs=needs,
    )


def _question(identifier: str, question: Question, markdown: dict[str, str]) -> dict[str, Any]:
    answer = question.answer
    markdown |= {"task": question.task, "why": question.why}
    markdown |= {f"reason {n}": reason for n, reason in enumerate(question.wrong.values())}
    context = {
        "id": identifier,
        "solvable": True,
        "reasons": len(question.wrong),
        "choices": [],
        "numbers": "",
    }
    if not isinstance(answer, str):
        numbers = to_json({"answer": answer, "tolerance": question.tolerance, "slips": [*question.wrong]})
        return context | {"numbers": numbers, "solution": f"{answer:.6g}".replace("-", "−")}
    choices = {"right": answer} | {str(n): choice for n, choice in enumerate(question.wrong)}
    markdown |= {f"choice {name}": choice for name, choice in choices.items()}
    # Shuffled, the same way in every build.
    return context | {"choices": sorted(choices, key=lambda name: key(identifier, choices[name]))}
