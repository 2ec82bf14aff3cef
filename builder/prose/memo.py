"""Reusing the slow parts of a page's last rendering: coloured code and the results of expressions."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Result = TypeVar("Result")


class Memo:
    """`kept` gathers the texts that this rendering used, for the next."""

    def __init__(self, earlier: dict[Hashable, str]) -> None:
        self._earlier = earlier
        self.kept: dict[Hashable, str] = {}

    def recall(self, key: Hashable, compute: Callable[[], Result]) -> Result | str:
        result = self._earlier[key] if key in self._earlier else compute()
        if isinstance(result, str):
            self.kept[key] = result
        return result
