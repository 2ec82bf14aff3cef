"""Linear Regression Playground. model.py has the starting points and NumPy's fit, and each figure has a
module of its name. The playground is drawn by playground.js, from model.js."""

# ruff: noqa: F401, I001
from .model import CLOSE
from .playground import best, count, explained, playground, shown_limit, slopes, tame, tip, without_lever
from .squares import best_slope, squares
from .pace import crawl, fewest, hurry, pace, quickest, too_large
