"""Reading arrays, data frames and class labels, the same way in fitting and in predicting."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import checks
from .arrays import Floats, Ints


@dataclass(frozen=True)
class Schema:
    """What a model knows of its features. A category becomes its place among the feature's `categories`."""

    names: tuple[Any, ...]
    """A data frame's columns, or else 0, 1, 2 and so on."""
    categories: dict[int, NDArray[Any]]
    is_named: bool = False

    @property
    def category_counts(self) -> Ints:
        return np.array(
            [max(len(self.categories[f]), 1) if f in self.categories else 0 for f in range(len(self.names))]
        )

    def place(self, argument: str, feature: Any) -> int:
        """A feature's position, from its name or its position."""
        if self.is_named and feature in self.names:
            return self.names.index(feature)
        if isinstance(feature, str):
            raise ValueError(f"{argument} names {feature!r}, which is not a column of X")
        return checks.whole(argument, feature, 0, len(self.names) - 1)

    def read(self, X: Any, name: str = "X") -> Floats:
        """X as numbers, shaped (..., n, features). Missing values and unknown categories are NaN."""
        frame = _columns(X, self.names if self.is_named else None, name)
        array = None if frame else _array(X, name, bool(self.categories))
        if (width := len(frame) if array is None else array.shape[-1]) != len(self.names):
            raise ValueError(f"{name} has {width} features, but the model was fitted on {len(self.names)}")
        if array is not None and not self.categories:
            return array
        columns = list(frame.values()) if array is None else np.moveaxis(array, -1, 0)
        return np.stack(
            [self.encode(f, column, f"{name} column {self.names[f]!r}") for f, column in enumerate(columns)],
            axis=-1,
        )

    def encode(self, feature: int, values: Any, name: str) -> Floats:
        if feature not in self.categories:
            if getattr(values, "is_text", False):
                raise ValueError(f"{name} holds text, but the model was fitted on numbers there")
            return checks.numbers(name, values.cells if isinstance(values, _Column) else values, gaps=True)
        distinct, which = _distinct(values)
        known = {category: code for code, category in enumerate(self.categories[feature].tolist())}
        return np.array([*(known.get(category, np.nan) for category in distinct.tolist()), np.nan])[which]


def schema_of(X: Any, categorical: Sequence[Any] | None = None, most_categories: int | None = None) -> Schema:
    """Categories are a data frame's text and categorical columns, and the features in `categorical`."""
    frame = _columns(X, None, "X")
    array = None if frame else _array(X, "X", categorical is not None)
    plain = Schema(tuple(frame if array is None else range(array.shape[-1])), {}, bool(frame))
    listed = [] if categorical is None else list(categorical)
    if listed and all(isinstance(each, bool | np.bool_) for each in listed):
        listed = list(np.flatnonzero(listed))
    chosen = {plain.place("categorical", feature) for feature in listed}
    categories = {}
    for f in sorted(chosen | {f for f, column in enumerate(frame.values()) if column.is_text}):
        distinct, which = _distinct(frame[plain.names[f]] if array is None else array[..., f])
        if most_categories and len(distinct) > most_categories:
            if which.ndim > 1:
                raise ValueError(
                    f"bins and a batch of X do not combine with over {most_categories} categories"
                )
            common = np.argsort(-np.bincount(which[which >= 0]), kind="stable")[:most_categories]
            distinct = distinct[np.sort(common)]
        categories[f] = distinct
    return Schema(plain.names, categories, plain.is_named)


def classes_of(y: Any) -> NDArray[Any]:
    return _distinct(_labels(y))[0]


def class_numbers(name: str, y: Any, classes: NDArray[Any]) -> Floats:
    """Each label's place among the classes."""
    numbers = Schema((0,), {0: classes}).encode(0, _labels(y), name)
    if np.isnan(numbers).any():
        raise ValueError(f"{name} has a label that is missing, or not one of {classes.tolist()[:20]}")
    return numbers


@dataclass(frozen=True)
class _Column:
    """A data frame's column: numbers with NaN for gaps, or places among `texts` with −1."""

    cells: NDArray[Any]
    texts: NDArray[Any] | None = None

    @property
    def is_text(self) -> bool:
        return self.texts is not None


def _columns(X: Any, wanted: Sequence[Any] | None, name: str) -> dict[Any, _Column]:
    """A data frame's columns, or the wanted ones in their order. Empty for anything else."""
    if not hasattr(X, "columns"):
        return {}
    import narwhals.stable.v2 as nw

    frame = nw.from_native(X, eager_only=True)
    if lacking := [column for column in wanted or () if column not in frame.columns]:
        raise ValueError(f"{name} lacks the columns {lacking}, which the model was fitted on")
    if not len(frame):
        raise ValueError(f"{name} is empty: it has no rows")
    return {column: _column(frame.get_column(column)) for column in wanted or frame.columns}


def _column(series: Any) -> _Column:
    import narwhals.stable.v2 as nw

    if series.dtype.is_temporal():
        naive = series.dt.replace_time_zone(None) if getattr(series.dtype, "time_zone", None) else series
        return _Column(np.asarray(naive.to_numpy(), "m8[us]" if series.dtype == nw.Duration else "M8[us]"))
    if series.dtype.is_numeric() or series.dtype == nw.Boolean or series.null_count() == len(series):
        return _Column(np.asarray(series.cast(nw.Float64).to_numpy(), np.float64))
    texts = series.drop_nulls().unique().to_list()
    if all(isinstance(text, bool) for text in texts):  # pandas holds booleans with gaps as objects.
        return _Column(np.array(series.to_list(), np.float64))
    texts = np.array(sorted(texts, key=lambda text: (isinstance(text, str), text)), object)
    known = {text: code for code, text in enumerate(texts)}
    return _Column(np.fromiter((known.get(cell, -1) for cell in series.to_list()), np.int64), texts)


def _labels(y: Any) -> Any:
    if hasattr(y, "to_frame"):
        return next(iter(_columns(y.to_frame(), None, "y").values()))
    return y if isinstance(y, np.ndarray) else np.array(y, object)


def _distinct(values: Any) -> tuple[NDArray[Any], Ints]:
    """The sorted values, and each cell's place among them; −1 where it is missing."""
    if isinstance(values, _Column) and values.texts is not None:
        return values.texts, values.cells
    cells = np.asarray(values.cells if isinstance(values, _Column) else values)
    present = (cells == cells) & (np.not_equal(cells, np.array(None)) if cells.dtype == object else True)
    which = np.full(cells.shape, -1)
    distinct, which[present] = np.unique(cells[present], return_inverse=True)
    return distinct, which


def _array(X: Any, name: str, may_hold_text: bool) -> NDArray[Any]:
    is_text = may_hold_text and np.asarray(X).dtype.kind in "OU"
    array = np.array(X, object) if is_text else checks.numbers(name, X, gaps=True)
    if array.ndim < 2:
        raise ValueError(
            f"{name} must have shape (n, features), not {array.shape}; for one feature pass x[:, None]"
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}")
    return array
