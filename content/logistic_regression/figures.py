"""Logistic Regression Playground. model.py has the starting points and NumPy's descent. playground.py is
drawn by playground.js, from model.js, and one_weight.py has the two figures with a single feature."""

# ruff: noqa: F401, I001
from .playground import BRISK, RASH, STEPS, cross, growth, playground, right, stump
from .one_weight import best_weight, curve, guessing, held_at, leash, reckless, too_sure
