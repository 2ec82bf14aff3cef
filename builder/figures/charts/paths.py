"""Shorter SVG paths that look the same."""

import re

_POLYLINE = re.compile(r"M(?:-?[\d.]+,-?[\d.]+L){8,}-?[\d.]+,-?[\d.]+Z?")
_TOLERANCE = 0.1
"""In pixels."""


def simplified(path: str) -> str:
    """A line without the points that lie on it anyway (Douglas and Peucker, 1973). Other paths stay."""
    if not _POLYLINE.fullmatch(path):
        return path
    texts = path.strip("MZ").split("L")
    points = [complex(*map(float, text.split(","))) for text in texts]
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first > 256:  # Halving a long span first bounds the time that a jagged line can take.
            far, at = 1.0, (first + last) // 2
        else:
            far, at = max(
                (_distance(points[at], points[first], points[last]), at) for at in range(first, last)
            )
        if far > _TOLERANCE:
            kept.add(at)
            spans += [(first, at), (at, last)]
    return "M" + "L".join(texts[at] for at in sorted(kept)) + "Z" * path.endswith("Z")


def _distance(point: complex, start: complex, end: complex) -> float:
    along = min(max(((point - start) / (end - start)).real, 0), 1) if end != start else 0
    return abs(start + along * (end - start) - point)
