"""A figure, and the challenges that check its state."""

from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np

from builder.figures import limits
from builder.figures.api.claims import claim
from builder.figures.api.inputs import TextBox
from builder.figures.api.listings import Snippet, Source
from builder.figures.api.panels import Chart, Panel, Sheet
from builder.figures.api.questions import Question
from builder.figures.api.scripts import Script
from builder.figures.api.widgets import Button, Download, Readout
from builder.figures.arguments import checked
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control, Value
from builder.figures.origin import caller


class Figure:
    """Panels and sheets, with the controls that change them. Its variable's name is its id."""

    @checked
    def __init__(
        self,
        *panels: Panel | Sheet,
        controls: Sequence[Control] = (),
        readouts: Sequence[Readout] = (),
        buttons: Sequence[Button | Download] = (),
        caption: str = "",
        columns: Sequence[float] | None = None,
        wide: bool | None = None,
        thumbnails: Mapping[Control, Chart] | None = None,
        snippet: Snippet | None = None,
        text_box: TextBox | None = None,
        script: Script | None = None,
    ) -> None:
        self.origin = caller()
        if not panels:
            raise self.origin.error('A figure needs a Panel: `Figure(Panel(chart, "What it shows"))`.')
        self.opening = {control.name: control.opening for control in controls}
        for kind, items in (("controls", controls), ("readouts", readouts)):
            if len({item.name for item in items}) < len(items):
                raise self.origin.error(f"Two of this figure's {kind} share a name. Rename one.")
        limits.check_product(controls, limits.FIGURE_STATES, "states")
        self.panels = panels
        self.controls = controls
        self.readouts = readouts
        self.buttons = buttons
        self.caption = caption
        self.columns = columns or [1] * (len(panels) if len(panels) <= 3 else 2)
        if min(self.columns) <= 0 or not all(1 <= panel.span <= len(self.columns) for panel in panels):
            raise self.origin.error(
                "Give `columns` a positive width for each column, and no panel a `span` of more than those."
            )
        self.wide = len(self.columns) > 1 if wide is None else wide
        self.thumbnails = dict(thumbnails or {})
        self.snippet = snippet
        self.text_box = text_box
        self.script = script

    def require(self, control: Control) -> None:
        """Refuse a control that this figure does not show."""
        if not any(c.name == control.name and c.values == control.values for c in self.controls):
            raise self.origin.error(f"This figure uses the control {control.name!r}. Add it to `controls=`.")


class Challenge:
    """A task that is solved once the figure is in a state where `solved` is true.

    For a figure with a script, `solved` may instead name one of the flags that the script returns.
    """

    @checked
    def __init__(
        self,
        figure: Figure,
        task: str,
        solved: Column | str,
        *,
        answer: str,
        start: Mapping[Control, Value] | None = None,
    ) -> None:
        self.figure = figure
        self.task = task
        self.solved = solved
        self.answer = answer
        start = start or {}
        self.start = {control.name: control.index(value) for control, value in start.items()}
        for control in [*start, *([] if isinstance(solved, str) else solved.controls)]:
            figure.require(control)
        if isinstance(solved, str):
            if figure.script is None:
                raise caller().error("Only a figure with a script has flags. Give `solved` a Column.")
        elif solved.labels != [False, True] or not solved.axes or set(solved.axes) - figure.opening.keys():
            raise caller().error("Give `solved` a column of booleans over the figure's controls alone.")
        else:
            at_first = [solved.cells(state, {})[0] for state in (figure.opening, figure.opening | self.start)]
            claim(f"some state solves the challenge {task!r}", np.any(solved.codes))
            claim(f"the reader must move to solve the challenge {task!r}", not any(at_first))


PLACEABLE = (Figure, Challenge, Question, Sheet, Source, *get_args(Chart))
"""What has a block of its own kind."""
