"""Measurements of what users wait for, each beside a peer or a limit."""
