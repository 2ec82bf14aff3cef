"""From a Markdown file to an article."""

from builder.prose.article import Article, Heading, Link, Place
from builder.prose.fields import Field, Kind, read_fields
from builder.prose.page import FrontMatter, read_page, read_text
from builder.prose.rendering import render

__all__ = [
    "Article",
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
