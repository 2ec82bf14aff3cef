"""Function Sketch Finder. families.py lists the functions, notation.py parses them, and model.py has the
example sketches. Each figure has a module of its name. The finder is drawn by page.js."""

# ruff: noqa: F401, I001
from .model import price
from .finder import curve, family_count, family_list, finder, matches, overfit, pen, s_curve, two_branches
from .hunt import best_frequency, best_miss, frequency, hunt, stuck_frequency, stuck_miss
from .bill import bill, far_free, far_line, far_x, free_miss, free_size, line_miss, line_price
from .bill import middle_prices, middle_way
