"""Naive Bayes Classifier Demo. model.py counts words and fits Gaussians. message.py is the spam filter, drawn
by filter.js, smoothing.py has its rare words, and maps.py has the two figures of the Gaussian model."""

# ruff: noqa: F401, I001
from .model import prior
from .message import free, free_evidence, messages, smuggle, spam_filter, totals, vocabulary
from .smoothing import best_smoothing, fewest, loud_word, rare_words
from .maps import TESTING, TRAINING, accuracy, bells, tilted, untangle, wrong
