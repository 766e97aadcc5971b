"""Ordinary text as a tagger's training targets, with the sources' differing habits evened out."""

import random
import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

import numpy as np
import regex

from casepunct.tagger.heads import CAPITAL, COMMA, LOWER, NONE, QUESTION, STOP
from casepunct.tagger.lexicon import Lexicon, case_class
from casepunct.text.abbreviations import TITLES, is_abbreviation
from casepunct.text.tokens import Token, bare, scan

UNKNOWN = -1  # a target that the text does not tell
OPENING_CAPITAL = -2  # a case that is `LOWER` or `CAPITAL`: the sentence's start hides which
_ASIDE = regex.compile(r" ?\([^()]{0,200}\)")
_NUMBER = regex.compile(
    r"(?<![\w.,:/$£€-])(\$?)(\d{1,3}(?:,\d{3})+|\d{1,9})(\.\d+)?(st|nd|rd|th|%)?(?![\w/:-]|[.,]\d)"
)
_HYPHEN = regex.compile(r"(?<=\p{L}{2})-(?=\p{L}{2})")
_HEADLINE_SHARE = 0.7
_SPOKEN_SHARE = 0.35
_case_class = lru_cache(maxsize=1 << 17)(case_class)


@dataclass(frozen=True)
class Targets:
    """One stream of words. `labels` is (words, 3): mark, case and abbreviation."""

    words: list[str]
    labels: np.ndarray

    def sentence_ends(self) -> np.ndarray:
        """The place after each sentence's last word."""
        return np.flatnonzero(np.isin(self.labels[:, 0], (STOP, QUESTION))) + 1


def read_targets(
    texts: Iterable[str], lexicon: Lexicon, most_words: float, spoken: random.Random | None = None
) -> Targets:
    """With `spoken`, some paragraphs get their numbers in words and no hyphens, as from speech."""
    words: list[str] = []
    labels = array("b")
    for paragraph in (line for text in texts for line in text.split("\n")):
        paragraph = _ASIDE.sub("", paragraph)  # nobody says a bracket
        if spoken and spoken.random() < _SPOKEN_SHARE:
            paragraph = _HYPHEN.sub(" ", _NUMBER.sub(_in_words, paragraph))
        tokens = list(scan(paragraph))
        if tokens and not _is_headline(tokens):
            words += [sys.intern(bare(token.text)) for token in tokens]
            labels.extend(_labels(tokens, lexicon))
        if len(words) >= most_words:
            break
    return Targets(words, np.array(labels, np.int8).reshape(-1, 3))


def _is_headline(tokens: list[Token]) -> bool:
    if tokens[-1].takes_mark:
        return len(tokens) < 12
    capitals = sum(_case_class(token.text) != LOWER for token in tokens)
    return len(tokens) > 5 and capitals > _HEADLINE_SHARE * len(tokens)


def _labels(tokens: list[Token], lexicon: Lexicon) -> Iterator[int]:
    opens = True
    for token, following in zip_longest(tokens, tokens[1:]):
        case, mark, own_stop = _case_class(token.text), NONE, 0
        if opens and case in (LOWER, CAPITAL):
            case = OPENING_CAPITAL
        if token.marks or token.dashed or not following:
            mark, own_stop = _mark(token, following, lexicon)
        if not own_stop and case != LOWER and bare(token.text) in ("mr", "mrs", "ms", "dr"):
            own_stop = UNKNOWN if token.text.isupper() else 1  # British sources write `Mr Smith`
        opens = mark in (STOP, QUESTION) or token.marks[-1:] == ":"
        yield from (mark, UNKNOWN if token.fixed else case, own_stop)


def _mark(token: Token, following: Token | None, lexicon: Lexicon) -> tuple[int, int]:
    """Colons and dashes count as commas, and `!` and `;` as stops."""
    marks = token.marks.replace("…", "...")
    own_stop = (
        marks[:1] == "."
        and marks[1:2] != "."
        and is_abbreviation(token.text, lexicon.abbreviation_set)
    )
    if "?" in marks:
        return QUESTION, own_stop
    if not following:
        return STOP if marks[-1:] in (".", "!") else UNKNOWN, own_stop
    capital = following.text[0].isupper()
    starts_anew = capital and not lexicon.usually_has_capital(bare(following.text))
    if own_stop and marks == ".":
        is_title = bare(token.text) in TITLES or len(token.text) == 1
        return STOP if starts_anew and not is_title else NONE, 1
    if ".." in marks or not marks:
        if token.dashed and token.joined and following.text[0].isdigit():
            return NONE, 0  # 1990–95
        return STOP if starts_anew else COMMA, 0
    if marks[-1] in ",:":
        return COMMA, own_stop
    return UNKNOWN if marks[-1] != ";" and following.text.islower() else STOP, own_stop


def _in_words(match: regex.Match[str]) -> str:
    return _said(*match.groups())


@lru_cache(maxsize=1 << 14)
def _said(dollar: str, whole: str, fraction: str | None, suffix: str | None) -> str:
    from num2words import num2words

    number = int(whole.replace(",", ""))
    is_year = len(whole) == 4 and 1100 <= number < 2100 and not (dollar or fraction or suffix)
    kind = "year" if is_year else "cardinal" if suffix in (None, "%") else "ordinal"
    words = [num2words(number, to=kind).replace(",", "")]
    if fraction:
        words += ["point", *(num2words(int(digit)) for digit in fraction[1:])]
    return " ".join(words + ["percent"] * (suffix == "%") + ["dollars"] * bool(dollar))
