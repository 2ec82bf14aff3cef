"""Which blocks a page places, the figures' numbers, and links to a figure's state."""

import math
import re
from urllib.parse import parse_qsl, quote, urlencode

from builder.baked import Block
from builder.prose.hints import listing, suggest
from builder.prose.ledger import Ledger, ProseError
from builder.prose.nodes import Node

_ALONE = re.compile(r"\{\{\s*+(\w++)\s*+\}\} *")


class Placed:
    """A block as an expression sees it: `name.number`, `name.id` and `name.at(...)`."""

    def __init__(self, name: str, block: Block) -> None:
        self.name = name
        self.block = block
        self.id = block["id"]
        self.line: int | None = None
        self.position: int | None = None

    @property
    def number(self) -> int:
        """The figure's number on the page."""
        if self.block["controls"] is None:
            raise ProseError(f"uses `{self.name}`, which is not a figure. {self.how_to_place}")
        if self.position is None:
            raise ProseError(f"refers to `{self.name}`, which is not on this page. {self.how_to_place}")
        return self.position

    @property
    def how_to_place(self) -> str:
        """The remedy for a block that is used but not placed."""
        return f"Put `{{{{ {self.name} }}}}` alone in a paragraph, with blank lines around it."

    def at(self, /, **state: object) -> str:
        """The address of the figure with these controls set."""
        _ = self.number
        return _address([self.setting(control, value) for control, value in state.items()], self.id)

    def setting(self, control: str, value: object) -> tuple[str, str]:
        """A key and value for the query, spelled as the figure spells them."""
        controls = self.block["controls"] or {}
        name = control if control in controls else control.replace("_", "-")
        if name not in controls:
            hint = suggest(control, controls, "controls")
            raise ProseError(f"sets `{control}`, which is not a control of `{self.name}`. {hint}")
        wanted = str(value).lower() if isinstance(value, bool) else str(value)
        options = controls[name]
        if wanted not in options:
            number = _as_number(wanted)
            equal = (
                option
                for option in options
                if math.isclose(_as_number(option), number, rel_tol=1e-11, abs_tol=1e-14)
            )
            if (spelled := next(equal, None)) is None:
                raise ProseError(f"sets `{name}` to `{wanted}`. Choose one of {listing(options)}.")
            wanted = spelled
        return f"{self.id}.{name}", wanted


class Placing:
    """Turns each paragraph that holds only a block's name into a node of kind "placed"."""

    def __init__(self, nodes: list[Node], blocks: dict[str, Block], ledger: Ledger) -> None:
        self.blocks = {name: Placed(name, block) for name, block in blocks.items()}
        self.order: list[Placed] = []
        for node in nodes if blocks else ():
            if node.kind == "paragraph" and (match := _ALONE.fullmatch(node.text)) and match[1] in blocks:
                self._place(self.blocks[match[1]], node, ledger)
        figures = (placed for placed in self.order if placed.block["controls"] is not None)
        for position, placed in enumerate(figures, 1):
            placed.position = position
        for placed in self.order:
            if (needs := placed.block["needs"]) and self.blocks[needs].line is None:
                message = f"`{placed.name}` needs the figure `{needs}` on this page."
                ledger.report(f"{message} {self.blocks[needs].how_to_place}", placed.line or 1)

    def _place(self, placed: Placed, node: Node, ledger: Ledger) -> None:
        if placed.line is None:
            node.kind, node.info, placed.line = "placed", placed.name, node.line
            self.order.append(placed)
            ledger.ids.add(placed.id)
        else:
            node.lines = []
            remedy = "Remove one, or mention it within a sentence to link to it."
            ledger.report(f"`{placed.name}` is already placed on line {placed.line}. {remedy}", node.line)

    def state_address(self, url: str) -> str | None:
        """If a link sets controls on this page, its checked and normalised address."""
        if not url.startswith("?"):
            return None
        query, _, anchor = url[1:].partition("#")
        pairs = parse_qsl(query, keep_blank_values=True)
        figures = {placed.id: placed for placed in self.order if placed.position}
        to_opening_state = not pairs and anchor in figures
        if not to_opening_state and not any("." in key for key, _ in pairs):
            return None
        settings = []
        for key, value in pairs:
            figure, _, control = key.partition(".")
            try:
                if figure not in figures:
                    hint = suggest(figure, figures, "figures")
                    raise ProseError(f"names `{figure}`, which is not a figure on this page. {hint}")
                settings.append(figures[figure].setting(control, value))
            except ProseError as fault:
                raise ProseError(f"The link `{url}` {fault}") from None
            anchor = anchor or figure
        return _address(settings, anchor)


def _address(settings: list[tuple[str, str]], anchor: str) -> str:
    return f"?{urlencode(settings, quote_via=quote)}#{anchor}"


def _as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
