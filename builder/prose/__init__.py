"""From Markdown to an article."""
