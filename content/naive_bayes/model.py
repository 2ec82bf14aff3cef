"""Controls, Gaussian classes, and word counts. The messages are model-written and model-labelled."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from boosting.arrays import Floats
from builder import Choice, Slider

NAMES = {"offer": "Offer", "friend": "Friend", "alarm": "False alarm", "padded": "Disguise"}
example = Choice("example", NAMES)
prior = Slider("prior", np.arange(1, 100) / 100, default=0.3, label="Prior")
smoothing = Slider("smoothing", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], default=1)
share = Slider("prior", np.arange(1, 10) / 10, default=0.5, label="Prior for triangles")
layout = Choice("layout", {"parallel": "Side by side", "crossed": "Crossed"}, label="Classes")
model = Choice("model", {"naive": "Naive", "full": "With correlation"})
correlation = Slider("correlation", np.arange(20) / 20, default=0.9)


def split(text: str) -> list[str]:
    """Words, numbers and currency signs. filter.js splits the reader's text alike, in any script."""
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*|[£$€]", text.lower())


FOLDER = Path(__file__).parent
HAM, SPAM = ((FOLDER / name).read_text(encoding="utf-8").splitlines() for name in ("ham.txt", "spam.txt"))
MESSAGES = HAM + SPAM
IS_SPAM = np.arange(len(MESSAGES)) >= len(HAM)
VOCABULARY = {word: i for i, word in enumerate(sorted({word for text in MESSAGES for word in split(text)}))}
_numbered = [[VOCABULARY[word] for word in split(text)] for text in MESSAGES]
BAGS = np.array([np.bincount(numbers, minlength=len(VOCABULARY)) for numbers in _numbered], float)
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


class Classes(NamedTuple):
    """`mean` is (..., class, 2) and `covariance` is (..., class, 2, 2)."""

    mean: Floats
    covariance: Floats

    def score(self, X: Floats, prior: ArrayLike = 0.5) -> Floats:
        """The log-odds of class 1 at X, which is (..., point, 2)."""
        offset = X[..., None, :, :] - self.mean[..., None, :]
        distance = np.sum(offset @ np.linalg.inv(self.covariance) * offset, axis=-1)
        density = -(distance + np.log(np.linalg.det(self.covariance))[..., None]) / 2
        odds = np.asarray(prior) / (1 - np.asarray(prior))
        return np.asarray(density[..., 1, :] - density[..., 0, :] + np.log(odds)[..., None])


def fit(X: Floats, labels: Floats, naive: ArrayLike = True) -> Classes:
    """Fit X, which is (..., point, 2). A naive fit has no covariance between the features."""
    groups = [X[..., labels == label, :] for label in (0, 1)]
    offsets = [group - group.mean(axis=-2, keepdims=True) for group in groups]
    covariance = np.stack([offset.mT @ offset / offset.shape[-2] for offset in offsets], axis=-3)
    kept = np.where(np.asarray(naive)[..., None, None, None], np.eye(2), 1)
    return Classes(np.stack([group.mean(axis=-2) for group in groups], axis=-2), covariance * kept)
