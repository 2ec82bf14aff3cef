"""Which blocks a page places, the figures' numbers, and links to a figure's state."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, urlencode

from builder.errors import listing, suggest
from builder.figures.baked import Block
from builder.prose.ledger import Ledger, ProseError
from builder.prose.nodes import Caption, Node
from builder.prose.shared import Shared

ALONE = re.compile(r"\{\{\s*+(\w++)\s*+\}\} *")


class Placed:
    """A block as an expression sees it: `name.number`, `name.id` and `name.at(...)`."""

    def __init__(self, name: str, block: Block) -> None:
        self.name = name
        self.block = block
        self.id = block["id"]
        self.line: int | None = None
        self.position: int | None = None
        self.kind = "figure" if block["controls"] is not None else None
        """What it is numbered as, if at all."""
        self.words = ""

    def __str__(self) -> str:
        _ = self.number
        return self.words

    @property
    def number(self) -> int:
        """The figure's number on the page."""
        if self.kind is None:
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
        settings = [state_setting(self.id, self.block["controls"] or {}, *pair) for pair in state.items()]
        return f"?{urlencode(settings, quote_via=quote)}#{self.id}"


def state_setting(
    figure: str, controls: dict[str, list[str]], control: str, value: object
) -> tuple[str, str]:
    """A key and value for a link's query, spelled as the figure spells them. Numbers compare as numbers."""
    name = control if control in controls else control.replace("_", "-")
    if name not in controls:
        hint = suggest(control, controls, "controls")
        raise ProseError(f"sets `{control}`, which is not a control of `{figure}`. {hint}")
    wanted = str(value).lower() if isinstance(value, bool) else str(value)
    options = controls[name]
    if wanted not in options:
        number = _as_number(wanted)
        # 0.3 - 0.1 * 3 is meant as 0, but only beside values that dwarf it.
        noise = 1e-12 * min((size for o in options if (size := abs(_as_number(o))) > 0), default=0)
        equal = (o for o in options if math.isclose(_as_number(o), number, rel_tol=1e-11, abs_tol=noise))
        if (spelled := next(equal, None)) is None:
            raise ProseError(f"sets `{name}` to `{wanted}`. Choose one of {listing(options)}.")
        wanted = spelled
    return f"{figure}.{name}", wanted


def checked_query(query: str, figures: Mapping[str, dict[str, list[str]]]) -> str:
    """A link's query, with each `figure.control=value` checked against a page's figures."""
    pairs = []
    for key, value in parse_qsl(query, keep_blank_values=True):
        figure, dot, control = key.partition(".")
        if dot and figure not in figures:
            hint = suggest(figure, figures, "figures")
            raise ProseError(f"names `{figure}`, which is not a figure on that page. {hint}")
        pairs.append(state_setting(figure, figures[figure], control, value) if dot else (key, value))
    return urlencode(pairs, quote_via=quote)


class Placing:
    """Numbers what has a caption, and turns a paragraph of a block's name alone into a "placed" node."""

    def __init__(self, nodes: list[Node], blocks: dict[str, Block], ledger: Ledger, shared: Shared) -> None:
        self.blocks = {name: Placed(name, block) for name, block in blocks.items()}
        self.order: list[Placed] = []
        self.captioned: dict[Node, Placed] = {}
        for node in nodes:
            placed = None
            if node.kind == "paragraph" and (match := ALONE.fullmatch(node.text)) and match[1] in blocks:
                self._place(placed := self.blocks[match[1]], node, ledger)
            if node.caption and not (placed and placed.kind):
                self._number(node, node.caption, placed, ledger)
        counts: Counter[str] = Counter()
        for placed in self.order:
            if placed.kind:
                counts[placed.kind] += 1
                placed.position, placed.words = (
                    counts[placed.kind],
                    shared.say(f"{placed.kind}_number", counts[placed.kind]),
                )
                ledger.numbers[placed.id] = str(placed.position)
        self.by_id = {placed.id: placed for placed in self.order}
        for placed in self.order:
            if (needs := placed.block["needs"]) and self.blocks[needs].line is None:
                message = f"`{placed.name}` needs the figure `{needs}` on this page."
                ledger.report(f"{message} {self.blocks[needs].how_to_place}", placed.line or 1)

    def _number(self, node: Node, caption: Caption, placed: Placed | None, ledger: Ledger) -> None:
        is_table = node.kind == "table" or (placed and placed.block["context"].get("is_table"))
        kind = "table" if is_table else "figure"
        if placed is None:
            name = ledger.claim_id(caption.id, caption.line) if caption.id else ledger.free_id(kind)
            placed = Placed(
                name, Block(template="", id=name, context={}, markdown={}, controls=None, needs=None)
            )
            self.blocks.setdefault(name.replace("-", "_"), placed)
            self.order.append(placed)
        elif caption.id:
            placed.id = ledger.claim_id(caption.id, caption.line)
        placed.kind, self.captioned[node] = kind, placed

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
        named = [key.partition(".")[0] for key, _ in parse_qsl(query, keep_blank_values=True) if "." in key]
        figures = {
            placed.id: placed.block["controls"] or {}
            for placed in self.order
            if placed.block["controls"] is not None
        }
        if not named and (query or anchor not in figures):
            return None
        try:
            return f"?{checked_query(query, figures)}#{anchor or named[0]}"
        except ProseError as fault:
            raise ProseError(f"The link `{url}` {fault}") from None


def _as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
