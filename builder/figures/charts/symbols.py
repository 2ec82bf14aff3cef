"""Join a picture's like points into one path.

A browser pays for every translated element of a page each time that anything on the page is drawn.
"""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

_TRANSLATION = re.compile(r"translate\(([^,]+),([^)]+)\)")
_COMMAND = re.compile(r"([MLCA])([^A-Za-z]+)")
_ONE_OUTLINE = re.compile(r"M([LCA\d.,-]+|[hv\d.,-]+)Z?")


def join_symbols(root: Element) -> None:
    """Points that differ only in position become one path, unless that would hide their overlaps."""
    for group in root.iter("g"):
        alike = defaultdict(list)
        for point in filter(_is_flat_symbol, group):
            alike[frozenset((key, value) for key, value in point.items() if key != "transform")].append(point)
        for first, *others in alike.values():
            outline = _relative(first.attrib["d"])
            spots = (_TRANSLATION.sub(r"M\1,\2", point.attrib["transform"]) for point in [first, *others])
            first.set("d", "".join(spot + outline for spot in spots))
            del first.attrib["transform"]
            for other in others:
                group.remove(other)


def _is_flat_symbol(node: Element) -> bool:
    paints = [node.get("fill"), node.get("stroke") if node.get("stroke-width") != "0" else None]
    return bool(
        _TRANSLATION.fullmatch(node.get("transform", ""))
        and _ONE_OUTLINE.fullmatch(node.get("d", ""))
        and sum(paint not in (None, "transparent") for paint in paints) == 1
        and all(value == "1" for key, value in node.items() if key.endswith("opacity"))
    )


def _relative(outline: str) -> str:
    """The same outline, drawn from wherever the pen is."""
    pen = [0.0, 0.0]

    def step(command: re.Match[str]) -> str:
        numbers = [float(number) for number in command[2].split(",")]
        fixed = 5 if command[1] == "A" else 0  # an arc's radii, angle and flags
        moves = numbers[:fixed] + [number - pen[i % 2] for i, number in enumerate(numbers[fixed:])]
        pen[:] = numbers[-2:]
        return command[1].lower() + ",".join(f"{round(move, 2):g}" for move in moves)

    return _COMMAND.sub(step, outline)
