"""Text to words and classes, and back (Baldwin & Joseph, section 3)."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from casepunct.text.case import case_of, lower
from casepunct.text.labels import MARK_NAMES, Label

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"
_JOINER = r"[-‐‑'’.]|(?<=\d)[,:](?=\d)"
WORD = regex.compile(rf"{_RUN}(?:(?:{_JOINER}){_RUN})*")
_WORD_OR_GAP = regex.compile(f"({WORD.pattern})")


def split(text: str) -> tuple[list[str], list[str]]:
    """The bare, lower-case words of `text`, and the name of each word's label.

    Quotation marks, brackets, dashes and anything before the first word are dropped.
    """
    pieces = _WORD_OR_GAP.split(text)
    pairs = list(map(_strip, pieces[1::2], pieces[2::2]))
    return [word for word, _ in pairs], [label for _, label in pairs]


@lru_cache(maxsize=1 << 16)
def _strip(word: str, gap: str) -> tuple[str, str]:
    marks = tuple(character for character in gap if character in MARK_NAMES)
    return lower(word), Label(case_of(word), marks).name


def render(words: Sequence[str], labels: Sequence[str]) -> str:
    """Apply each label to its word, and join them with spaces."""
    pairs = zip(words, labels, strict=True)
    return " ".join(Label.parse(label).apply(word) for word, label in pairs)
