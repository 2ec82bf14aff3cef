"""A page's text as search sees it: one passage for each section and caption."""

import re

from builder.math.labels import math_as_text
from builder.prose.article import Article
from builder.prose.dialect import plain_text

_UNREAD = (
    '(?s)<(script|style|svg|sup)\\b.*?</\\1>|\ud802[0-9]+\ud802|<section class="references">.*?</section>'
)


def passages(
    article: Article, title: str, intro: str, figures: dict[str, tuple[str, str]]
) -> list[list[str]]:
    """The anchor, heading and text of each. `figures` has the id and the number's words, by name."""
    parts = re.split(r'(?s)<(?:h[1-6]|dt) id="([^"]*)"[^<>]*>(.*?)</(?:h[1-6]|dt)>', article.body)
    found = [["", title, f"{intro} {_text(parts[0])}".strip()]]
    found += [
        [plain_text(parts[at]), _text(parts[at + 1]), _text(parts[at + 2])] for at in range(1, len(parts), 3)
    ]
    captions = (placement for placement in article.placements if placement.name in figures)
    return found + [
        [*figures[placement.name], _text(placement.text.get("caption", ""))] for placement in captions
    ]


def _text(html: str) -> str:
    html = math_as_text(re.sub(_UNREAD, "", html))
    return " ".join(plain_text(html.replace("</t", " </t")).split())
