"""Everything that `from builder import ...` offers to a page."""

from builder.figures.claims import claim
from builder.figures.controls import Choice, Control, Slider
from builder.figures.figure import Challenge, Figure
from builder.figures.grid import Grid, sweep
from builder.figures.inputs import Editor, Script, TextBox
from builder.figures.listings import Snippet, Source
from builder.figures.panels import Chart, Key, Panel, Sheet
from builder.figures.raster import Raster
from builder.figures.tables import Column, Table
from builder.figures.widgets import Button, Download, Readout

__all__ = [
    "Button",
    "Challenge",
    "Chart",
    "Choice",
    "Column",
    "Control",
    "Download",
    "Editor",
    "Figure",
    "Grid",
    "Key",
    "Panel",
    "Raster",
    "Readout",
    "Script",
    "Sheet",
    "Slider",
    "Snippet",
    "Source",
    "Table",
    "TextBox",
    "claim",
    "sweep",
]
