"""Word counts of the training messages, which are model-written and model-labelled: one a line."""

import re
from pathlib import Path

import numpy as np

from boosting.arrays import Floats


def split(text: str) -> list[str]:
    """Words, numbers and currency signs. filter.js splits the reader's text alike, in any script."""
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*|[£$€]", text.lower())


HAM, SPAM = (
    Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    for name in ("ham.txt", "spam.txt")
)
MESSAGES = HAM + SPAM
IS_SPAM = np.arange(len(MESSAGES)) >= len(HAM)
VOCABULARY = {word: i for i, word in enumerate(sorted({word for text in MESSAGES for word in split(text)}))}


def _bag(text: str) -> Floats:
    return np.bincount([VOCABULARY[word] for word in split(text)], minlength=len(VOCABULARY)).astype(float)


BAGS = np.array([_bag(text) for text in MESSAGES])
COUNTS = np.array([BAGS[~IS_SPAM].sum(axis=0), BAGS[IS_SPAM].sum(axis=0)])
"""How often each word occurs in ham, and in spam."""
TOTALS = COUNTS.sum(axis=1)


def evidence(
    counts: Floats, smoothing: float, totals: Floats = TOTALS, kinds: int = len(VOCABULARY)
) -> Floats:
    """What each word adds to the log-odds of spam, from its counts in ham and in spam."""
    ham, spam = (counts + smoothing) / (totals[:, None] + smoothing * kinds)
    return np.asarray(np.log(spam / ham))


def counts_of(words: list[str]) -> Floats:
    return COUNTS[:, [VOCABULARY[word] for word in words]]


def held_out_scores(smoothing: float) -> Floats:
    """Each message's log-odds at an even prior, from a filter that counted all the other messages."""
    scores = []
    for bag, spam in zip(BAGS, IS_SPAM, strict=True):
        present = bag.nonzero()[0]
        own = np.outer([not spam, spam], bag[present])
        counts = COUNTS[:, present] - own
        known = counts.any(axis=0)
        each = evidence(counts, smoothing, TOTALS - own.sum(axis=1), len(VOCABULARY) - int(np.sum(~known)))
        scores.append(each @ (bag[present] * known))
    return np.array(scores)
