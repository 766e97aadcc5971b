"""Remembers a function's results for the words of a text."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_MOST_WORDS = 1 << 16


class Memo(dict[str, T]):
    """`memo[word]` is `function(word)`. When it is full, it starts afresh.

    `lru_cache` reorders its entries at every hit, which takes longer than the look-up itself.
    """

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> T:
        if len(self) >= _MOST_WORDS:
            self.clear()
        found = self[word] = self._function(word)
        return found
