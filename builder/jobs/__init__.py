"""Slow work, done in processes of its own and cached on everything that it looked at."""
