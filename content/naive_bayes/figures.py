"""Naive Bayes Classifier Demo: the figures, and the numbers that the prose quotes."""

from . import words
from .bells import accuracy, bells
from .correlation import TESTING, TRAINING, tilted, untangle, wrong
from .message import prior, prior_score, smuggle, spam_filter
from .smoothing import best_smoothing, fewest, loud_word, rare_words

__all__ = [
    "TESTING",
    "TRAINING",
    "accuracy",
    "bells",
    "best_smoothing",
    "fewest",
    "loud_word",
    "prior",
    "prior_score",
    "rare_words",
    "smuggle",
    "spam_filter",
    "tilted",
    "untangle",
    "wrong",
]

messages = {"ham": len(words.HAM), "spam": len(words.SPAM), "all": len(words.MESSAGES)}
totals = dict(zip(("ham", "spam"), words.TOTALS.astype(int), strict=True))
vocabulary = len(words.VOCABULARY)
free = dict(zip(("ham", "spam"), words.counts_of(["free"])[:, 0].astype(int), strict=True))
free_evidence = words.evidence(words.counts_of(["free"]), smoothing=1)[0]
