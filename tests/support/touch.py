"""Real touches, through Chromium's own input pipeline, so that the browser scrolls as it would."""

from itertools import pairwise

import numpy as np
from playwright.sync_api import Page

Spot = tuple[float, float]
PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}


def swipe(page: Page, *paths: list[Spot], hold: int = 0) -> None:
    """Drag a finger along each path at once, after resting for `hold` milliseconds."""
    session = page.context.new_cdp_session(page)
    steps = [
        [path[0], *(spot for a, b in pairwise(path) for spot in np.linspace(a, b, 9)[1:].tolist())]
        for path in paths
    ]
    for number, spots in enumerate(zip(*steps, strict=True)):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if number else "touchStart", "touchPoints": fingers},
        )
        page.wait_for_timeout(0 if number else hold)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
