"""Reasons to doubt a good score: a leaked answer, repeated rows, and a time order that shuffling ignores."""

import numpy as np

from boosting.arrays import Floats

from .columns import Data
from .splits import Split, sample
from .wording import count, quoted

_ROWS, _TERMS = 20_000, 6


def warnings(data: Data, split: Split) -> list[str]:
    return [found for found in (_leak(data), _repeats(data, split), _time_order(data)) if found]


def _leak(data: Data) -> str:
    rows = np.random.default_rng(0).permutation(sample(np.arange(len(data.y)), _ROWS))
    X, y = data.X[rows], data.y[rows]
    remedy = "A column that is not known when a prediction is needed belongs in “drop”, in figures.py."
    # Sorted by a column that gives the answer away, neighbours agree.
    alone = [
        name
        for name, x in zip(data.names, X.T, strict=True)
        if _unlike(data, y[np.argsort(x, kind="stable")]) < 0.02
    ]
    if alone:
        each = "alone gives" if len(alone) == 1 else "each give"
        return f"{quoted(alone[:10])} {each} the answer away, or all but. {remedy}"
    if not data.classes and (terms := _sum(data, X, y)):
        return f"A sum of {quoted(terms)}, with fixed weights, gives the answer away. {remedy}"
    return ""


def _unlike(data: Data, y: Floats) -> float:
    """How much neighbours differ in y: 0 if it is sorted, and about 1 in a random order."""
    distinct, which, counts = np.unique(y, return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        return 1.0
    if data.classes:
        by_chance = len(y) * (1 - ((counts / len(y)) ** 2).sum())
        return float((np.count_nonzero(np.diff(y)) - len(distinct) + 1) / by_chance)
    rank = (counts.cumsum() - counts / 2)[which]
    return float(np.mean(np.diff(rank) ** 2) / (2 * rank.var()))


def _sum(data: Data, X: Floats, y: Floats) -> list[str]:
    """A few numbers whose weighted sum is y, if adding the most helpful one at a time finds them."""
    numeric = [f for f in range(X.shape[1]) if f not in data.labels]
    for fill in (0.0, None):  # A gap in a term stands for nothing, or else hides that row's sum.
        rows = np.ones(len(y), bool) if fill == 0 else ~np.isnan(X[:, numeric]).any(axis=1)
        if rows.sum() < 25 or not numeric:
            continue
        A, b = (part - part.mean(axis=0) for part in (np.nan_to_num(X[rows][:, numeric]), y[rows]))
        A /= np.linalg.norm(A, axis=0) + 1e-300
        terms: list[int] = []
        left, rest = A, b
        while len(terms) < _TERMS and not _is_explained(rest, b):
            lengths = np.linalg.norm(left, axis=0) + 1e-9
            terms.append(int(np.argmax(abs(rest @ left) / lengths)))
            unit = left[:, terms[-1]] / lengths[terms[-1]]
            left, rest = left - np.outer(unit, unit @ left), rest - unit * (unit @ rest)
        if _is_explained(rest, b):
            for term in terms.copy():  # An early favourite may have become needless.
                others = A[:, [each for each in terms if each != term]]
                if _is_explained(b - others @ np.linalg.lstsq(others, b)[0], b):
                    terms.remove(term)
            return [data.names[numeric[term]] for term in sorted(terms)]
    return []


def _is_explained(rest: Floats, whole: Floats) -> bool:
    return bool(rest @ rest <= 1e-4 * (whole @ whole))


def _repeats(data: Data, split: Split) -> str:
    def twins(columns: list[Floats], shuffle: bool) -> int:
        random, digest = np.random.default_rng(0), np.zeros(len(data.y), np.uint64)
        for column in columns:
            bits = (random.permutation(column) if shuffle else column.copy()).view(np.uint64)
            digest = (digest ^ (digest >> 29) ^ bits ^ (bits >> 32)) * np.uint64(0x9E3779B97F4A7C15)
        return int(np.isin(digest[split.test], digest[split.train]).sum())

    columns = [*data.X.T, data.y]
    found = twins(columns, shuffle=False)
    # With few columns of few values, rows coincide by chance.
    if found < max(2, len(split.test) / 100) or found < 2 * twins(columns, shuffle=True):
        return ""
    return (
        f"{count(found, 'test row')} ({found / len(split.test):.0%}) have an exact twin among the training "
        "rows. If they are copies, the model has seen their answers: remove them, or set “group”."
    )


def _time_order(data: Data) -> str:
    if data.time or data.group:
        return ""
    shuffled = np.random.default_rng(0).permutation(len(data.y))
    chance = 4 / len(data.y) ** 0.5
    flatters = (
        "A shuffled split tests on rows whose neighbours it trained on, which flatters a forecast. "
        "To test a forecast, set “time” in figures.py."
    )
    for name, moments in data.dates.items():
        order = shuffled[np.argsort(moments[shuffled], kind="stable")]
        if min(_unlike(data, data.y[order]), _in_file(data, moments)) < 1 - max(0.05, chance):
            return f"Rows that are close in {quoted([name])} have similar targets. {flatters}"
    # A table that is merely sorted by its target is in no time order.
    if 0.02 < _unlike(data, data.y) < 1 - max(0.3, chance):
        return (
            f"Neighbouring rows have similar targets, as rows in time order do. {flatters} "
            "If they come in groups, set “group”."
        )
    return ""


def _in_file(data: Data, moments: Floats) -> float:
    """Where the table is in order of a date, its order is the finer clock."""
    return _unlike(data, data.y) if (np.diff(moments) >= 0).all() else 1.0
