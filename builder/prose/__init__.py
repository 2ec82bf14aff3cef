"""From a Markdown file to an article."""

from pathlib import Path

from builder.baked import Baked
from builder.prose.article import Article, ArticleError, Heading, Link, Place
from builder.prose.fields import Field, Kind, read_fields
from builder.prose.page import FrontMatter, read_page, read_text

__all__ = [
    "Article",
    "ArticleError",
    "Field",
    "FrontMatter",
    "Heading",
    "Kind",
    "Link",
    "Place",
    "read_fields",
    "read_page",
    "read_text",
    "render",
]


def render(
    text: str, file: Path, baked: Baked | None, place: Place, earlier: Article | None = None
) -> Article:
    """Render a page's Markdown. Every problem in it is raised in one `ArticleError`.

    `earlier`, an article made from the same `baked`, only saves time.
    """
    # A build that finds every page in its cache should not pay for these imports.
    from builder.prose.rendering import article

    return article(text, file, baked, place, earlier)
