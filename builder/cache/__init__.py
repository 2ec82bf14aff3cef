"""Remembering results, and knowing when they no longer hold."""
