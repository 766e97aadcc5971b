"""English clitics, split as the Penn Treebank splits them."""

import re
from functools import lru_cache

AFTER_AN_APOSTROPHE = "'(?:s|re|ve|ll|d|m)"
CLITIC = re.compile(f"n't|{AFTER_AN_APOSTROPHE}")
_WITH_CLITIC = re.compile(rf"(.+?)({CLITIC.pattern})|(can)(not)", re.I)


def straighten(word: str) -> str:
    """Features and taggers know one kind of apostrophe."""
    return word.replace("’", "'")


@lru_cache(maxsize=1 << 16)
def split_clitic(word: str) -> tuple[str, ...]:
    """`don't` gives `do` and `n't`; a word with no clitic comes back alone."""
    word = straighten(word)
    match = _WITH_CLITIC.fullmatch(word)
    return tuple(filter(None, match.groups())) if match else (word,)
