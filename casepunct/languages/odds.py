"""How much some words look like English, by a table that is quick to load and to consult."""

from collections.abc import Sequence
from functools import cache

import regex

from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles
from casepunct.text.tokens import is_unspaced

ODDS_FILE = "english-odds.json.gz"
STRONGEST = 6  # No word counts for more than this.
_MOSTLY_OTHER = -12  # This is added where half of the words are in another script.
_OTHER_SCRIPT = regex.compile(r"^(?!.*[a-z]).*?[^\P{L}\p{Latin}]")  # One stray letter is a typo.


def english_odds(words: Sequence[str]) -> int:
    """The log odds of English against the likeliest other language. A word counts only once.

    Text in another script often borrows English words, so there they count for nothing.
    """
    if not all(map(str.isascii, words)):
        others = list(filter(_OTHER_SCRIPT.search, words))
        if others and 2 * len(others) >= len(words):
            return _MOSTLY_OTHER + sum(map(odds_of_spelling, set(others)))
    return sum(map(_table().__getitem__, set(words)))


def odds_of_spelling(word: str) -> int:
    """The odds of a bare word that the table lacks. Many of those are names."""
    if word.isascii():
        return -1 if word.isalpha() else 0
    if _OTHER_SCRIPT.search(word):
        return -3 if is_unspaced(word) else -STRONGEST
    return -3 if word.isalpha() else 0


class _Table(dict[str, int]):
    def __missing__(self, word: str) -> int:
        return odds_of_spelling(word)


def _parsed(state: State) -> _Table:
    table = _Table()
    for odds, words in state["words"].items():
        table.update(dict.fromkeys(words.split(), int(odds)))
    return table


@cache
def _table() -> _Table:
    return DataFiles().load(ODDS_FILE, _parsed)
