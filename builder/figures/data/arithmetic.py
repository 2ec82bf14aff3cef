"""Operators for columns. They line axes up by name, where NumPy goes by position."""

import operator
from collections.abc import Callable
from typing import Any, Self


class Arithmetic:
    """`==` keeps its usual meaning, as columns are keys of dicts: use `equals`."""

    __array_ufunc__ = None  # Makes a NumPy number on the left hand over to these methods.

    def combine(self, function: Callable[..., Any], *others: Any) -> Self:
        raise NotImplementedError

    def __add__(self, other: Any) -> Self:
        return self.combine(operator.add, other)

    def __sub__(self, other: Any) -> Self:
        return self.combine(operator.sub, other)

    def __rsub__(self, other: Any) -> Self:
        return self.combine(lambda own, first: first - own, other)

    def __mul__(self, other: Any) -> Self:
        return self.combine(operator.mul, other)

    def __truediv__(self, other: Any) -> Self:
        return self.combine(operator.truediv, other)

    def __rtruediv__(self, other: Any) -> Self:
        return self.combine(lambda own, first: first / own, other)

    def __pow__(self, other: Any) -> Self:
        return self.combine(operator.pow, other)

    def __lt__(self, other: Any) -> Self:
        return self.combine(operator.lt, other)

    def __le__(self, other: Any) -> Self:
        return self.combine(operator.le, other)

    def __gt__(self, other: Any) -> Self:
        return self.combine(operator.gt, other)

    def __ge__(self, other: Any) -> Self:
        return self.combine(operator.ge, other)

    def __and__(self, other: Any) -> Self:
        return self.combine(operator.and_, other)

    def __or__(self, other: Any) -> Self:
        return self.combine(operator.or_, other)

    def equals(self, other: Any) -> Self:
        return self.combine(operator.eq, other)

    def __neg__(self) -> Self:
        return self.combine(operator.neg)

    def __abs__(self) -> Self:
        return self.combine(operator.abs)

    def __invert__(self) -> Self:
        return self.combine(operator.invert)

    __radd__, __rmul__ = __add__, __mul__
