"""What a page's code leaves behind: plain data, so that using it needs neither NumPy nor Altair."""

from typing import Any, NamedTuple, TypedDict


class Cell(NamedTuple):
    line: int
    code: str
    is_shown: bool


class Wanted(NamedTuple):
    """What a page's Markdown asks of its code."""

    cells: tuple[Cell, ...]
    placed: frozenset[str]


class Block(TypedDict):
    """Something that `{{ name }}` places when it stands alone in a paragraph."""

    template: str
    """Rendered with `block` (the context), `text` (the Markdown, as inline HTML) and `number`."""
    id: str
    context: dict[str, Any]
    markdown: dict[str, str]
    controls: dict[str, list[str]] | None
    """For a figure, each control's values as a URL spells them; None for any other block."""
    needs: str | None
    """The public name of a figure that must be placed on the same page."""


class Baked(NamedTuple):
    """The results of one `figures.py`."""

    values: dict[str, Any]
    """Public names that prose can use: numbers, text, lists and dicts of them."""
    unavailable: dict[str, str]
    """Public names that prose cannot use, each with the reason and the remedy."""
    blocks: dict[str, Block]
    files: dict[str, bytes]
    """Data to publish, by path from the page's output folder."""
    pictures: dict[str, str]
    """For each figure's public name, a small SVG in the theme's colours, without axes or text."""
    cards: dict[str, str]
    """For each figure's public name, a 1200 × 630 SVG in plain colours, for social cards."""
    runs: int
    cells: list[list[str]]
    """For each cell, the names of the blocks that it shows."""
